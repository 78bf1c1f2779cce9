"""A program in namespaces of its own, which show it only a few of the host's files."""

import contextlib
import functools
import io
import os
import shutil
import signal
import tempfile
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

import msgspec

from botbattle.filetree import MIB
from botbattle.sandbox import host_view, lifeline, syscalls, usage
from botbattle.sandbox.clock_file import ClockFile
from botbattle.sandbox.group import Group
from botbattle.sandbox.launch import CLOCK, HOME, SCRATCH, SCRATCH_BYTES, SYSTEM_PATH, Launch
from botbattle.sandbox.process import Ending
from botbattle.sandbox.scratch import ScratchUse

_NEARBY_PIDS = 8
_BUILD_SCRATCH_BYTES = 256 * MIB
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


class BubblewrapProcess(Group):
    """Three processes: bubblewrap outside, its init inside, and the program."""

    _program_pid: int | None = None
    _reported = b""

    def _start(self, handed_over: contextlib.ExitStack) -> None:
        launch = self.launch
        self._make_clock()
        self._status, status_out = self._pipe(self._cleanup, handed_over)
        os.set_blocking(self._status, False)
        spawned = handed_over.enter_context(contextlib.ExitStack())
        options_in, options_out = self._pipe(spawned, handed_over)
        rules = handed_over.enter_context(tempfile.TemporaryFile(buffering=0))  # noqa: SIM115
        rules.write(syscalls.base_filter(forks=launch.building or bool(self._for_launcher)))
        rules.seek(0)
        copies = {
            copy: handed_over.enter_context(io.FileIO(Path(launch.folders[HOME], path))).fileno()
            for copy, path in launch.scratch_copies.items()
        }
        options = _options(launch, copies, self.clock)
        options += ["--json-status-fd", str(status_out), "--seccomp", str(rules.fileno())]
        program = shutil.which("bwrap") or "bwrap"
        command = [program, "--args", str(options_in), "--", *launch.command]
        inherited = [status_out, options_in, rules.fileno(), *copies.values()]
        self._spawn(command, {}, "/", inherited)
        # Before it has its options, since --die-with-parent holds only once all is set up.
        self._cleanup.enter_context(lifeline.watched(self._child.pid))
        self._cleanup.callback(self.kill)
        spawned.close()  # So that writing fails, and does not block, if bubblewrap has died.
        with os.fdopen(options_out, "wb", closefd=False) as pipe:
            pipe.write(os.fsencode("\0".join(options) + "\0"))

    def program_pid(self) -> int | None:
        if self._program_pid is None and (init := self._report().get("child-pid")):
            # Ids are mostly handed out in order, and listing them all is slow.
            nearby = range(init + 1, init + _NEARBY_PIDS)
            self._program_pid = self._program_among(nearby, init) or self._program_among(
                map(int, filter(str.isdigit, os.listdir("/proc"))),  # noqa: PTH208
                init,
            )
            if self._program_pid and self.clock:
                self.clock.unlink()  # It is mounted now. A killed engine would leave it.
        return self._program_pid

    def scratch_use(self, pid: int) -> ScratchUse:
        return ScratchUse(files=usage.scratch_files(pid))

    def _program_among(self, pids: Iterable[int], init: int) -> int | None:
        group = self._child.pid
        for pid in pids:
            try:
                if os.getpgid(pid) == group and pid not in (group, init):
                    return pid
            except ProcessLookupError:
                continue
        return None

    def ending(self, wait_seconds: float = 0) -> Ending | None:
        outer = super().ending(wait_seconds)
        if outer is None:
            return None
        # Bubblewrap reports an exit code only for a program that it managed to start.
        status = self._report().get("exit-code", outer.status)
        started = "exit-code" in self._report() or outer.status < 0
        if 128 < status <= 128 + signal.SIGSYS:
            status = 128 - status
        return Ending(status, started, self.ran_out_of_memory())

    def _report(self) -> dict[str, int]:
        with contextlib.suppress(BlockingIOError):
            self._reported += os.read(self._status, 4096)
        lines = self._reported.split(b"\n")[:-1]
        return {key: value for line in lines for key, value in msgspec.json.decode(line).items()}


def _options(launch: Launch, copies: dict[str, int], clock: ClockFile | None) -> list[str]:
    """`copies` has an open descriptor for each of the launch's `scratch_copies`."""
    size = _BUILD_SCRATCH_BYTES if launch.building else SCRATCH_BYTES
    words = [*_ISOLATION, "--size", str(size), "--tmpfs", SCRATCH, *_DEVICES, "--proc", "/proc"]
    words += _host_view(tuple(launch.toolchain))
    for inside, host in (launch.folders | ({CLOCK: clock.path} if clock else {})).items():
        words += ["--bind" if launch.building and inside == HOME else "--ro-bind", host, inside]
    for path, descriptor in copies.items():
        words += ["--file", str(descriptor), f"{SCRATCH}/{path}"]
    for path in launch.scratch_links:
        words += ["--symlink", f"{HOME}/{path}", f"{SCRATCH}/{PurePosixPath(path).name}"]
    environment = {"PATH": SYSTEM_PATH, "HOME": SCRATCH, "TMPDIR": SCRATCH}
    for name, value in (environment | launch.environment).items():
        words += ["--setenv", name, value]
    # The root is memory with no size limit, so it must not stay writable.
    words += ["--remount-ro", "/proc", "--remount-ro", "/"]
    return [*words, "--chdir", HOME if launch.building else SCRATCH]


@functools.cache
def _host_view(toolchain: tuple[str, ...]) -> list[str]:
    words = []
    shown = host_view.outermost(Path(path) for path in (*host_view.SYSTEM, *toolchain))
    for path in shown:
        if path.is_symlink() and str(path) in host_view.SYSTEM:
            words += ["--symlink", str(path.readlink()), str(path)]
        else:
            words += ["--ro-bind", str(path), str(path)]
    for path in host_view.server_folders():
        if any(folder in path.parents for folder in shown):
            words += ["--tmpfs", str(path), "--remount-ro", str(path)]
    return words
