"""The operator's page: how busy the server is, what it has left, and what has gone wrong."""

import contextlib
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import psutil
from django.db import connection
from django.db.models import Count, Min
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from botbattle.cache import cache_root
from botbattle.execution.capacity import free_memory_mb, usable_memory_mb
from botbattle.filetree import MIB
from botbattle.web.administration.faults import Faults
from botbattle.web.arena.service import ArenaRequest
from botbattle.web.contests.models import Run, Submission

_LOW_SHARE = 0.2
_LOW_DISK_BYTES = 1024 * MIB


@dataclass
class ServerState:
    """What the main process knows of itself."""

    data_folder: Path
    faults: Faults = field(default_factory=Faults)
    started: datetime = field(default_factory=timezone.now)
    web_processes: Callable[[], list[int]] = list
    """The ids of those that answer beside it."""


class StatusRequest(ArenaRequest):
    server_state: ServerState


class Room(NamedTuple):
    name: str
    total: int
    free: int
    is_low: bool

    @property
    def used(self) -> int:
        return self.total - self.free


class Process(NamedTuple):
    job: str
    pid: int
    memory: int


@require_safe
def status_page(request: StatusRequest) -> HttpResponse:
    state, waiting = request.server_state, Submission.objects.filter(state=Submission.State.QUEUED)
    context = {
        "state": state,
        "database": connection.display_name,
        "loads": request.execution.loads().items(),
        "trials": waiting.aggregate(count=Count("pk"), oldest=Min("arrived")),
        "runs": Run.objects.filter(state__in=Run.UNFINISHED)
        .select_related("contest")
        .order_by("pk"),
        "arena": request.arena.matches.count_playing(),
        "processes": list(_processes(state)),
        "cluster": request.execution.cluster_state(),
        "others": len(psutil.Process().children(recursive=True)) - len(state.web_processes()),
        "rooms": [_memory(), *_disks(state.data_folder)],
        "faults": state.faults.newest_first(),
    }
    return render(request, "administration/status.html", context)


def _processes(state: ServerState) -> Iterator[Process]:
    web = state.web_processes()
    jobs = {os.getpid(): "Matches and contests" if web else "Pages, matches and contests"}
    for pid, job in (jobs | dict.fromkeys(web, "Pages")).items():
        with contextlib.suppress(psutil.Error):
            yield Process(job, pid, psutil.Process(pid).memory_info().rss)


def _memory() -> Room:
    total, free = usable_memory_mb() * MIB, free_memory_mb() * MIB
    return Room("Memory", total, free, free < _LOW_SHARE * total)


def _disks(data_folder: Path) -> Iterator[Room]:
    uses: dict[int, tuple[Path, list[str]]] = {}
    folders = {
        "data": data_folder,
        "builds": cache_root(),
        "temporary files": Path(tempfile.gettempdir()),
    }
    for use, folder in folders.items():
        with contextlib.suppress(OSError):
            uses.setdefault(folder.stat().st_dev, (folder, []))[1].append(use)
    for folder, names in uses.values():
        total, _, free = shutil.disk_usage(folder)
        yield Room(f"Disk for {', '.join(names)}", total, free, free < _LOW_DISK_BYTES)
