"""Cutting a bot's output into moves: the nth line that is not blank answers the nth board."""

MAX_LINE_BYTES = 64 * 1024


class MoveLines:
    def __init__(self) -> None:
        self._buffer = b""
        self._start = 0
        self._late = 0
        self.blank_bytes = 0
        """Blank lines since the last move. They count towards its length, so they must end."""
        self.overflowed = False

    @property
    def unfinished(self) -> str:
        """What has come since the last line break."""
        return _text(self._buffer[self._start :])

    def feed(self, chunk: bytes) -> None:
        self._buffer = self._buffer[self._start :] + chunk
        self._start = 0

    def finish(self) -> None:
        """The output has ended, so a last line needs no line break."""
        self.feed(b"\n")

    def give_up_waiting(self) -> None:
        """The answer that is due has timed out: throw it away when it comes."""
        self._late += 1

    def next_move(self) -> str | None:
        while self._start < len(self._buffer) and not self.overflowed:
            end = self._buffer.find(b"\n", self._start)
            line = self._buffer[self._start : end if end >= 0 else None]
            self.overflowed = self.blank_bytes + len(line.removesuffix(b"\r")) > MAX_LINE_BYTES
            if end < 0 or self.overflowed:
                break
            self._start = end + 1
            if not (move := _text(line)):
                self.blank_bytes += len(line) + 1
                continue
            self.blank_bytes = 0
            if not self._late:
                return move
            self._late -= 1
        return None


def _text(line: bytes) -> str:
    return line.decode(errors="replace").strip()
