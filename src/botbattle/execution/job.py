"""One piece of work: builds and matches that queue under one owner, and are cancelled as one."""

import contextlib
import threading
import weakref
from collections.abc import Callable, Iterator
from typing import Protocol, TypeVar

from botbattle.bots.bot import Bot
from botbattle.bots.source import BotSource
from botbattle.execution.admission import Admission, Work
from botbattle.execution.errors import CancelledError
from botbattle.execution.machine import Machine, QueuedMatch
from botbattle.execution.queue import FairQueue, Priority, Ticket
from botbattle.match.spec import MatchSpec
from botbattle.match.workers.supervisor import Match


class _Cancellable(Protocol):
    def cancel(self, reason: str, /) -> None: ...


_Part = TypeVar("_Part", bound=_Cancellable)


class Job:
    """Any thread may use it. With an `admission`, what it is asked may raise BusyError."""

    def __init__(
        self,
        machine: Machine,
        owner: str = "",
        priority: Priority = Priority.NOW,
        admission: Admission | None = None,
    ) -> None:
        self.owner, self.priority = owner, priority
        self._machine, self._admission = machine, admission
        self._lock = threading.Lock()
        self._parts: weakref.WeakSet[_Cancellable] = weakref.WeakSet()
        self._parent: Job | None = None
        self._cancel_reason: str | None = None

    def child(self, owner: str, priority: Priority, admission: Admission | None = None) -> "Job":
        """A job that is cancelled with this one, and can also be cancelled alone."""
        child = Job(self._machine, owner, priority, admission)
        child._parent = self  # A job knows its parts only weakly, so they keep it alive.
        return self._adopt(child)

    def build(self, source: BotSource) -> Bot:
        """Raises BuildError, with the compiler's message, if the bot does not build."""
        return self.unpack_and_build(lambda: source)[1]

    def unpack_and_build(self, unpack: Callable[[], BotSource]) -> tuple[BotSource, Bot]:
        """An upload is unpacked only in its turn, so that those that wait take little memory."""
        with self._slot(self._machine.builders, Work.BUILD):
            return self._machine.background.run(
                lambda: (source := unpack(), self._machine.build(source))
            )

    def reading_replay(self) -> contextlib.AbstractContextManager[None]:
        """Wait for the turn to parse a replay, which would slow every page if many did at once."""
        return self._slot(self._machine.replay_readers, Work.REPLAY)

    def match(self, spec: MatchSpec) -> Match:
        """A match that is admitted, queues and plays as its events are read."""
        if people := len(spec.human_players):
            admitted = self._admitted(Work.HUMAN_MATCH, max(1, len(spec.seats) - people))
        else:
            admitted = self._admitted(Work.BOT_MATCH)
        admission = admitted if self._admission else None
        return self._adopt(QueuedMatch(self._machine, spec, self.owner, self.priority, admission))

    def cancel(self, reason: str = "The work was cancelled.") -> None:
        """Its matches end as `aborted`, and whatever it is asked next raises CancelledError."""
        with self._lock:
            self._cancel_reason = self._cancel_reason or reason
        for part in self.parts():
            part.cancel(reason)

    def check(self) -> None:
        """Raise CancelledError if it has been cancelled."""
        if self._cancel_reason:
            raise CancelledError(self._cancel_reason)

    def parts(self) -> list[_Cancellable]:
        with self._lock:
            return list(self._parts)

    def _adopt(self, part: _Part) -> _Part:
        with self._lock:
            self.check()
            self._parts.add(part)
        return part

    @contextlib.contextmanager
    def _admitted(self, work: Work, size: int = 1) -> Iterator[None]:
        """While a match holds this, it also keeps the job alive."""
        admission = self._admission
        with admission.admit(work, self.owner, size) if admission else contextlib.nullcontext():
            yield

    @contextlib.contextmanager
    def _slot(self, queue: FairQueue, work: Work) -> Iterator[None]:
        with self._admitted(work), self._adopt(Ticket(queue, self.owner, self.priority)):
            self.check()
            yield
