"""How much of this machine the service uses at once."""

import math
import os
from collections.abc import Callable
from typing import NamedTuple, Self

from botbattle.filetree import MIB
from botbattle.gamekit.seats import MAX_SEATS
from botbattle.sandbox import container_limits

MAX_JOBS = 1024
_MAX_SERVER_BUILDS = 4
_SERVER_MATCHES_A_CORE = 16
_MAX_HUMAN_MATCHES = 500
_SLICE_MS = 250
_ENGINE_MB = 256
_BUILD_MB = 512


class Capacity(NamedTuple):
    cores: int
    builds: int
    bot_matches: int
    """Those with no person in them, from their start to their end. Every two bots count as one."""
    human_matches: int
    """Each counts once for every bot in it, and at least once."""
    slice_ms: int | None = None
    """How long a match may run before it queues for a core again. None is to its end."""
    free_mb: Callable[[], int] | None = None
    """If given, matches start and go on only while it shows room."""
    name: str = "The server"
    """What to call this machine when it is short of memory."""

    @classmethod
    def for_one_user(cls, jobs: int | None = None, bot_memory_mb: int | None = None) -> Self:
        """Unless `jobs` is chosen, no more bots play at once than fit a container's memory."""
        cores = usable_cores()
        at_once = jobs or cores
        bot_matches = at_once * MAX_SEATS // 2
        if bot_memory_mb and not jobs and (memory_mb := usable_memory_mb()) < _installed_mb():
            bot_matches = min(bot_matches, _how_many_fit(2 * bot_memory_mb, memory_mb))
        # No more builds than cores, or they would run into their time limit.
        return cls(at_once, min(at_once, _most_builds()), bot_matches, at_once)

    @classmethod
    def for_server(cls) -> Self:
        """These bound threads and descriptors. Memory is shared out by what is in use."""
        cores = usable_cores()
        return cls(
            cores=cores,
            builds=min(_most_builds(), _MAX_SERVER_BUILDS),
            bot_matches=_SERVER_MATCHES_A_CORE * cores,
            human_matches=_MAX_HUMAN_MATCHES,
            slice_ms=_SLICE_MS,
            free_mb=free_memory_mb,
        )

    @classmethod
    def for_cluster_worker(cls) -> Self:
        """Nobody watches its matches, so none needs to make way for another."""
        return cls.for_server()._replace(slice_ms=None, name="A worker of the cluster")

    def places_for(self, seats: int, reserved_mb: int = 0) -> int:
        """Of `bot_matches`. A match that sets memory aside takes as large a share of them."""
        share = reserved_mb and reserved_mb / max(1, usable_memory_mb() - _ENGINE_MB)
        return max(math.ceil(seats / 2), math.ceil(share * self.bot_matches))


def usable_cores() -> int:
    """The cores that this process may run on, within its container's quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, int(min(cores or 1, container_limits.cpu_quota() or math.inf)))


def usable_memory_mb() -> int:
    limit = container_limits.memory_limit()
    return min(_installed_mb(), limit // MIB) if limit else _installed_mb()


def free_memory_mb() -> int:
    import psutil  # Slow to load, and only a server asks.

    return container_limits.memory_left(psutil.virtual_memory().available) // MIB


def _installed_mb() -> int:
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // MIB


def _most_builds() -> int:
    return min(usable_cores(), _how_many_fit(_BUILD_MB, usable_memory_mb()))


def _how_many_fit(each_mb: int, memory_mb: int) -> int:
    return max(1, (memory_mb - _ENGINE_MB) // each_mb)
