"""A program that we start ourselves, as the leader of a new process group."""

import contextlib
import os
import resource
import signal
import subprocess
import sys
from pathlib import Path

from botbattle.filetree import MIB
from botbattle.sandbox import libc
from botbattle.sandbox.cgroup import Cgroup
from botbattle.sandbox.clock_file import ClockFile
from botbattle.sandbox.launch import MAX_THREADS, SCRATCH_BYTES, Launch
from botbattle.sandbox.process import Ending, Process

_STACK_BYTES = 8 * MIB
_MAX_OPEN_FILES = 256
_MAX_FILE_BYTES = 128 * MIB


class Group(Process):
    _child: subprocess.Popen[bytes]
    _cgroup: Cgroup | None = None

    def __init__(self, launch: Launch, control: int | None = None) -> None:
        """With `control`, the program is a launcher, and inherits that descriptor."""
        self._for_launcher = [] if control is None else [control]
        super().__init__(launch)

    def kill(self) -> None:
        self._signal(signal.SIGKILL)

    def pause(self) -> None:
        self._signal(signal.SIGSTOP)

    def resume(self) -> None:
        self._signal(signal.SIGCONT)

    def program_pid(self) -> int | None:
        return self._child.pid

    def ending(self, wait_seconds: float = 0) -> Ending | None:
        try:
            return Ending(self._child.wait(wait_seconds))
        except subprocess.TimeoutExpired:
            return None

    def ran_out_of_memory(self) -> bool:
        return bool(self._cgroup and self._cgroup.ran_out_of_memory())

    def _make_clock(self) -> None:
        if not self.launch.building:
            self.clock = ClockFile(self._cleanup, self.launch.clock_ms)

    def _spawn(
        self, command: list[str], environment: dict[str, str], directory: str, inherited: list[int]
    ) -> None:
        self._child = child = subprocess.Popen(
            command,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT if self.launch.building else subprocess.PIPE,
            cwd=directory,
            env=environment,
            pass_fds=inherited + self._for_launcher,
            start_new_session=True,
        )
        self._cleanup.callback(self._reap)
        assert child.stdin and child.stdout
        self.stdin, self.stdout = child.stdin, child.stdout
        self.stderr = child.stderr or child.stdout
        for pipe in (self.stdin, self.stdout, self.stderr):
            self._cleanup.enter_context(pipe)
            os.set_blocking(pipe.fileno(), False)
        with contextlib.suppress(ProcessLookupError):
            _limit(child.pid, self.launch)
        if self.launch.sandboxed:  # It waits to be told what to do, so nothing escapes the limits.
            self._cgroup = Cgroup.around(child.pid, self.launch.memory_bytes)

    def _signal(self, number: int) -> None:
        with contextlib.suppress(ProcessLookupError, PermissionError):  # macOS, for a zombie.
            os.killpg(self._child.pid, number)

    def _reap(self) -> None:
        self.kill()
        self._child.wait()
        with contextlib.suppress(ChildProcessError):
            while True:
                os.waitpid(-self._child.pid, 0)
        if self._cgroup:
            self._cgroup.remove()


def _limit(pid: int, launch: Launch) -> None:
    if sys.platform != "linux":
        return
    has_no_mount = launch.sandboxed and not (launch.walls.namespaces or launch.building)
    limits = {
        # A backstop only: it counts what is reserved, thread stacks too, and not what is used.
        # RLIMIT_AS would stop Node and the JVM from starting.
        resource.RLIMIT_DATA: 2 * launch.memory_bytes + MAX_THREADS * _STACK_BYTES,
        resource.RLIMIT_STACK: _STACK_BYTES,
        resource.RLIMIT_NOFILE: _MAX_OPEN_FILES,
        resource.RLIMIT_FSIZE: SCRATCH_BYTES if has_no_mount else _MAX_FILE_BYTES,
        # At 1, unlike 0, the kernel does not pipe a dump to the host's crash reporter either.
        resource.RLIMIT_CORE: 1,
    }
    for kind, wanted in limits.items():
        _, ceiling = resource.getrlimit(kind)
        value = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
        libc.set_limit(pid, kind, value)
    # When a container's memory runs out, the kernel ends a bot or a build, and not the server.
    with contextlib.suppress(OSError):
        Path(f"/proc/{pid}/oom_score_adj").write_text("1000")
