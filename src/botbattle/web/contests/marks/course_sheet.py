"""The marks that leave the server: of one contest, or with a column for each round of a course."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from botbattle.match.seating import distinct_names
from botbattle.tournament.marks.final_mark import total
from botbattle.web.common.spreadsheets import Cell
from botbattle.web.contests.marks import schemes
from botbattle.web.contests.marks.gradebooks import Column, Student
from botbattle.web.contests.marks.sheet import MarkSheet
from botbattle.web.contests.models import Contest, Course
from botbattle.web.contests.roster.names import folded
from botbattle.web.games.catalog import Catalog


class Round(NamedTuple):
    contest: Contest
    out_of: float
    marks: dict[int, float]
    """By member. Once any are released these are what students see, and nothing newer."""
    is_released: bool = False
    stale: dict[int, str] = {}  # noqa: RUF012
    """By member, why."""


class CourseSheet:
    def __init__(self, games: Catalog, course: Course, contests: Sequence[Contest]) -> None:
        self.rounds = [_round(games, contest) for contest in contests]
        members = course.members.select_related("user")
        self.members = sorted(members, key=lambda each: (folded(each.user.name), each.pk))
        self.titles = distinct_names([contest.title for contest in contests])
        self.out_of = total(each.out_of for each in self.rounds)

    @property
    def exported(self) -> list[Round]:
        """For a gradebook. A round's draft marks do not go with another's released ones."""
        marked = [each for each in self.rounds if each.marks]
        return [each for each in marked if each.is_released] or marked

    def table(self) -> list[list[Cell]]:
        pairs = list(zip(self.titles, self.rounds, strict=True))
        drafts = [each for each in self.rounds if each.marks and each not in self.exported]
        marks = [_heading(title, each.out_of, each in drafts) for title, each in pairs]
        marks += [_heading("Total", self.out_of, bool(drafts))] * (len(pairs) > 1)
        rows: list[list[Cell]] = [["Student id", "Name", "Username", *marks, "Out of date"]]
        for member in self.members:
            given: list[Cell] = [each.marks.get(member.pk) for each in self.rounds]
            if len(pairs) > 1:
                earned = [each.marks[member.pk] for each in self.rounds if member.pk in each.marks]
                given.append(total(earned) if earned else None)
            stale = [
                f"{title}: {why}" for title, each in pairs if (why := each.stale.get(member.pk))
            ]
            user = member.user
            rows.append(
                [member.student_id, user.name, user.username, *given, " ".join(stale) or None]
            )
        return rows

    def for_gradebooks(self) -> tuple[list[Column], list[Student]]:
        """Without rounds or students that have no mark: an empty cell may erase a grade."""
        marked = [
            pair for pair in zip(self.titles, self.rounds, strict=True) if pair[1] in self.exported
        ]
        students = [
            Student(member, [each.marks.get(member.pk) for _, each in marked])
            for member in self.members
            if any(member.pk in each.marks for _, each in marked)
        ]
        return [Column(title, each.out_of) for title, each in marked], students


def _heading(title: str, out_of: float, is_draft: bool) -> str:
    return f"{title} ({'draft, ' * is_draft}out of {out_of:g})" if out_of else title


def _round(games: Catalog, contest: Contest) -> Round:
    if (scheme := schemes.scheme_of(contest)) is None:
        return Round(contest, 0, {})
    sheet = MarkSheet(games, contest, scheme)
    is_released = any(row.released for row in sheet.rows)
    shown = [(row, row.released if is_released else row.statement) for row in sheet.rows]
    scales = Counter(each.out_of for _, each in shown if each and each.mark is not None)
    out_of = scales.most_common(1)[0][0] if scales else 0
    marks, stale = {}, {}
    for row, statement in shown:
        why = row.stale + ["A newer mark awaits release."] * (is_released and row.awaits_release)
        if statement and statement.mark is not None:
            marks[row.enrolment.member_id] = round(statement.mark * out_of / statement.out_of, 2)
            if statement.out_of != out_of:
                why.append(f"It was released out of {statement.out_of:g}, and is scaled.")
        if why:
            stale[row.enrolment.member_id] = " ".join(why)
    return Round(contest, out_of, marks, is_released, stale)
