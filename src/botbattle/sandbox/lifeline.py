"""Having a process group killed when its owner dies, even by SIGKILL."""

import contextlib
import fcntl
import os
import signal
import subprocess
import sys
from collections.abc import Iterator

from botbattle.sandbox import libc


def tie(reading_end: int, group: int) -> None:
    """Kill `group` when the other end of this pipe closes. A member must hold it."""
    if sys.platform == "linux":
        fcntl.fcntl(reading_end, fcntl.F_SETOWN, -group)
        fcntl.fcntl(reading_end, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(reading_end, fcntl.F_SETFL, os.O_ASYNC)


@contextlib.contextmanager
def watched(group: int) -> Iterator[None]:
    """Have a shell kill `group` if this process dies within the block.

    The first process of a namespace ignores the signal that `tie` sends, but not a shell's.
    """
    with subprocess.Popen(
        ["/bin/sh", "-c", f"read _; kill -9 -{group}"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd="/",
        env={},
        start_new_session=True,  # It must outlive our own group.
    ) as shell:
        try:
            yield
        finally:
            shell.kill()


def adopt_orphans() -> None:
    """Become the parent of descendants whose own parent dies, so as to wait for their end too."""
    if sys.platform == "linux":
        libc.become_subreaper()
