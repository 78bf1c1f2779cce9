"""Everyone's source in one zip, a folder for each entry, as plagiarism checkers read it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime

from django.db.models import F
from django.utils import timezone

from botbattle.filetree import MIB, Files
from botbattle.web.common.downloads import Member
from botbattle.web.common.spreadsheets import Cell, as_csv
from botbattle.web.common.storage import unpack
from botbattle.web.contests.models import Contest, Entry, Submission

_HEADINGS = ["Folder", "Entry", "Members", "Version", "Arrived", "Uploader", "Trial", "Active"]
_VERSIONS_AT_ONCE, _BYTES_AT_ONCE = 500, 20 * MIB


def sources(contest: Contest, *, active_only: bool) -> Iterator[Member]:
    index: list[list[Cell]] = [[*_HEADINGS]]
    usernames: defaultdict[int, list[str]] = defaultdict(list)
    for entry_id, username in contest.enrolments.values_list("entry", "user__username"):
        usernames[entry_id].append(username)
    versions = Submission.objects.filter(entry__contest=contest)
    if active_only:
        versions = versions.filter(entry__active=F("pk"))
    # A query for a few at a time: one that stayed open would keep SQLite from emptying its log.
    for some in _in_batches(versions.order_by("entry", "number").values_list("pk", "size")):
        loaded = versions.filter(pk__in=some).select_related("entry", "uploader", "upload")
        for version in loaded.order_by("entry", "number"):
            entry, members = version.entry, sorted(usernames[version.entry_id])
            time = version.arrived.astimezone(contest.zone)
            uploader = version.uploader.username if version.uploader else "deleted"
            folder = f"entries/{_folder_of(entry, members)}"
            if not active_only:
                folder += f"/v{version.number:03}_{time:%Y-%m-%d_%H%M%S}_{_portable(uploader)}"
            yield from _members(unpack(version.upload.files), f"{folder}/", time)
            about: list[Cell] = [folder, entry.name, " ".join(members), version.number]
            about += [time.isoformat(timespec="seconds"), uploader, version.get_state_display()]
            index.append([*about, "yes" if version.pk == entry.active_id else "no"])
    yield Member("versions.csv", as_csv(index), timezone.now().astimezone(contest.zone))


def files_of(version: Submission) -> Iterator[Member]:
    return _members(
        version.source().files, "", version.arrived.astimezone(version.entry.contest.zone)
    )


def _in_batches(sizes: Iterable[tuple[int, int]]) -> Iterator[list[int]]:
    """Of ids, from each one's size in bytes."""
    batch: list[int] = []
    held = 0
    for pk, size in sizes:
        batch.append(pk)
        held += size
        if held > _BYTES_AT_ONCE or len(batch) == _VERSIONS_AT_ONCE:
            yield batch
            batch, held = [], 0
    yield batch


def _members(files: Files, prefix: str, time: datetime) -> Iterator[Member]:
    for path, data in files.items():
        # Windows would read a backslash as the start of another folder.
        yield Member(prefix + path.replace("\\", "_"), data, time)


def _folder_of(entry: Entry, usernames: list[str]) -> str:
    return f"{_portable('+'.join(usernames))[:100]}_{entry.pk}"


def _portable(name: str) -> str:
    return re.sub(r"[^\w.+-]", "_", name)
