"""Keeping a machine's matches within its memory, by what they use and not by what they may.

Most bots use a fiftieth of their limit. So a match starts while there is room, and if some then
grow until too little is left, the largest is stopped as nobody's loss.
"""

import contextlib
import logging
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable

import psutil

from botbattle.execution.errors import BusyError
from botbattle.filetree import MIB
from botbattle.match.spec import MatchSpec
from botbattle.match.workers.supervisor import Match

_WHAT_TO_CHANGE = "Whoever runs it can give it more memory, or lower the bots' limit: --memory-mb."
_LARGE_MB = 64
"""Stopping a smaller match would free too little to help."""
_GROWTH_MB_A_SECOND = 2000
"""About what one core can fill."""
_QUICKEST_SECONDS, _SLOWEST_SECONDS = 0.01, 1.0
_SECONDS_BETWEEN_SEARCHES = 0.04
_STOPPED_TABLES_REMEMBERED = 2000


class MemoryGuard:
    def __init__(self, free_mb: Callable[[], int], total_mb: int, cores: int, machine: str) -> None:
        self._free_mb, self._cores, self._machine = free_mb, cores, machine
        self.reserve_mb = min(128 + 64 * cores, total_mb // 4)
        """What must stay free, so that a match can be stopped before the kernel has to."""
        self._lock = threading.Lock()
        self._playing: dict[Match, bool] = {}
        """Whether each has set aside all that its bots may use."""
        self._stopped: set[Match] = set()
        self._heavy: dict[tuple[str, ...], None] = {}
        self._closed = threading.Event()
        threading.Thread(target=self._keep_watching, daemon=True).start()

    def admit(self, match: Match, *, has_set_aside: bool) -> bool:
        """One alone is always let in, since nothing that it could wait for would make room."""
        with self._lock:
            if self._playing and self._free_mb() < self.reserve_mb + _LARGE_MB:
                return False
            self._playing[match] = has_set_aside
            return True

    def refusal(self) -> BusyError:
        told = f"The server is short of memory. Please try again in a minute. {_WHAT_TO_CHANGE}"
        logging.getLogger(__name__).info("A match was refused. %s", told)
        return BusyError(told)

    def release(self, match: Match) -> None:
        with self._lock:
            self._playing.pop(match, None)
            self._stopped.discard(match)

    def is_heavy(self, spec: MatchSpec) -> bool:
        """Whether a match between the same bots had to be stopped.

        One of them is not enough, or a built-in that met a large bot once would slow every trial.
        """
        return _table_of(spec) in self._heavy

    def close(self) -> None:
        self._closed.set()

    def _keep_watching(self) -> None:
        seconds = _QUICKEST_SECONDS
        while not self._closed.wait(seconds):
            # A machine that is short of memory or descriptors may fail to show its /proc.
            with contextlib.suppress(OSError, MemoryError):
                spare_mb = self._free_mb() - self.reserve_mb
                if spare_mb < 0 and not self._make_room():
                    self._closed.wait(_SECONDS_BETWEEN_SEARCHES)
                # Always sooner than every core could use it up.
                seconds = max(0, spare_mb) / (_GROWTH_MB_A_SECOND * self._cores)
                seconds = min(max(seconds, _QUICKEST_SECONDS), _SLOWEST_SECONDS)

    def _make_room(self) -> bool:
        """False if no match is large enough to stop."""
        with self._lock:
            playing, stopped = dict(self._playing), set(self._stopped)
        used = _used_mb(playing) if playing else {}
        # Asked after the search, or a match that ended meanwhile would cost another its place.
        wanted_mb = self.reserve_mb - self._free_mb() - sum(used[match] for match in stopped)
        large = [match for match in used if used[match] >= _LARGE_MB and match not in stopped]
        for match in sorted(large, key=lambda match: (playing[match], -used[match])):
            if wanted_mb > 0:
                self._stop(match, used[match])
                wanted_mb -= used[match]
        return bool(large)

    def _stop(self, match: Match, used_mb: int) -> None:
        reason = (
            f"{self._machine} ran short of memory, and stopped this match, which was using "
            f"{used_mb} MiB. That is nobody's loss. {_WHAT_TO_CHANGE}"
        )
        with self._lock:
            if match not in self._playing:
                return
            self._stopped.add(match)
            self._heavy[_table_of(match.spec)] = None
            if len(self._heavy) > _STOPPED_TABLES_REMEMBERED:
                del self._heavy[next(iter(self._heavy))]
        match.stop(reason)
        logging.getLogger(__name__).info("%s: %s", match.spec.game.id, reason)


def _table_of(spec: MatchSpec) -> tuple[str, ...]:
    return tuple(sorted(seat.bot.version for seat in spec.seats if seat.bot))


def _used_mb(matches: Iterable[Match]) -> dict[Match, int]:
    """By each one's worker and all below it, less the files that they have mapped."""
    children: defaultdict[int, list[int]] = defaultdict(list)
    for process in psutil.process_iter(["ppid"]):
        children[process.info["ppid"]].append(process.pid)

    def used_by(pid: int) -> int:
        own = 0
        with contextlib.suppress(psutil.Error):
            memory = psutil.Process(pid).memory_info()
            own = memory.rss - getattr(memory, "shared", 0)
        return own + sum(map(used_by, children.pop(pid, [])))

    return {match: used_by(pid) // MIB if (pid := match.worker_pid) else 0 for match in matches}
