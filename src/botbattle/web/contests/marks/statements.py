"""One student's mark, line by line, as they are shown it."""

import math
from collections.abc import Iterable
from datetime import datetime, timedelta

import msgspec

from botbattle.tournament.marks.receipt import PartMark, total
from botbattle.tournament.marks.rubric import Part


class Line(msgspec.Struct, frozen=True):
    label: str
    how: str
    points: float
    out_of: float | None = None


class Overridden(msgspec.Struct, frozen=True):
    mark: float
    reason: str
    by: str


class Statement(msgspec.Struct, frozen=True):
    mark: float | None
    out_of: float
    lines: list[Line] = []
    version: int | None = None
    bot: str | None = None
    """The hash of that version."""
    error: str = ""
    override: Overridden | None = None

    @property
    def earned(self) -> float | None:
        """What it comes to with no override."""
        return total(line.points for line in self.lines) if self.lines else None

    def overridden(self, override: Overridden | None) -> "Statement":
        mark = override.mark if override else self.earned
        return msgspec.structs.replace(self, mark=mark, override=override)


def part_line(part: Part, earned: PartMark) -> Line:
    figures = earned.figure, part.none_at, part.top
    if earned.opponent is None:
        mean, low, high = (f"{round(figure, 3):,.10g}" for figure in figures)
        label, how = "Playing alone", f"A mean score of {mean}."
    else:
        share, low, high = map(percentage, figures)
        label, how = f"Against {earned.opponent}", f"{share} of the game points."
    how += f" {low} earns nothing, and {high} earns all."
    return Line(label, how, part.points_for(earned.figure), part.points)


def rank_line(rank: int | None, points: list[float]) -> Line:
    how = f"Rank {rank}." if rank else "It has no rank there."
    earned = points[rank - 1] if rank and rank <= len(points) else 0
    return Line("The finals", how, earned, max(points))


def late_line(
    lines: Iterable[Line], arrived: datetime, due: datetime, penalty: float
) -> Line | None:
    """A day that has begun counts."""
    days = math.ceil((arrived - due) / timedelta(days=1))
    if days <= 0 or not penalty:
        return None
    share = min(days * penalty, 100) / 100
    how = f"{days} day{'s' * (days > 1)} after the deadline, at {penalty:g}% of the mark a day."
    return Line("Late", how, -round(share * total(line.points for line in lines), 2) + 0)


def percentage(share: float) -> str:
    return f"{round(100 * share, 2):g}%"
