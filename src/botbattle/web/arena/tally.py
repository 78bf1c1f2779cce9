"""A bot's results against one opponent, and what they show."""

import math
from typing import Literal, NamedTuple

_Z_95 = 1.959964


class Estimate(NamedTuple):
    wins: int
    draws: int
    losses: int
    distinct_games: int
    rate: float | None
    """The share of points won, with a draw as half a win. None before the first game."""
    low: float
    high: float

    @property
    def verdict(self) -> Literal["better", "worse", "undecided"]:
        return "better" if self.low > 0.5 else "worse" if self.high < 0.5 else "undecided"


class Tally:
    def __init__(self) -> None:
        self._games: list[tuple[bytes, float]] = []

    def add(self, course: bytes, points: float) -> None:
        """`course` is the same for games that went the same way."""
        self._games.append((course, points))

    def estimate(self) -> Estimate:
        """Wilson's 95% interval. A repeated game is no new evidence, so it does not narrow it."""
        games = list(self._games)
        points = [score for _, score in games]
        counts = points.count(1), points.count(0.5), points.count(0)
        distinct = len(set(games))
        if not games:
            return Estimate(*counts, 0, None, 0, 1)
        rate, spread = sum(points) / len(points), _Z_95**2 / distinct
        middle = (rate + spread / 2) / (1 + spread)
        reach = math.sqrt(spread * rate * (1 - rate) + spread**2 / 4) / (1 + spread)
        return Estimate(*counts, distinct, rate, max(0, middle - reach), min(1, middle + reach))
