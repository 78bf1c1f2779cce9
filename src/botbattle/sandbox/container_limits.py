"""The CPU quota and memory limit of this process's cgroup, as a container or systemd sets them."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

ROOT = Path("/")
_FILE_COUNTS = [("active_file",) * 2, ("inactive_file",) * 2, ("mapped_file", "file_mapped")]
"""As versions 1 and 2 name them."""


def cpu_quota() -> float | None:
    """In cores."""
    quotas = []
    for folder in _cgroups("cpu"):
        with contextlib.suppress(ValueError):  # "max", or no such files.
            quota, period = map(int, _words(folder, "cpu.max cpu.cfs_quota_us cpu.cfs_period_us"))
            quotas += [quota / period] if quota > 0 else []
    return min(quotas, default=None)


def memory_limit() -> int | None:
    """In bytes. Where there is none, version 1 gives a number larger than any machine's memory."""
    return min((limit for _, limit in _memory_limits()), default=None)


def memory_left(most: int) -> int:
    """In bytes, before the nearest limit. Cached files that nobody has mapped give way."""
    for folder, limit in _memory_limits():
        used = _words(folder, "memory.current memory.usage_in_bytes")
        if used and limit - int(used[0]) < most:
            words = _words(folder, "memory.stat")
            counts = dict(zip(words[::2], map(int, words[1::2]), strict=False))
            active, inactive, mapped = (
                counts.get(f"total_{old}", counts.get(new, 0)) for old, new in _FILE_COUNTS
            )
            most = min(most, limit - int(used[0]) + max(0, active + inactive - mapped))
    return most


def _memory_limits() -> Iterator[tuple[Path, int]]:
    for folder in _cgroups("memory"):
        limits = _words(folder, "memory.max memory.high memory.limit_in_bytes")
        yield from ((folder, int(limit)) for limit in limits if limit.isdecimal())


def _cgroups(controller: str) -> Iterator[Path]:
    """Ours and those above it, in either version. A container's own is at the top of the mount."""
    try:
        lines = (ROOT / "proc/self/cgroup").read_text(errors="replace").splitlines()
    except OSError:
        return
    for _, controllers, path in (line.split(":", 2) for line in lines):
        if not controllers or controller in controllers.split(","):
            mount = ROOT / "sys/fs/cgroup" / (controllers and controller)
            own = Path(path.lstrip("/"))
            yield from (mount / folder for folder in (own, *own.parents))


def _words(folder: Path, names: str) -> list[str]:
    words = []
    for name in names.split():
        with contextlib.suppress(OSError):
            words += (folder / name).read_text().split()
    return words
