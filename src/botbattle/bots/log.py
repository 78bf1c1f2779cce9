"""A bot's standard error, kept turn by turn within limits."""

TURN_BYTES = 16 * 1024
MATCH_BYTES = 256 * 1024
_TAIL_BYTES = 4 * 1024
_MARK_BYTES = 128


class BotLog:
    def __init__(self) -> None:
        self._head = b""
        self._size = 0
        # The end is held back for a last turn, because that is where a traceback is.
        self._room = MATCH_BYTES - _TAIL_BYTES - _MARK_BYTES
        self._said_full = False
        self.tail = b""
        """The end of the whole log, kept or not."""

    def feed(self, chunk: bytes) -> None:
        self._size += len(chunk)
        self._head += chunk[: TURN_BYTES - len(self._head)]
        self.tail = (self.tail + chunk)[-_TAIL_BYTES:]

    def end_turn(self, *, last: bool = False) -> list[str]:
        if not self._size:
            return []
        head, size = self._head, self._size
        self._head, self._size = b"", 0
        if size <= min(TURN_BYTES, self._room):
            kept = head
        elif self._room >= TURN_BYTES:
            head = head[: TURN_BYTES - _TAIL_BYTES - _MARK_BYTES]
            cut = size - len(head) - len(self.tail)
            mark = f"\n[{cut:,} bytes cut: the log keeps {TURN_BYTES // 1024} KiB a turn]\n"
            kept = head + mark.encode() + self.tail
        else:
            mark = f"[cut from here on: the log keeps {MATCH_BYTES // 1024} KiB a match]\n"
            kept = b"" if self._said_full else mark.encode()
            kept += self.tail[-size:] if last else b""
            self._room, self._said_full = 0, True
        self._room -= len(kept)
        lines = kept.decode(errors="replace").removesuffix("\n").split("\n") if kept else []
        return [line.removesuffix("\r") for line in lines]
