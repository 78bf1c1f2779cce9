"""What `compare` finds."""

from collections.abc import Sequence
from typing import Literal, get_args

import msgspec

from botbattle.execution.batches.records import MatchRecord
from botbattle.reasons import Reason

Verdict = Literal["better", "worse", "undecided", "not_better"]
VERDICTS: tuple[str, ...] = get_args(Verdict)


class Loss(msgspec.Struct, frozen=True):
    number: int
    seed: int
    seat: int
    """NEW's."""
    reason: Reason
    players: tuple[str, ...]


class Comparison(msgspec.Struct, frozen=True, rename="camel", kw_only=True):
    """From NEW's side. Only seeds with no void game count. A figure that does not apply is None."""

    new: str
    old: str
    seed: int
    games: int
    """NEW's."""
    distinct_games: int
    void_games: int
    wins: int
    """Where OLD played in NEW's place, the games in which NEW did better than OLD."""
    draws: int
    losses: int
    pentanomial: list[int] | None = None
    elo: float | None = None
    elo_low: float | None = None
    elo_high: float | None = None
    llr: float | None
    verdict: Verdict
    lost: list[Loss]
    """The first few distinct games that NEW lost."""
    summary: list[str]
    """The verdict and its grounds, in sentences."""
    matches: Sequence[MatchRecord]
    new_forfeits: int
    old_forfeits: int
    seats: int
    against: list[str] = []
    places: list[int]
    """How often NEW came first, second and so on."""
    share: float | None = None
    """Of its opponents that NEW beat."""
    share_low: float | None = None
    share_high: float | None = None
    old_share: float | None = None
    mean_score: float | None = None
    score_low: float | None = None
    score_high: float | None = None
    old_mean_score: float | None = None
    difference: float | None = None
    """NEW's share or score less OLD's, where OLD played in its place."""
    difference_low: float | None = None
    difference_high: float | None = None


class VerdictError(Exception):
    """A comparison was played to its end, and its verdict is not one that was required."""

    def __init__(self, comparison: Comparison, required: Sequence[str]) -> None:
        wanted = " or ".join(required)
        super().__init__(f"The verdict is {comparison.verdict}, and {wanted} was required.")
        self.comparison = comparison
