"""This machine's workers, and the queues for its cores, memory and compilers."""

import contextlib
import logging
import shutil
import time
from collections.abc import Generator, Iterator
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

import msgspec

from botbattle.bots.bot import Bot
from botbattle.bots.build import build
from botbattle.bots.source import BotSource
from botbattle.cache import cache_root
from botbattle.errors import BuildError, HostError
from botbattle.execution.background import Background
from botbattle.execution.capacity import Capacity, usable_memory_mb
from botbattle.execution.queue import FairQueue, Priority, Ticket
from botbattle.filetree import MIB
from botbattle.gamekit.result import Outcome
from botbattle.match.playing import Prompt
from botbattle.match.spec import MatchSpec
from botbattle.match.workers.pool import WorkerPool
from botbattle.match.workers.supervisor import Match

if TYPE_CHECKING:
    from botbattle.execution.memory import MemoryGuard

_LOOK_FOR_ROOM_SECONDS = 0.2


class Machine:
    def __init__(self, capacity: Capacity, *, sandboxed: bool) -> None:
        self.capacity, self.sandboxed = capacity, sandboxed
        self.pool, self.background = WorkerPool(), Background()
        self.builders = FairQueue(capacity.builds)
        self.replay_readers = FairQueue(1)
        self.places = FairQueue(capacity.bot_matches)
        self.cores = FairQueue(capacity.cores)
        self.guard: MemoryGuard | None = None
        if capacity.free_mb:
            from botbattle.execution import memory  # Slow to load.

            self.guard = memory.MemoryGuard(
                capacity.free_mb, usable_memory_mb(), capacity.cores, capacity.name
            )

    def close(self) -> None:
        self.pool.close()
        if self.guard:
            self.guard.close()

    def place_of(self, owner: str) -> int | None:
        places = (queue.place_of(owner) for queue in (self.builders, self.places, self.cores))
        return next(filter(None, places), None)

    def build(self, source: BotSource) -> Bot:
        """A compiler fails on a full disk as it does on bad code, but that is no bot's fault."""
        try:
            return build(source, sandboxed=self.sandboxed)
        except BuildError as error:
            # The message alone is no proof, since a bot's source can make a compiler say anything.
            if "No space left" in str(error) and shutil.disk_usage(cache_root()).free < 200 * MIB:
                raise HostError(f"The disk is too full to build {source.name}.") from error
            raise


class QueuedMatch(Match):
    """A match that waits for room and a core, and gives the core back while a person thinks."""

    def __init__(
        self,
        machine: Machine,
        spec: MatchSpec,
        owner: str,
        priority: Priority,
        admission: AbstractContextManager[None] | None,
    ) -> None:
        """With an `admission` it is a visitor's, who is refused and not kept waiting for memory."""
        self._admission, self._guard = admission, machine.guard
        # So that a contest's game is stopped for want of memory at most once.
        self._sets_aside = bool(not admission and self._guard and self._guard.is_heavy(spec))
        reserved_mb = self._sets_aside * len(spec.seats) * spec.limits.memory_mb
        places = machine.capacity.places_for(len(spec.seats), reserved_mb)
        self._place = Ticket(machine.places, owner, priority, places)
        self._core = Ticket(machine.cores, owner, priority)
        sliced = msgspec.structs.replace(spec, slice_ms=machine.capacity.slice_ms)
        super().__init__(machine.pool, sliced, on_break=self._core.take)

    def raw_events(self) -> Generator[bytes | Prompt, None, None]:
        with (
            self._admission or contextlib.nullcontext(),
            contextlib.nullcontext() if self.spec.human_players else self._place,
            self._core,
            self._in_memory(),
            contextlib.closing(super().raw_events()) as events,
        ):
            self._keep_builds()
            for event in events:
                if isinstance(event, Prompt):
                    self._core.give_back()
                    self._keep_builds()
                yield event
        if self.result and self.result.outcome == Outcome.VOID and not self._core.cancelled:
            logging.getLogger(__name__).info("%s: %s", self.spec.game.id, self.result.detail)

    @contextlib.contextmanager
    def _in_memory(self) -> Iterator[None]:
        """Asked only once it has a core, by when those before it in a rush show in what is used."""
        guard = self._guard
        while guard and not (
            guard.admit(self, has_set_aside=self._sets_aside) or self._core.cancelled
        ):
            if self._admission:
                raise guard.refusal()
            self._core.give_back()
            time.sleep(_LOOK_FOR_ROOM_SECONDS)
            self._core.take()
        try:
            yield
        finally:
            if guard:
                guard.release(self)

    def _keep_builds(self) -> None:
        for seat in self.spec.seats:
            if seat.bot:
                seat.bot.mark_in_use()

    def stop(self, reason: str = "The match was stopped.") -> None:
        super().stop(reason)
        self._place.cancel()
        self._core.cancel()

    def cancel(self, reason: str) -> None:
        self.stop(reason)
