"""The execution service, which a command or a server makes once and hands to what needs it."""

import atexit
import contextlib
import functools
import os
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from typing import TYPE_CHECKING, NamedTuple, Self, TypeVar

import msgspec

from botbattle.bots.source import BotSource
from botbattle.errors import GameError, UserError
from botbattle.execution.admission import Admission, Work
from botbattle.execution.batches.base import Batch, BatchSettings, BotWork, OnNotice
from botbattle.execution.batches.fallback import FallbackBatch
from botbattle.execution.batches.local import LocalBatch
from botbattle.execution.capacity import MAX_JOBS, Capacity
from botbattle.execution.cluster.state import ClusterState, WaitsFor
from botbattle.execution.errors import SHUTTING_DOWN
from botbattle.execution.job import Job
from botbattle.execution.machine import Machine
from botbattle.execution.queue import Load, Priority
from botbattle.gamekit.folder import GameFolder
from botbattle.gamekit.options import OptionValue
from botbattle.match.checks.runner import CheckRunner
from botbattle.match.seating import take_seat
from botbattle.match.spec import Limits, Seat
from botbattle.match.stream.messages import GameInfo
from botbattle.match.workers.channel import CountSeats, Describe
from botbattle.match.workers.pool import WorkerPool
from botbattle.match.workers.supervisor import ask_game
from botbattle.sandbox.mode import SandboxMode

if TYPE_CHECKING:
    from botbattle.execution.cluster.batch import ClusterBatch
    from botbattle.execution.cluster.connection import Connection

T = TypeVar("T")


class Cluster(NamedTuple):
    address: str
    """Of a Dask scheduler."""
    sandbox: SandboxMode
    jobs: int | None = None
    """How many tasks may be out at once. None follows the number of workers."""


