"""What a course makes of the games' mark: points for a rank, late days, and an override."""

import math
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Annotated

import msgspec

from botbattle.tournament.marks.rubric import MAX_POINTS

_Time = Annotated[datetime, msgspec.Meta(tz=True)]


class Placing(msgspec.Struct, frozen=True):
    rank: Annotated[int, msgspec.Meta(ge=1)] | None
    """In the finals."""
    prizes: list[Annotated[float, msgspec.Meta(ge=0, le=MAX_POINTS)]]
    """From first place down."""

    @property
    def points(self) -> float:
        return self.prizes[self.rank - 1] if self.rank and self.rank <= len(self.prizes) else 0

    @property
    def out_of(self) -> float:
        return max(self.prizes, default=0)


class Lateness(msgspec.Struct, frozen=True):
    arrived: _Time
    due: _Time
    penalty: Annotated[float, msgspec.Meta(ge=0, le=100)]
    """The percentage of the mark that each day takes."""

    @property
    def days(self) -> int:
        return days_late(self.arrived, self.due)

    def points(self, mark: float) -> float:
        return -round(min(self.days * self.penalty, 100) / 100 * mark, 2) + 0  # Never -0.


class Overridden(msgspec.Struct, frozen=True):
    mark: float
    reason: str
    by: str


class FinalMark(msgspec.Struct, frozen=True, rename="camel", omit_defaults=True):
    mark: float
    out_of: float
    finals: Placing | None = None
    late: Lateness | None = None
    override: Overridden | None = None

    def with_rank(self, games_mark: float) -> float:
        return total([games_mark, self.finals.points if self.finals else 0])

    def redone(self, games_mark: float) -> float:
        """What `mark` should be."""
        if self.override:
            return self.override.mark
        mark = self.with_rank(games_mark)
        return total([mark, self.late.points(mark) if self.late else 0])


def days_late(arrived: datetime | None, due: datetime) -> int:
    """A day that has begun counts. What has no time of arrival is never late."""
    return max(0, math.ceil((arrived - due) / timedelta(days=1))) if arrived else 0


def total(points: Iterable[float]) -> float:
    return round(float(sum(points)), 2)
