"""A match that is being played, here or on a server, as the one who follows it sees it."""

from collections.abc import Generator
from typing import Protocol

import msgspec

from botbattle.bots.framing import MAX_LINE_BYTES
from botbattle.errors import UserError
from botbattle.gamekit.result import MatchResult


class Prompt(msgspec.Struct, frozen=True):
    """The match is waiting for a person."""

    number: int
    """Quoted in the reply, so that a late move cannot answer a later prompt."""
    player: int
    board: str
    limit_ms: int
    legal: list[str] | None = None
    """The moves to choose from, if the game lists them."""


class PlayingMatch(Protocol):
    result: MatchResult | None

    def raw_events(self) -> Generator[bytes | Prompt, None, None]:
        """The stream's lines, and a Prompt whenever a person must move."""

    def send_move(self, prompt: Prompt, move: str) -> None: ...

    def stop(self, reason: str) -> None:
        """End it as `aborted`. Safe in a signal handler."""


def checked_move(move: str) -> str:
    """A person's."""
    encoded = move.encode(errors="replace")
    if len(encoded) > MAX_LINE_BYTES:
        raise UserError(f"A move can be at most {MAX_LINE_BYTES // 1024} KiB long.")
    if b"\n" in encoded.strip():
        raise UserError("A move must be one line.")
    return encoded.decode()