class Execution:
    """Safe to share between threads. Its processes end when it is closed."""

    def __init__(
        self, capacity: Capacity | None = None, *, sandboxed: bool, cluster: Cluster | None = None
    ) -> None:
        self.capacity = capacity or Capacity.for_one_user()
        self._machine = Machine(self.capacity, sandboxed=sandboxed)
        self._cluster = cluster
        self._connection: Connection | None = None
        self._connecting = threading.Lock()
        self._games_that_load: set[str] = set()
        self._admission = Admission(self.capacity.human_matches)
        self._all_work = Job(self._machine)

    def __enter__(self) -> Self:
        self._machine.pool.warm_up()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.stop_work()
        self._machine.close()
        with self._connecting:
            if self._connection:
                self._connection.close()

    def stop_work(self) -> None:
        """Cancel every job, and refuse new ones."""
        self._all_work.cancel(SHUTTING_DOWN)
        self._machine.background.close()

    def job(self, owner: str = "", priority: Priority = Priority.NOW) -> Job:
        """A job with no admission limits."""
        return self._all_work.child(owner, priority)

    def visitors_job(self, owner: str, priority: Priority = Priority.NOW) -> Job:
        """A job whose work raises BusyError when the visitor, or everyone, has too much."""
        return self._all_work.child(owner, priority, self._admission)

    def cancel(self, owner: str, reason: str) -> None:
        """Cancel this owner's jobs."""
        for job in self._all_work.parts():
            if isinstance(job, Job) and job.owner == owner:
                job.cancel(reason)

    def loads(self) -> dict[str, Load]:
        """Of each queue, by what it shares out."""
        machine = self._machine
        queues = {
            "Builds": machine.builders,
            "Matches between bots": machine.places,
            "Cores": machine.cores,
        }
        return {name: queue.load() for name, queue in queues.items()}

    def place_of(self, owner: str) -> int | None:
        """The place in the queue from 1, or None if nothing of this owner's is waiting."""
        return self._machine.place_of(owner)

    def cluster_state(self) -> ClusterState | None:
        """None if there is no cluster. It does not wait for the scheduler."""
        return self._connected(self._cluster).state() if self._cluster else None

    def batch_cores(self) -> int:
        """How many matches of batches can play at once. On a cluster it changes, and may be 0."""
        state = self.cluster_state()
        return state.threads if state else self.capacity.cores

    @contextlib.contextmanager
    def batch(self, job: Job, settings: BatchSettings, on_notice: OnNotice) -> Iterator[Batch]:
        """A batch on all of the cluster, or of this machine. A lost scheduler raises HostError."""
        if cluster := self._cluster:
            self._connected(cluster).require_scheduler()
            yield self._on_cluster(job, settings, WaitsFor.WORKERS, cluster.jobs, on_notice)
        else:
            yield LocalBatch(job, settings, at_once=self.capacity.cores)

    def small_batch(self, job: Job, settings: BatchSettings) -> Batch:
        """A batch that plays its matches one after another. It waits for a cluster that is lost."""
        if self._cluster:
            return self._on_cluster(job, settings, WaitsFor.SCHEDULER)
        return LocalBatch(job, settings)

    @contextlib.contextmanager
    def visitors_batch(
        self,
        job: Job,
        settings: BatchSettings,
        seats: Sequence[Seat],
        sources: Callable[[], Sequence[BotSource]] | None = None,
    ) -> Iterator[Batch]:
        """A small batch between bots that are built. Raises BusyError if too many are running.

        Given the seats' `sources` it plays on the cluster, and here if the cluster cannot.
        """
        with self._admission.admit(Work.BATCH, job.owner):
            batch: Batch = LocalBatch(job, settings, seats=seats)
            if self._cluster and sources:
                private = frozenset(seat.name for seat in seats if seat.private)
                settings = msgspec.structs.replace(settings, private_bots=private)
                remote = self._on_cluster(job, settings, WaitsFor.NOTHING)
                remote.add({seat.name: bot for seat, bot in zip(seats, sources(), strict=True)})
                batch = FallbackBatch(remote, batch)
            yield batch

    def run(
        self, job: Job, settings: BatchSettings, work: BotWork[T], bots: Sequence[BotSource] = ()
    ) -> T:
        """Call `work` where a small batch would play, with that machine's job, game and bots."""
        if self._cluster:
            return self._on_cluster(job, settings, WaitsFor.SCHEDULER).run(work, bots)
        return work(job, settings, list(bots))

    def _connected(self, cluster: Cluster) -> "Connection":
        with self._connecting:
            if self._connection is None:
                self._all_work.check()
                try:
                    from botbattle.execution.cluster.connection import Connection
                except ModuleNotFoundError as error:
                    raise UserError(
                        f"--scheduler needs Dask ({error}). "
                        "In a clone, run: pip install '.[cluster]'"
                    ) from None
                self._connection = Connection(cluster.address)
            return self._connection

    def _on_cluster(
        self,
        job: Job,
        settings: BatchSettings,
        waits_for: WaitsFor,
        at_once: int | None = 1,
        on_notice: OnNotice = lambda _: None,
    ) -> "ClusterBatch":
        assert self._cluster
        connection = self._connected(self._cluster)
        from botbattle.execution.cluster.batch import ClusterBatch
        from botbattle.execution.cluster.sender import Sender

        sender = Sender(connection, job, on_notice, at_once, waits_for)
        loads = self._loads(settings.game)
        return ClusterBatch(sender, settings, self._cluster.sandbox, game_loads=loads)

    def _loads(self, game: GameFolder) -> bool:
        if game.version not in self._games_that_load:
            with contextlib.suppress(GameError, UserError):
                self.seat_range(game)
                self._games_that_load.add(game.version)
        return game.version in self._games_that_load

    def seat(self, game: GameFolder, name: str) -> Seat:
        """Build a player as the command line names it, outside the queue. Not for uploads."""
        return self._machine.background.run(
            lambda: take_seat(game, name, sandboxed=self._machine.sandboxed)
        )

    def describe(self, game: GameFolder) -> Future[GameInfo]:
        """Start loading a game. That fails with GameError or UserError if it cannot start."""
        return self._machine.background.start(lambda: self.set_up(game, {}))

    def set_up(self, game: GameFolder, options: Mapping[str, OptionValue]) -> GameInfo:
        """Start a game with no players. Raises UserError if it refuses the options."""
        return ask_game(self._machine.pool, Describe(game, dict(options)), GameInfo)

    def seat_range(self, game: GameFolder) -> tuple[int, int]:
        """The fewest and the most players. Raises GameError if the game cannot be loaded."""
        return ask_game(self._machine.pool, CountSeats(game), tuple[int, int])

    def wait(self, outcome: Future[T]) -> T:
        """Wait for what `describe` began. Raises CancelledError if the service closes first."""
        return self._machine.background.wait(outcome)

    def check(
        self,
        checker: Callable[[CheckRunner], T],
        game: GameFolder,
        options: Mapping[str, OptionValue],
        limits: Limits,
    ) -> T:
        """Run a checker, outside the queue. It has its own workers, since it ends idle ones."""

        def run() -> T:
            with WorkerPool() as pool:
                return checker(
                    CheckRunner(pool, game, dict(options), limits, self._machine.sandboxed)
                )

        return self._machine.background.run(run)


@functools.cache
def kept_execution(*, sandboxed: bool, is_worker: bool = False) -> Execution:
    """One service for this process's `botbattle.play` calls or Dask tasks, which share no state.

    The threads that call `play` decide how many matches run at once, so it queues none of theirs.
    """
    capacity = Capacity.for_cluster_worker() if is_worker else Capacity.for_one_user(MAX_JOBS)
    execution, owner = Execution(capacity, sandboxed=sandboxed), os.getpid()
    atexit.register(lambda: execution.close() if os.getpid() == owner else None)
    return execution.__enter__()


# A forked copy of this process must not talk to its parent's workers.
os.register_at_fork(after_in_child=kept_execution.cache_clear)
