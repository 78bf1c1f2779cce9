"""What a supervisor and its worker say to each other: lines of JSON, each after a one-byte kind.

Waking the supervisor costs more than a quick turn does. So the worker writes each line to a pipe
at once, where it survives a crash, and the supervisor empties that pipe a batch at a time. The
socket that carries the supervisor's lines also carries a wake-up byte, which cuts a batch short.
"""

import contextlib
import enum
import os
import select
import socket
from collections import deque

import msgspec

from botbattle.gamekit.folder import GameFolder
from botbattle.gamekit.options import OptionValue
from botbattle.gamekit.result import MatchResult


class Kind(bytes, enum.Enum):
    # From the worker. The first three are lines of a match's stream, and are relayed undecoded.
    START = b"S"
    TURN = b"T"
    MESSAGE = b"M"
    ENDING = b"E"
    PROMPT = b"P"
    BREAK = b"B"
    REPLY = b"A"
    USER_ERROR = b"U"
    READY = b"W"
    # From the supervisor.
    JOB = b"J"
    MOVE = b"V"
    GO_ON = b"G"


Received = tuple[Kind, bytes]
"""A line's kind, and its JSON."""

_KINDS = {kind.value: kind for kind in Kind}
_GATHER_MS = 10
"""The longest that a line waits for others to join it."""
_PIPE_BYTES = 64 * 1024
_CAN_WAIT = (Kind.START, Kind.TURN, Kind.MESSAGE)
_encode = msgspec.json.Encoder().encode


class Describe(msgspec.Struct, frozen=True, tag=True):
    game: GameFolder
    options: dict[str, OptionValue]


class CountSeats(msgspec.Struct, frozen=True, tag=True):
    """Unlike `Describe`, it works for a game that fails as it starts."""

    game: GameFolder


class Ending(msgspec.Struct, frozen=True):
    result: MatchResult
    bot_was_killed: bool = False


class SupervisorEnd:
    def __init__(self, connection: socket.socket, pipe: int) -> None:
        self._socket = connection
        self._pipe = pipe
        self._lines = _Lines()
        self._wake_ups = _watching(connection.fileno())
        self._output = _watching(pipe)
        self._gathering = False

    def send(self, kind: Kind, value: object) -> None:
        with contextlib.suppress(ConnectionError):  # If the worker has gone, `receive` says so.
            self._socket.sendall(b"%b%b\n" % (kind, _encode(value)))

    def receive(self, seconds: float) -> Received | None:
        """None after a silence. EOFError if the worker is gone."""
        while not self._lines.whole:
            if self._wake_ups.poll(min(_GATHER_MS, seconds * 1000) if self._gathering else 0):
                with contextlib.suppress(ConnectionError):  # The pipe may still hold lines.
                    self._socket.recv(4096)
            self._gathering = False
            if not self._output.poll(seconds * 1000):
                return None
            self._lines.feed(os.read(self._pipe, _PIPE_BYTES))
            self._gathering = True
        return self._lines.whole.popleft()


class WorkerEnd:
    def __init__(self, connection: socket.socket, pipe: int) -> None:
        self._socket = connection
        self._pipe = pipe
        self._lines = _Lines()
        self._input = _watching(connection.fileno())
        os.set_blocking(pipe, False)
        self._room = _watching(pipe, select.POLLOUT)

    def send(self, kind: Kind, value: object) -> None:
        self.send_json(kind, _encode(value))

    def send_json(self, kind: Kind, json: bytes) -> None:
        line = b"%b%b\n" % (kind, json)
        while line:
            try:
                line = line[os.write(self._pipe, line) :]
            except BlockingIOError:
                self._wake_supervisor()
                self._room.poll()
        if kind not in _CAN_WAIT:
            self._wake_supervisor()

    def receive(self, seconds: float | None = None) -> Received | None:
        """None after a silence. EOFError if the supervisor is gone."""
        while not self._lines.whole:
            if seconds is not None and not self._input.poll(seconds * 1000):
                return None
            self._lines.feed(self._socket.recv(_PIPE_BYTES))
        return self._lines.whole.popleft()

    def _wake_supervisor(self) -> None:
        self._socket.send(b"!")


class _Lines:
    def __init__(self) -> None:
        self.whole: deque[Received] = deque()
        self._partial: list[bytes] = []

    def feed(self, chunk: bytes) -> None:
        if not chunk:
            raise EOFError
        *ended, rest = chunk.split(b"\n")
        if ended:
            ended[0] = b"".join([*self._partial, ended[0]])
            self._partial.clear()
            self.whole.extend([(_KINDS[line[:1]], line[1:]) for line in ended])
        self._partial.append(rest)


def _watching(descriptor: int, event: int = select.POLLIN) -> "select.poll":
    poll = select.poll()
    poll.register(descriptor, event)
    return poll
