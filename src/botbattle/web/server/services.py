"""What a server makes once, and hands to every request."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from django.contrib.sessions.backends.db import SessionStore

from botbattle.execution.capacity import Capacity
from botbattle.execution.service import Cluster, Execution
from botbattle.sandbox.mode import SandboxMode
from botbattle.web.arena import shares
from botbattle.web.arena.service import Arena
from botbattle.web.contests.submissions.allowance import allowance_of
from botbattle.web.contests.worker import ContestWorker
from botbattle.web.copying.comparing import Comparing
from botbattle.web.games.catalog import Catalog
from botbattle.web.server.config import ServerConfig


class Services(NamedTuple):
    execution: Execution
    games: Catalog
    arena: Arena
    worker: ContestWorker


@contextlib.contextmanager
def running_services(
    config: ServerConfig, data_folder: Path, capacity: Capacity
) -> Iterator[Services]:
    sandbox = SandboxMode.ON if config.sandboxed else SandboxMode.AUTO
    cluster = Cluster(config.scheduler, sandbox) if config.scheduler else None
    with Execution(capacity, sandboxed=config.sandboxed, cluster=cluster) as execution:
        shares.remove_expired()
        SessionStore.clear_expired()
        games = Catalog(execution, config.games, config.options, config.limits)
        games.load()
        arena = Arena(execution, games, config.sandbox_problem, allowance_of)
        worker = ContestWorker(execution, games, Comparing(execution, games).take_turn)
        worker.start(data_folder / "queue.lock")
        try:
            yield Services(execution, games, arena, worker)
        finally:
            execution.stop_work()
            worker.close()
            arena.close()
