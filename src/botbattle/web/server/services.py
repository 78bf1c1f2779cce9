"""What a server makes once, and hands to every request."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from django.contrib.sessions.backends.db import SessionStore

from botbattle.execution.capacity import Capacity
from botbattle.execution.service import Cluster, Execution
from botbattle.sandbox.mode import SandboxMode
from botbattle.web.administration.faults import noting_faults
from botbattle.web.administration.status import ServerState
from botbattle.web.arena import shares
from botbattle.web.arena.service import Arena
from botbattle.web.contests.submissions.allowance import allowance_of
from botbattle.web.contests.worker import ContestWorker
from botbattle.web.copying.comparing import Comparing
from botbattle.web.games.catalog import Catalog
from botbattle.web.logins.lti.scores import MarkSender
from botbattle.web.server.config import ServerConfig
from botbattle.web.server.other_servers import judging_alike

_GAMES_STAMP = "games.stamp"


@dataclass(frozen=True)
class PageServices:
    """What every web process has."""

    execution: Execution
    games: Catalog
    wake_worker: Callable[[], None]
    sandbox_problem: str | None


@dataclass(frozen=True)
class Services(PageServices):
    """The main process's."""

    arena: Arena
    server_state: ServerState


def loaded_catalog(execution: Execution, config: ServerConfig, data_folder: Path) -> Catalog:
    games = Catalog(
        execution, config.games, config.options, config.limits, data_folder / _GAMES_STAMP
    )
    games.load()
    return games


@contextlib.contextmanager
def running_services(
    config: ServerConfig, data_folder: Path, capacity: Capacity
) -> Iterator[Services]:
    sandbox = SandboxMode.ON if config.sandboxed else SandboxMode.AUTO
    cluster = Cluster(config.scheduler, sandbox) if config.scheduler else None
    state = ServerState(data_folder)
    with (
        noting_faults(state.faults.note),
        Execution(capacity, sandboxed=config.sandboxed, cluster=cluster) as execution,
        judging_alike(data_folder, games := loaded_catalog(execution, config, data_folder)),
    ):
        shares.remove_expired()
        SessionStore.clear_expired()
        arena = Arena(execution, games, allowance_of)
        tasks = Comparing(execution, games).take_turn, MarkSender().take_turn
        worker = ContestWorker(execution, games, *tasks)
        worker.start(data_folder / "queue.lock")
        try:
            yield Services(execution, games, worker.wake, config.sandbox_problem, arena, state)
        finally:
            execution.stop_work()
            worker.close()
            arena.close()
