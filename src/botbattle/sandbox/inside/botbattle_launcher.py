"""The launcher: it forks a child for each match, which confines itself and becomes the bot.

It serves one bot, and reads no seed: the child takes its own request from the socket. It is
copied into the clean Python, and imports nothing of ours. launcher.py holds the other end.
"""

# ruff: noqa: PTH115, PTH123, PTH208 (pathlib is slow to load)

import _signal  # type: ignore[import-not-found]  # These two load far quicker than their wrappers.
import _socket
import ctypes
import marshal
import os
import stat
import struct
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LIBC = ctypes.CDLL(None, use_errno=True)
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_PATH_BENEATH = 1
_O_PATH = 0o10000000  # A Python that was built against an old C library lacks the name.
_SET_DEATH_SIGNAL, _SET_SECCOMP, _SET_NO_NEW_PRIVILEGES = 1, 22, 38
_FILTER_MODE = 2
_CAPABILITIES_3 = 0x20080522
_MAX_PLAN_BYTES = 1 << 18
_MAX_REQUEST_BYTES = 1 << 16  # A match's variables, with a bot's parameters.
_MATCHES = 200  # Each leaves a few rules in the ruleset, for a /proc entry that has gone.


def serve(descriptor: int) -> None:
    control = _socket.socket(fileno=descriptor)
    os.set_inheritable(descriptor, False)
    plan = marshal.loads(control.recv(_MAX_PLAN_BYTES))
    ruleset = _call(_LIBC.syscall, _CREATE_RULESET, struct.pack("3Q", *plan["handled"]), 24, 0)
    _allow(ruleset, plan["rules"])
    _call(_LIBC.capset, struct.pack("Ii", _CAPABILITIES_3, 0), bytes(24))
    _call(_LIBC.prctl, _SET_NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    for program in plan["filters"]:
        _install(program)
    scratch = {} if plan["building"] else dict(_survey("."))
    launcher = os.getpid()
    for matches_left in reversed(range(1 if plan["building"] else _MATCHES)):
        if (pid := os.fork()) == 0:
            _end_with(launcher)
            _confine(plan, ruleset)
            _become_program(plan, control)
            return
        # Not reaped yet, so that the id stays the child's for as long as the engine may signal it.
        ended = os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
        assert ended
        status = ended.si_status if ended.si_code == os.CLD_EXITED else -ended.si_status
        is_fresh = matches_left > 0 and _is_unchanged(scratch)
        control.send(b"ended %d %d" % (status, is_fresh))
        # One byte only: a child that died too early leaves its request here.
        if control.recv(1) != b"!" or not is_fresh:
            break
        os.waitpid(pid, 0)
    os._exit(0)


def _end_with(launcher: int) -> None:
    _call(_LIBC.prctl, _SET_DEATH_SIGNAL, _signal.SIGKILL, 0, 0, 0)
    if os.getppid() != launcher:  # It died before the kernel was asked.
        os._exit(1)


def _confine(plan: "dict[str, Any]", ruleset: int) -> None:
    _allow(ruleset, plan["own_rules"])
    _call(_LIBC.syscall, _RESTRICT_SELF, ruleset, 0)
    for descriptor in (ruleset, *plan["private_descriptors"]):
        os.close(descriptor)
    _install(os.getpid().to_bytes(4, sys.byteorder).join(plan["own_filter"]))


def _become_program(plan: "dict[str, Any]", control: _socket.socket) -> None:
    control.send(b"ready")
    request, [(_, _, pipes)], _, _ = control.recvmsg(_MAX_REQUEST_BYTES, _socket.CMSG_SPACE(12))
    for target, descriptor in enumerate(struct.unpack("3i", pipes)):
        os.dup2(descriptor, target)
        os.close(descriptor)
    os.environ.update(marshal.loads(request))
    if command := plan["command"]:
        for number in plan["default_signals"]:
            _signal.signal(number, _signal.SIG_DFL)
        try:
            os.execv(command[0], command)
        except OSError as error:
            control.send(b"failed %b" % os.fsencode(f"{command[0]}: {error.strerror}"))
            os._exit(1)
    control.close()


def _allow(ruleset: int, rules: list[tuple[str, int]]) -> None:
    for path, rights in rules:
        try:
            descriptor = os.open(path, _O_PATH)
        except OSError:
            continue  # Then the program cannot reach it either.
        rule = struct.pack("=Qi", rights, descriptor)
        _call(_LIBC.syscall, _ADD_RULE, ruleset, _PATH_BENEATH, rule, 0)
        os.close(descriptor)


def _install(program: bytes) -> None:
    code = ctypes.create_string_buffer(program, len(program))
    header = struct.pack("HP", len(program) // 8, ctypes.addressof(code))
    _call(_LIBC.prctl, _SET_SECCOMP, _FILTER_MODE, header, 0, 0)


def _survey(path: str) -> "list[tuple[str, object]]":
    mode = os.lstat(path).st_mode
    # A toolchain under the host's /tmp is mounted here. It cannot change, and is too large to hold.
    if not stat.S_ISLNK(mode) and os.statvfs(path).f_flag & os.ST_RDONLY:
        return []
    inside = os.listdir(path) if stat.S_ISDIR(mode) else []
    below = [each for name in inside for each in _survey(f"{path}/{name}")]
    return [(path, (_stamp(path), _content(path))), *below]


def _is_unchanged(survey: "dict[str, Any]") -> bool:
    """Folders come before what they hold, so nothing that a bot has made is ever opened."""
    return all(
        _stamp(path) == stamp and _content(path) == content
        for path, (stamp, content) in survey.items()
    )


def _stamp(path: str) -> tuple[int, ...]:
    found = os.lstat(path)
    return found.st_ino, found.st_mode, found.st_size, found.st_ctime_ns


def _content(path: str) -> object:
    """Times alone would miss a write through a mapping, or one in the same tick of the clock."""
    mode = os.lstat(path).st_mode
    if not stat.S_ISREG(mode):
        return sorted(os.listdir(path)) if stat.S_ISDIR(mode) else os.readlink(path)
    with open(path, "rb") as file:
        return file.read()


def _call(function: "Any", *arguments: int | bytes) -> int:
    wide = [each if isinstance(each, bytes) else ctypes.c_long(each) for each in arguments]
    result: int = function(*wide)
    if result < 0:
        raise OSError(number := ctypes.get_errno(), f"{function.__name__}: {os.strerror(number)}")
    return result
