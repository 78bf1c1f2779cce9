"""The Arena's matches: how many may run, whose they are, and when they are cleared away."""

import threading
import time
from collections import Counter

from botbattle.errors import HostError
from botbattle.filetree import MIB
from botbattle.match.supervisor import Match
from botbattle.web.arena.errands import SHUTTING_DOWN
from botbattle.web.arena.live import LiveMatch
from botbattle.web.refusals import BusyError, NotFoundError

MAX_LIVE_PER_VISITOR = 3
MAX_LIVE = 40
ABANDONED_SECONDS = 60.0
KEPT_SECONDS = 3600.0
_MAX_KEPT_PER_VISITOR = 5
_MAX_KEPT = 200
_MAX_KEPT_BYTES = 1024 * MIB
_SWEEP_SECONDS = 0.5
_STOP_SECONDS = 3


class MatchBook:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._matches: dict[str, LiveMatch] = {}
        self._closed = threading.Event()
        threading.Thread(target=self._keep_sweeping, daemon=True).start()

    def start(self, owner: str, match: Match) -> LiveMatch:
        """Returns at the match's first message."""
        with self._lock:
            self._require_room(owner)
            live = LiveMatch(owner, match)
            self._matches[live.id] = live
        live.begun.result()
        return live

    def find(self, owner: str, match_id: str) -> LiveMatch:
        live = self._matches.get(match_id)
        if live is None or live.owner != owner:
            raise NotFoundError("That match is no longer here, or another browser started it.")
        return live

    def close(self) -> None:
        with self._lock:
            self._closed.set()
            matches = list(self._matches.values())
        for live in matches:
            live.stop(SHUTTING_DOWN)
        deadline = time.monotonic() + _STOP_SECONDS
        for live in matches:
            live.join(max(0, deadline - time.monotonic()))

    def _require_room(self, owner: str) -> None:
        if self._closed.is_set():
            raise HostError(SHUTTING_DOWN)
        owners = [live.owner for live in self._matches.values() if not live.finished]
        if owners.count(owner) >= MAX_LIVE_PER_VISITOR:
            raise BusyError(
                f"You already have {MAX_LIVE_PER_VISITOR} matches running. Stop one, or wait: "
                f"a match whose tab is closed ends after {ABANDONED_SECONDS:g} s."
            )
        if len(owners) >= MAX_LIVE:
            raise BusyError("The Arena is full right now. Please try again in a minute.")

    def _keep_sweeping(self) -> None:
        while not self._closed.wait(_SWEEP_SECONDS):
            with self._lock:
                self._stop_abandoned()
                self._forget_old()

    def _stop_abandoned(self) -> None:
        cutoff = time.monotonic() - ABANDONED_SECONDS
        for live in self._matches.values():
            if not live.finished and live.watched_at < cutoff:
                live.stop(f"The match was stopped: nobody watched it for {ABANDONED_SECONDS:g} s.")

    def _forget_old(self) -> None:
        cutoff = time.monotonic() - KEPT_SECONDS
        finished = [live for live in self._matches.values() if live.finished]
        kept: Counter[str] = Counter()
        kept_bytes = 0
        for live in sorted(finished, key=lambda live: live.watched_at, reverse=True):
            if (
                live.spool.count > 0  # Or the game refused it, and nobody knows its id.
                and live.watched_at > cutoff
                and kept[live.owner] < _MAX_KEPT_PER_VISITOR
                and kept.total() < _MAX_KEPT
                and kept_bytes + live.spool.size <= _MAX_KEPT_BYTES
            ):
                kept[live.owner] += 1
                kept_bytes += live.spool.size
            else:
                del self._matches[live.id]
                live.spool.close()
