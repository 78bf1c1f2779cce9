"""One student's mark, line by line, as they are shown it."""

import msgspec

from botbattle.tournament.marks.final_mark import FinalMark, Lateness, Overridden, Placing, total
from botbattle.tournament.marks.receipt import PartMark
from botbattle.tournament.marks.rubric import Part
from botbattle.web.contests.models import Contest, Submission


class Line(msgspec.Struct, frozen=True):
    label: str
    how: str
    points: float
    out_of: float | None = None


class Statement(msgspec.Struct, frozen=True):
    mark: float | None
    out_of: float
    lines: list[Line] = []
    version: int | None = None
    bot: str | None = None
    """The hash of that version."""
    error: str = ""
    override: Overridden | None = None
    finals: Placing | None = None
    late: Lateness | None = None
    """Both have their lines too. These are the facts behind those, for the receipt."""

    @property
    def earned(self) -> float | None:
        """What it comes to with no override."""
        return total(line.points for line in self.lines) if self.lines else None

    @property
    def final(self) -> FinalMark | msgspec.UnsetType:
        """For its receipt, unless the games are all that there is to it."""
        if self.mark is None or not (self.finals or self.late or self.override):
            return msgspec.UNSET
        return FinalMark(self.mark, self.out_of, self.finals, self.late, self.override)

    def for_version(self, version: Submission) -> "Statement":
        return msgspec.structs.replace(self, version=version.number, bot=version.digest)

    def with_rank(self, finals: Placing) -> "Statement":
        how = f"Rank {finals.rank}." if finals.rank else "It has no rank there."
        line = Line("The finals", how, finals.points, finals.out_of)
        return msgspec.structs.replace(self, lines=[*self.lines, line], finals=finals)

    def with_lateness(self, late: Lateness, contest: Contest) -> "Statement":
        how = (
            f"{late.days} day{'s' * (late.days > 1)} after the deadline, at {late.penalty:g}% of "
            f"the mark a day. It was due on {contest.when(late.due)}, and arrived on "
            f"{contest.when(late.arrived, exactly=True)}."
        )
        line = Line("Late", how, late.points(self.earned or 0))
        return msgspec.structs.replace(self, lines=[*self.lines, line], late=late)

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


def percentage(share: float) -> str:
    return f"{round(100 * share, 2):g}%"
