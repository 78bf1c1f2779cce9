"""A sandbox that is set up once for one bot, and kept warm between its matches.

Inside it runs inside/botbattle_launcher.py, which answers with `ready`, `failed` and `ended`.
"""

import contextlib
import marshal
import select
import signal
import socket
import struct
from pathlib import Path

from msgspec.structs import replace

from botbattle.errors import HostError
from botbattle.filetree import as_text
from botbattle.sandbox import interpreter, landlock, syscalls
from botbattle.sandbox.bubblewrap import BubblewrapProcess
from botbattle.sandbox.group import Group
from botbattle.sandbox.launch import Launch
from botbattle.sandbox.plain import PlainProcess
from botbattle.sandbox.process import Ending

_MAX_IDLE = 8
_idle: list["Launcher"] = []
"""Only a worker has any, and it has one thread."""


class Launcher:
    pid: int | None = None
    """Of its present child."""
    ending: Ending | None = None
    problem: str | None = None
    _is_fresh = False

    def __init__(self, launch: Launch) -> None:
        self.launch = launch
        self.inodes = _inodes(launch)
        self._cleanup = contextlib.ExitStack()
        try:
            self._start()
        except BaseException:
            self.close()
            raise

    def ask_for_program(self, variables: dict[str, str], pipes: list[int]) -> None:
        with contextlib.suppress(ConnectionError):  # `listen` finds out why.
            socket.send_fds(self._control, [marshal.dumps(variables)], pipes)

    def listen(self, wait_seconds: float = 0) -> None:
        """Bring `pid` and `ending` up to date. Waits only for the ending."""
        while not (self.ending or self.problem) and self._news.poll(wait_seconds * 1000):
            try:
                said, credentials, _, _ = self._control.recvmsg(4096, socket.CMSG_SPACE(12))
            except ConnectionError:
                said = b""
            word, _, rest = said.partition(b" ")
            if word == b"ready":
                self._note_ready(struct.unpack("3i", credentials[0][2])[0])
            elif word == b"ended" and self.pid:
                status, is_fresh = map(int, rest.split())
                self.ending = Ending(status, out_of_memory=self.host.ran_out_of_memory())
                self._is_fresh = bool(is_fresh) and not self.ending.out_of_memory
            else:
                complaint = rest if word == b"failed" else self.host.stderr.read(4096)
                self.problem = as_text(complaint or b"Its launcher was lost.").strip()

    def release(self) -> None:
        """Once its program has ended, or if it is to be ended with it."""
        if not (self.ending and self._is_fresh):
            self.close()
            return
        self.pid = self.ending = None
        with contextlib.suppress(ConnectionError):
            self._control.send(b"!")
        _idle.append(self)
        if len(_idle) > _MAX_IDLE:
            _idle.pop(0).close()

    def close(self) -> None:
        self._cleanup.close()

    def _note_ready(self, pid: int) -> None:
        self.pid = pid  # The kernel gives it as it is outside the namespaces.
        if self.launch.walls.namespaces and self.host.clock:
            self.host.clock.unlink()

    def _start(self) -> None:
        launch = self.launch
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._cleanup.enter_context(self._control)
        self._control.setsockopt(socket.SOL_SOCKET, socket.SO_PASSCRED, True)
        self._news = select.poll()
        self._news.register(self._control, select.POLLIN)
        with theirs:
            kind = BubblewrapProcess if launch.walls.namespaces else PlainProcess
            self.host: Group = kind(_of_launcher(launch, theirs.fileno()), theirs.fileno())
        self._cleanup.enter_context(self.host)
        with contextlib.suppress(ConnectionError):
            self._control.send(marshal.dumps(_plan(launch, self.host)))


def launcher_for(launch: Launch) -> Launcher:
    launch = replace(launch, match_variables={}, clock_ms=0)
    for kept in [] if launch.building else [each for each in _idle if each.launch == launch]:
        _idle.remove(kept)
        kept.listen()
        if not (kept.ending or kept.problem) and kept.inodes == _inodes(launch):
            return kept
        kept.close()
    try:
        return Launcher(launch)
    except OSError as error:
        raise HostError(f"This machine could not start a process: {error}") from error


def has_idle() -> bool:
    return bool(_idle)


def close_idle() -> None:
    while _idle:
        _idle.pop().close()


def _inodes(launch: Launch) -> list[int] | None:
    """A sandbox holds on to its folders, so one that was removed and made again is not in it."""
    try:
        return [Path(folder).stat().st_ino for folder in launch.folders.values()]
    except OSError:
        return None


def _is_python(launch: Launch) -> bool:
    """Then the launcher is the bot's own interpreter, which goes on to run it in each child."""
    return launch.command[0] == interpreter.PYTHON


def _of_launcher(launch: Launch, control: int) -> Launch:
    environment = launch.environment | {"BOTBATTLE_LAUNCHER": str(control)}
    if not launch.walls.namespaces:
        environment["OPENSSL_CONF"] = "/dev/null"  # Node stops at a file that it may not read.
    if _is_python(launch):
        return replace(launch, environment=environment)
    python = interpreter.executable()
    libraries = [str(python.parent.parent / name) for name in ("lib", "lib64")]
    return replace(
        launch,
        command=[interpreter.PYTHON, "-I", "-B", "-c", ""],
        folders=launch.folders | {interpreter.ENVIRONMENT: str(interpreter.clean_environment())},
        toolchain=[*launch.toolchain, str(python), *libraries],
        environment=environment,
    )


def _plan(launch: Launch, host: Group) -> dict[str, object]:
    plan: dict[str, object] = {
        "building": launch.building,
        "command": None if _is_python(launch) else launch.command,
        # Python ignores these. A bot's write past its limit is to fail, as on a full disk.
        "default_signals": [int(signal.SIGPIPE), *[int(signal.SIGXFSZ)] * launch.building],
        "handled": landlock.handled(launch.walls.landlock),
        "own_filter": syscalls.own_filter(forks=launch.building),
    }
    if not isinstance(host, PlainProcess):
        return plan | {
            "rules": landlock.in_namespaces(launch),
            "own_rules": [],
            "filters": [syscalls.neighbour_filter()],
            "private_descriptors": [],
        }
    return plan | {
        "command": None if _is_python(launch) else [*map(host.on_host, launch.command)],
        "rules": landlock.on_the_host(
            launch, host.scratch, host.clock.path if host.clock else None
        ),
        "own_rules": landlock.own_process(),
        "filters": [
            syscalls.base_filter(forks=True),
            syscalls.neighbour_filter(),
            syscalls.host_filter(),
        ],
        "private_descriptors": [host.lifeline],
    }
