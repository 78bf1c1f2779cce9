"""How a match ended."""

import enum

import msgspec

from botbattle.gamekit.seats import ranks_by as ranks_by
from botbattle.reasons import Reason


class Outcome(enum.StrEnum):
    WIN = "win"
    DRAW = "draw"
    SCORE = "score"
    """A game for one."""
    UNKNOWN = "unknown"
    """A Java game ended, and names no winner."""
    VOID = "void"
    """The game or this machine failed, so it is nobody's loss."""

    def __repr__(self) -> str:
        return repr(self.value)


class MatchResult(msgspec.Struct, tag_field="messageType", tag="matchResult", frozen=True):
    outcome: Outcome
    winner: int | None
    reason: Reason
    detail: str
    turns: int
    scores: tuple[int | float, ...] | None = None
    ranks: tuple[int, ...] | msgspec.UnsetType | None = msgspec.UNSET
    """Only format 2 writes them."""

    @property
    def ranking(self) -> tuple[int, ...] | None:
        """The ranks by seat, in either format. None if the match has no places to give."""
        if self.ranks is msgspec.UNSET and self.outcome in (Outcome.WIN, Outcome.DRAW):
            return tuple(1 if self.winner in (seat, None) else 2 for seat in (1, 2))
        return self.ranks or None


class PlayerOut(msgspec.Struct, tag_field="messageType", tag="playerOut", frozen=True):
    """A forfeit."""

    player: int
    reason: Reason
    detail: str


def aborted(detail: str, turns: int) -> MatchResult:
    return MatchResult(Outcome.VOID, None, Reason.ABORTED, detail, turns)


def host_error(problem: object, turns: int) -> MatchResult:
    return aborted(f"{problem} That is nobody's loss.", turns)


def game_error(problem: object, turns: int) -> MatchResult:
    detail = f"The game's own code is at fault, not a player. {problem}"
    return MatchResult(Outcome.VOID, None, Reason.GAME_ERROR, detail, turns)
