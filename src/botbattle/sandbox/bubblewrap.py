"""What bubblewrap is told: the namespaces, and the few files that a program can see."""

import functools
import site
import sys
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from botbattle.cache import cache_root
from botbattle.filetree import MIB
from botbattle.sandbox.launch import HOME, SCRATCH, SCRATCH_BYTES, Launch

_BUILD_SCRATCH_BYTES = 256 * MIB
_SYSTEM = ("/usr/bin /usr/lib /usr/lib64 /usr/libexec /bin /lib /lib64 /etc/ld.so.cache").split()
# There is no --new-session, since bubblewrap is itself started in a new session: no terminal is
# in reach, and one signal to its process group reaches the program too.
_ISOLATION = (
    "--unshare-all --unshare-user --disable-userns --cap-drop ALL --die-with-parent --clearenv "
    "--uid 65534 --gid 65534 --hostname arena"
).split()
_DEVICES = (
    "--dev-bind /dev/null /dev/null --dev-bind /dev/urandom /dev/urandom "
    "--symlink urandom /dev/random --symlink /proc/self/fd /dev/fd "
    "--symlink fd/0 /dev/stdin --symlink fd/1 /dev/stdout --symlink fd/2 /dev/stderr "
    f"--symlink {SCRATCH} /dev/shm "
    # Reads as zeros too, but cannot be mapped as shared memory.
    "--dev-bind /dev/full /dev/zero"
).split()


def options(launch: Launch, copies: dict[str, int]) -> list[str]:
    """`copies` has an open descriptor for each of the launch's `scratch_copies`."""
    size = _BUILD_SCRATCH_BYTES if launch.building else SCRATCH_BYTES
    words = [*_ISOLATION, "--size", str(size), "--tmpfs", SCRATCH, *_DEVICES, "--proc", "/proc"]
    words += _host_view(tuple(launch.toolchain))
    for inside, host in launch.folders.items():
        words += ["--bind" if launch.building and inside == HOME else "--ro-bind", host, inside]
    for path, descriptor in copies.items():
        words += ["--file", str(descriptor), f"{SCRATCH}/{path}"]
    for path in launch.scratch_links:
        words += ["--symlink", f"{HOME}/{path}", f"{SCRATCH}/{PurePosixPath(path).name}"]
    environment = {"PATH": "/usr/bin:/bin", "HOME": SCRATCH, "TMPDIR": SCRATCH}
    for name, value in (environment | launch.environment).items():
        words += ["--setenv", name, value]
    # The root is memory with no size limit, so it must not stay writable.
    words += ["--remount-ro", "/proc", "--remount-ro", "/"]
    return [*words, "--chdir", HOME if launch.building else SCRATCH]


@functools.cache
def _host_view(toolchain: tuple[str, ...]) -> list[str]:
    words = []
    shown = _outermost(Path(path) for path in (*_SYSTEM, *toolchain))
    for path in shown:
        if path.is_symlink() and str(path) in _SYSTEM:
            words += ["--symlink", str(path.readlink()), str(path)]
        else:
            words += ["--ro-bind", str(path), str(path)]
    for path in _outermost(path.resolve() for path in _server_folders()):
        if any(folder in path.parents for folder in shown):
            words += ["--tmpfs", str(path), "--remount-ro", str(path)]
    return words


def _server_folders() -> list[Path]:
    """Hidden even where they lie inside a toolchain's folder."""
    packages = site.getsitepackages([sys.prefix, sys.base_prefix])
    return [*map(Path, packages), Path(site.getusersitepackages()), cache_root()]


def _outermost(paths: Iterable[Path]) -> list[Path]:
    present = sorted({path for path in paths if path.exists()})
    return [path for path in present if not any(other in path.parents for other in present)]
