"""How a match ended."""

from typing import Literal

import msgspec

Outcome = Literal["win", "draw", "unknown", "void"]


class MatchResult(msgspec.Struct, tag_field="messageType", tag="matchResult", frozen=True):
    outcome: Outcome
    winner: int | None
    reason: str
    """`rules`, `turn_limit`, a forfeit's cause, `game_error` or `aborted`."""
    detail: str
    turns: int
    scores: tuple[float, float] | None = None


def void(reason: Literal["game_error", "aborted"], detail: str, turns: int) -> MatchResult:
    """The result of a match that is nobody's loss."""
    return MatchResult("void", None, reason, detail, turns)


def game_error(problem: object, turns: int) -> MatchResult:
    return void("game_error", f"The game's own code is at fault, not a player. {problem}", turns)
