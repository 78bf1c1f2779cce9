"""What a supervisor and its worker say to each other: lines of JSON, each after a one-byte kind."""

import select
import socket
from collections import deque

import msgspec

from botbattle.gamekit.folder import GameFolder

# From the worker. The first four are the lines of a match's stream.
START, TURN, MESSAGE, RESULT = b"S", b"T", b"M", b"R"
PROMPT, BREAK, REPLY, USER_ERROR, READY = b"P", b"B", b"A", b"U", b"W"
# From the supervisor.
JOB, MOVE, GO_ON = b"J", b"V", b"G"


class Describe(msgspec.Struct, frozen=True, tag=True):
    game: GameFolder


class Prompt(msgspec.Struct, frozen=True):
    """The match is waiting for a person."""

    number: int
    """Quoted in the reply, so that a late move cannot answer a later prompt."""
    player: int
    board: str
    limit_ms: int


class Channel:
    def __init__(self, connection: socket.socket) -> None:
        self._socket = connection
        self._poll = select.poll()
        self._poll.register(connection, select.POLLIN)
        self._encode = msgspec.json.Encoder().encode
        self._lines: deque[bytes] = deque()
        self._partial: list[bytes] = []

    def close(self) -> None:
        self._socket.close()

    def send(self, kind: bytes, value: object) -> None:
        self._socket.sendall(b"%b%b\n" % (kind, self._encode(value)))

    def receive(self, seconds: float | None = None) -> tuple[bytes, bytes] | None:
        """A kind and its JSON, or None after a silence. EOFError if the other end is gone."""
        while not self._lines:
            if seconds is not None and not self._poll.poll(max(0, seconds) * 1000):
                return None
            try:
                chunk = self._socket.recv(1 << 16)
            except ConnectionError:
                raise EOFError from None
            if not chunk:
                raise EOFError
            *ended, rest = chunk.split(b"\n")
            if ended:
                ended[0] = b"".join([*self._partial, ended[0]])
                self._partial.clear()
                self._lines.extend(ended)
            self._partial.append(rest)
        line = self._lines.popleft()
        return line[:1], line[1:]
