"""A queue for something scarce, such as cores, in which owners take turns."""

import enum
import itertools
import threading
from collections import Counter
from typing import NamedTuple, Self

_OWNERS_REMEMBERED = 2_000


class Priority(enum.IntEnum):
    NOW = 0
    LATER = 1
    """For many games in a row."""
    WHEN_IDLE = 2
    """Beside other work it never takes the last slot, since the server needs a core too."""


class Load(NamedTuple):
    in_use: int
    slots: int
    waiting: int


class FairQueue:
    """Within a priority, next is whoever holds fewest slots and was served longest ago."""

    def __init__(self, slots: int) -> None:
        self._slots = slots
        self._lock = threading.Lock()
        self._waiting: list[Ticket] = []
        self._holding: list[Ticket] = []
        self._served: dict[str, int] = {}
        self._clock = itertools.count(1)

    def place_of(self, owner: str) -> int | None:
        """From 1, or None if this owner is not waiting."""
        with self._lock:
            owners = [ticket.owner for ticket in self._in_order()]
        return owners.index(owner) + 1 if owner in owners else None

    def load(self) -> Load:
        with self._lock:
            return Load(
                sum(ticket.size for ticket in self._holding), self._slots, len(self._waiting)
            )

    def move(self, ticket: "Ticket", *, wants_slot: bool) -> None:
        """Leaving and joining are one step, so that a slot never slips to background work."""
        with self._lock:
            for tickets in (self._waiting, self._holding):
                if ticket in tickets:
                    tickets.remove(ticket)
            if wants_slot and not ticket.cancelled:
                ticket.granted.clear()
                self._waiting.append(ticket)
            else:
                ticket.granted.set()
            self._grant_next()

    def _in_order(self) -> list["Ticket"]:
        held = Counter(ticket.owner for ticket in self._holding if ticket.priority == Priority.NOW)
        return sorted(
            self._waiting, key=lambda t: (t.priority, held[t.owner], self._served.get(t.owner, 0))
        )

    def _grant_next(self) -> None:
        while self._waiting and (free := self._slots - sum(t.size for t in self._holding)) > 0:
            ticket = self._in_order()[0]
            # Smaller ones do not overtake it, and one that is larger than the queue goes alone.
            if self._holding and ticket.size > free:
                return
            is_last_slot = self._holding and ticket.size == free
            if ticket.priority == Priority.WHEN_IDLE and is_last_slot:
                return
            self._waiting.remove(ticket)
            self._holding.append(ticket)
            self._served.pop(ticket.owner, None)
            self._served[ticket.owner] = next(self._clock)
            if len(self._served) > _OWNERS_REMEMBERED:
                del self._served[next(iter(self._served))]
            ticket.granted.set()


class Ticket:
    """A place in a queue, then a slot. Its own thread takes and gives back; any may cancel."""

    def __init__(
        self, queue: FairQueue, owner: str, priority: Priority = Priority.NOW, size: int = 1
    ) -> None:
        self.owner = owner
        self.priority = priority
        self.size = size
        """How many slots it takes."""
        self.cancelled = False
        self.granted = threading.Event()
        self._queue = queue

    def __enter__(self) -> Self:
        self.take()
        return self

    def __exit__(self, *_: object) -> None:
        self.give_back()

    def take(self) -> None:
        """Wait for a slot, from the back of the line if it held one. Returns early if cancelled."""
        self._queue.move(self, wants_slot=True)
        self.granted.wait()

    def give_back(self) -> None:
        self._queue.move(self, wants_slot=False)

    def cancel(self, _reason: str = "") -> None:
        self.cancelled = True
        self.give_back()
