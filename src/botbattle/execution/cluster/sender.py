"""Getting each task answered by a worker that can do it, while workers come and go."""

import queue
from collections import deque
from collections.abc import Callable, Generator, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from botbattle.errors import HostError
from botbattle.execution.batches.base import OnNotice
from botbattle.execution.cluster.connection import Connection, DaskFuture, SchedulerLostError
from botbattle.execution.cluster.messages import Done, Lacking, Raised, Refusal, Task
from botbattle.execution.cluster.state import WaitsFor
from botbattle.execution.job import Job
from botbattle.filetree import Files

_LOOK_SECONDS = 0.25
_FETCH_SECONDS = 5
_NO_WORKERS = "The cluster has no workers. Waiting for one: dask worker ADDRESS"

Outcome = Done | Refusal | None
"""A refusal is every worker's. None is for a task whose workers kept being lost."""


class _Attempt(NamedTuple):
    task: Task
    was_lost: bool = False
    fetch_seconds: float = _FETCH_SECONDS
    asked_by: str | None = None
    """The worker that lacked the files which the task now holds."""
    only_on: frozenset[str] = frozenset()


class Sender:
    """With `at_once` at 1, outcomes come in order. None follows the number of workers."""

    def __init__(
        self,
        connection: Connection,
        job: Job,
        on_notice: OnNotice,
        at_once: int | None,
        waits_for: WaitsFor,
    ) -> None:
        self.at_once = at_once
        self._connection, self._job, self._waits_for = connection, job, waits_for
        self._on_notice, self._noticed = on_notice, set[str]()
        self._refusals: list[tuple[str, Refusal]] = []
        self._waiting: deque[_Attempt] = deque()
        self._out: dict[DaskFuture, _Attempt] = {}
        self._ended: queue.SimpleQueue[DaskFuture] = queue.SimpleQueue()

    def send(
        self, tasks: Iterator[Task], files: Callable[[str], Files]
    ) -> Generator[tuple[Task, Outcome], None, None]:
        """`files` reads those of the game and the bots, by version."""
        try:
            while True:
                self._job.check()
                while len(self._out) + len(self._waiting) < self._room():
                    if (task := next(tasks, None)) is None:
                        break
                    self._waiting.append(_Attempt(task))
                if not (self._out or self._waiting):
                    return
                try:
                    answered = self._submit() or self._receive(files)
                except SchedulerLostError:
                    if self._waits_for != WaitsFor.SCHEDULER:
                        raise
                    for future in list(self._out):
                        self._waiting.appendleft(self._take_back(future))
                    answered = self._receive(files)  # Nothing, after a pause.
                if answered:
                    yield answered
        finally:
            self._waiting.clear()
            for future in list(self._out):
                self._take_back(future)

    def _room(self) -> int:
        """Twice the threads, so that none waits for its next task."""
        return self.at_once or max(1, 2 * self._connection.state().threads)

    def _submit(self) -> tuple[Task, Refusal] | None:
        """As many as there is room for. It stops at one that no worker can do, and returns it."""
        connection, state = self._connection, self._connection.state()
        if state.problem or not all(map(connection.is_current, self._out)):
            raise SchedulerLostError
        if not state.workers:
            if self._waits_for == WaitsFor.NOTHING:
                raise HostError("The cluster has no workers.")
            self._notice(_NO_WORKERS)
        for future, attempt in list(self._out.items()):
            if attempt.only_on and attempt.only_on.isdisjoint(state.workers):
                self._waiting.appendleft(self._take_back(future))
        while self._waiting and len(self._out) < self._room():
            attempt, able = self._waiting[0], frozenset[str]()
            if refusals := self._refusals_of(attempt.task):
                workers = state.workers.keys() - refusals or connection.count_workers()
                able = frozenset(workers).difference(refusals)
                if not workers:
                    return None
                if not able:
                    return self._give_up(refusals[next(iter(workers))])
            near = [attempt.asked_by] if attempt.asked_by else []
            chosen = able.intersection(near) or able or near
            future = connection.submit(attempt.task, self._job.priority, chosen, or_any=not able)
            if future is None:
                return None
            self._out[future] = self._waiting.popleft()._replace(only_on=able & {*chosen})
            future.add_done_callback(self._ended.put)
        return None

    def _refusals_of(self, task: Task) -> dict[str, Refusal]:
        needs = task.needs
        return {worker: each for worker, each in self._refusals if each.needs <= needs}

    def _give_up(self, refusal: Refusal) -> tuple[Task, Refusal] | None:
        attempt = self._waiting.popleft()
        if len(attempt.task.matches) <= 1:
            return attempt.task, refusal
        self._split(attempt)  # Each may need less than all do together.
        return None

    def _receive(self, files: Callable[[str], Files]) -> tuple[Task, Outcome] | None:
        """The next outcome, unless none comes soon or its task must be sent again."""
        try:
            future = self._ended.get(timeout=_LOOK_SECONDS)
        except queue.Empty:
            return None
        if (attempt := self._out.get(future)) is None:
            return None
        task = attempt.task
        try:
            reply = self._connection.fetch(future, attempt.fetch_seconds)
        except TimeoutError:
            # It went with its worker, and Dask would wait for another in silence.
            self._take_back(future)
            self._waiting.appendleft(attempt._replace(fetch_seconds=2 * attempt.fetch_seconds))
            return None
        self._take_back(future)
        if reply is None:
            if attempt.was_lost:
                return task, None
            # Dask has given up. One game may be to blame, so each is tried on its own.
            self._split(attempt._replace(was_lost=True))
            return None
        if reply.sandbox_problem:
            self._notice(
                f"Warning: the worker at {reply.worker} has no sandbox, so run only bots that "
                f"you trust. {reply.sandbox_problem}"
            )
        match reply.answer:
            case Done() as done:
                return task, done
            case Raised(error):
                raise error
            case Lacking(versions):
                task = replace(task, files=task.files | {each: files(each) for each in versions})
                self._waiting.appendleft(attempt._replace(task=task, asked_by=reply.worker))
            case Refusal() as refusal:
                refusal = replace(refusal, reason=f"The worker at {reply.worker} {refusal.reason}")
                if (reply.worker, refusal) not in self._refusals:
                    self._refusals.append((reply.worker, refusal))
                self._waiting.appendleft(attempt._replace(asked_by=None))
        return None

    def _split(self, attempt: _Attempt) -> None:
        task = attempt.task
        singles = [
            replace(
                task, bots=[b for b in task.bots if b.name in one.players], matches=[one], files={}
            )
            for one in task.matches
        ]
        self._waiting.extendleft(_Attempt(one, attempt.was_lost) for one in singles[::-1] or [task])

    def _take_back(self, future: DaskFuture) -> _Attempt:
        self._connection.release(future)
        return self._out.pop(future)

    def _notice(self, text: str) -> None:
        if text not in self._noticed:
            self._noticed.add(text)
            self._on_notice(text)
