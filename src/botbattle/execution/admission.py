"""Refusing visitors' work at once when too much of its kind is already running or waiting."""

import contextlib
import enum
import threading
from collections import Counter
from collections.abc import Iterator

from botbattle.execution.errors import BusyError

MAX_BUILDS = 100
MAX_BUILDS_EACH = 2
MAX_BOT_MATCHES = 100
MAX_MATCHES_EACH = 3
MAX_BATCHES = 60
MAX_REPLAYS = 100
MAX_REPLAYS_EACH = 3

_TRY_AGAIN = "Please try again in a minute. If it is often so, the server needs more cores."
_FULL = f"The Arena is full right now. {_TRY_AGAIN}"
_OWN_MATCHES = (
    f"You already have {MAX_MATCHES_EACH} matches running. Stop one, or wait: "
    "a match whose tab is closed ends after a minute."
)


class Work(enum.Enum):
    BUILD = enum.auto()
    BOT_MATCH = enum.auto()
    HUMAN_MATCH = enum.auto()
    BATCH = enum.auto()
    REPLAY = enum.auto()


class Admission:
    def __init__(self, human_matches: int) -> None:
        own_matches = _Quota(MAX_MATCHES_EACH, _OWN_MATCHES)
        self._each_owners = {
            Work.BUILD: _Quota(
                MAX_BUILDS_EACH, "Your other uploads are still being built. Try again after them."
            ),
            Work.BOT_MATCH: own_matches,
            Work.HUMAN_MATCH: own_matches,
            Work.BATCH: _Quota(MAX_BATCHES, _FULL),
            Work.REPLAY: _Quota(MAX_REPLAYS_EACH, "Your other replays are still being opened."),
        }
        self._everyones = {
            Work.BUILD: _Quota(
                MAX_BUILDS,
                f"The server is busy building bots. {_TRY_AGAIN}",
            ),
            Work.BOT_MATCH: _Quota(MAX_BOT_MATCHES, _FULL),
            Work.HUMAN_MATCH: _Quota(human_matches, _FULL),
            Work.BATCH: _Quota(MAX_BATCHES, _FULL),
            Work.REPLAY: _Quota(MAX_REPLAYS, _FULL),
        }

    @contextlib.contextmanager
    def admit(self, work: Work, owner: str, size: int = 1) -> Iterator[None]:
        """Count work while it lasts, or raise BusyError. For the server it counts as `size`."""
        with self._each_owners[work].hold(owner), self._everyones[work].hold("", size):
            yield


class _Quota:
    def __init__(self, most: int, refusal: str) -> None:
        self._most, self._refusal = most, refusal
        self._lock = threading.Lock()
        self._held: Counter[str] = Counter()

    @contextlib.contextmanager
    def hold(self, key: str, size: int = 1) -> Iterator[None]:
        with self._lock:
            if self._held[key] + min(size, self._most) > self._most:
                raise BusyError(self._refusal)
            self._held[key] += size
        try:
            yield
        finally:
            with self._lock:
                self._held -= Counter({key: size})
