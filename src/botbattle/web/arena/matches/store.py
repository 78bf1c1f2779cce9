"""Holds visitors' matches and series, and stops and forgets those that nobody watches."""

import threading
import time
from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from botbattle.filetree import MIB
from botbattle.web.arena.matches.recording import Recording
from botbattle.web.arena.matches.series import Series
from botbattle.web.common.refusals import NotFoundError

ABANDONED_SECONDS = 60.0
KEPT_SECONDS = 3600.0
_MAX_KEPT_PER_VISITOR = 5
_MAX_KEPT = 200
_MAX_KEPT_BYTES = 1024 * MIB
_SWEEP_SECONDS = 0.5
_STOP_SECONDS = 3
_Held = TypeVar("_Held", Recording, Series)


class MatchStore:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._matches: dict[str, Recording] = {}
        self._series: dict[str, Series] = {}
        """One for each visitor."""
        self._closed = threading.Event()
        threading.Thread(target=self._keep_sweeping, daemon=True).start()

    def add(self, match: Recording) -> None:
        with self._lock:
            match.mark_watched()
            self._matches[match.id] = match
            self._forget_old()

    def add_series(self, series: Series) -> None:
        with self._lock:
            if earlier := self._series.get(series.owner):  # Begun by a request beside this one.
                earlier.discard()
            self._series[series.owner] = series

    def end_series_of(self, owner: str) -> None:
        with self._lock:
            series = self._series.pop(owner, None)
        if series:
            series.discard()
            series.join(_STOP_SECONDS)

    def find_series(self, owner: str, series_id: str) -> Series:
        series = self._series.get(owner)
        if series is None or series.id != series_id:
            raise NotFoundError("Those games are no longer here, or another browser started them.")
        series.watched_at = time.monotonic()
        return series

    def find(self, owner: str, match_id: str) -> Recording:
        live = self._matches.get(match_id)
        if live is None or live.owner != owner:
            raise NotFoundError("That match is no longer here, or another browser started it.")
        return live

    def forget(self, match: Recording) -> None:
        with self._lock:
            if match.finished and match.id in self._matches:
                del self._matches[match.id]
                match.stream.close()

    def count_playing(self) -> int:
        with self._lock:
            return sum(not each.finished for each in self._everything())

    def close(self) -> None:
        """Wait for the matches, which have been stopped, to record their results."""
        with self._lock:
            self._closed.set()
            matches = self._everything()
        deadline = time.monotonic() + _STOP_SECONDS
        for live in matches:
            live.join(max(0, deadline - time.monotonic()))

    def _everything(self) -> list[Recording | Series]:
        return [*self._matches.values(), *self._series.values()]

    def _keep_sweeping(self) -> None:
        while not self._closed.wait(_SWEEP_SECONDS):
            with self._lock:
                self._stop_abandoned()
                self._forget_old()

    def _stop_abandoned(self) -> None:
        cutoff = time.monotonic() - ABANDONED_SECONDS
        for live in self._everything():
            if not live.finished and live.watched_at < cutoff:
                live.stop(f"The match was stopped: nobody watched it for {ABANDONED_SECONDS:g} s.")

    def _forget_old(self) -> None:
        for match in _past_the_limits(self._matches.values()):
            del self._matches[match.id]
            match.stream.close()
        for series in _past_the_limits(self._series.values()):
            self._series.pop(series.owner).discard()


def _past_the_limits(held: Iterable[_Held]) -> list[_Held]:
    """The finished ones that are too old or too many. Those watched last stay."""
    cutoff = time.monotonic() - KEPT_SECONDS
    kept: Counter[str] = Counter()
    kept_bytes, dropped = 0, []
    finished = (each for each in held if each.finished)
    for each in sorted(finished, key=lambda each: each.watched_at, reverse=True):
        if (
            each.watched_at > cutoff
            and kept[each.owner] < _MAX_KEPT_PER_VISITOR
            and kept.total() < _MAX_KEPT
            and kept_bytes + each.stream.size <= _MAX_KEPT_BYTES
        ):
            kept[each.owner] += 1
            kept_bytes += each.stream.size
        else:
            dropped.append(each)
    return dropped
