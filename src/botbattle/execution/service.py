"""The execution service, which a command or a server makes once and hands to what needs it."""

import atexit
import contextlib
import functools
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from typing import NamedTuple, Self, TypeVar

from botbattle.errors import UserError
from botbattle.execution.admission import Admission, Work
from botbattle.execution.batches.base import Batch, BatchSettings, OnNotice
from botbattle.execution.batches.local import LocalBatch
from botbattle.execution.capacity import MAX_JOBS, Capacity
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

    @contextlib.contextmanager
    def batch(self, job: Job, settings: BatchSettings, on_notice: OnNotice) -> Iterator[Batch]:
        """A batch on the cluster if there is one, and otherwise on all this machine's cores."""
        if self._cluster is None:
            yield LocalBatch(job, settings, at_once=self.capacity.cores)
            return
        try:
            from botbattle.execution.batches.cluster import cluster_batch
        except ModuleNotFoundError as error:
            raise UserError(
                f"--scheduler needs Dask ({error}). In a clone, run: pip install '.[cluster]'"
            ) from None
        with cluster_batch(job, settings, on_notice, *self._cluster) as batch:
            yield batch

    def small_batch(self, job: Job, settings: BatchSettings) -> Batch:
        """A batch on this machine, a match at a time."""
        return LocalBatch(job, settings)

    @contextlib.contextmanager
    def visitors_batch(
        self, job: Job, settings: BatchSettings, seats: Sequence[Seat]
    ) -> Iterator[Batch]:
        """A small batch between bots that are built. Raises BusyError if too many are running."""
        with self._admission.admit(Work.BATCH, job.owner):
            yield LocalBatch(job, settings, seats=seats)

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
def kept_execution(*, sandboxed: bool) -> Execution:
    """One service for this process's `botbattle.play` calls or Dask tasks, which share no state.

    Their threads decide how many matches run at once, so this queues none.
    """
    execution, owner = Execution(Capacity.for_one_user(MAX_JOBS), sandboxed=sandboxed), os.getpid()
    atexit.register(lambda: execution.close() if os.getpid() == owner else None)
    return execution.__enter__()


# A forked copy of this process must not talk to its parent's workers.
os.register_at_fork(after_in_child=kept_execution.cache_clear)
