"""The grade sheet: a row for every enrolled student."""

import functools
from typing import NamedTuple

from django.db.models import Count, OuterRef, Subquery
from django.utils.text import get_text_list

from botbattle.tournament.settings import Format, Plan
from botbattle.web.common.spreadsheets import Cell
from botbattle.web.contests.finals.results import Place, Results
from botbattle.web.contests.marks.sources import RunSources, Source
from botbattle.web.contests.models import Contest, Enrolment, Entry, Finalist, Run, Submission
from botbattle.web.contests.roster.names import folded
from botbattle.web.contests.runs import lifecycle
from botbattle.web.games.catalog import Catalog

FINALS_SCORE = "Mean score in the finals"
_HEADINGS = ["Student id", "Name", "Username", "Entry", "Status", "Versions", "Active version"]


class Marks(NamedTuple):
    """One student's, in one group of columns."""

    cells: list[Cell]
    stale: list[str]
    remarks: list[str]


class Ranks:
    def __init__(self, games: Catalog, contest: Contest) -> None:
        run = lifecycle.ranked_run(contest)
        self.sources = RunSources(games, contest, run) if run else None
        plan = (
            self.sources.terms.played_plan
            if self.sources
            else Plan(Format.ROUND_ROBIN, contest.games, seats=contest.seats)
        )
        self._is_knockout, self._is_solo = plan.format == Format.KNOCKOUT, plan.seats == 1
        figure = FINALS_SCORE if self._is_solo else "Points"
        self.headings = ["Rank", *["Reached"] * self._is_knockout, figure]

    def of(self, enrolment: Enrolment) -> Marks:
        blank: list[Cell] = [None] * len(self.headings)
        if self.sources is None or enrolment.entry.disqualified:
            return Marks(blank, [], [])
        source = self.sources.source_for(enrolment)
        place = self._place_of(source.finalist) if source else None
        if source is None or place is None:
            missed = ["Rank: their bot was not in the finals."] if enrolment.entry.active else []
            return Marks(blank, missed, [])
        cells: list[Cell] = [place.standing.rank, *[place.stage] * self._is_knockout]
        remarks = [source.remark, self._upsets.get(source.finalist, "")]
        figure = place.standing.mean_score if self._is_solo else place.standing.points
        return Marks([*cells, _rounded(figure)], _why_stale("Rank", source), remarks)

    def _place_of(self, finalist: Finalist) -> Place | None:
        """One who left a team before it was disqualified keeps the place that it would have."""
        if finalist.is_disqualified:
            places = self._count(reinstated=finalist).places()
            return next((place for place in places if place.finalist == finalist), None)
        return self._places.get(finalist)

    def _count(self, reinstated: Finalist | None = None) -> Results:
        assert self.sources
        return Results(self.sources.run, self.sources.run.rounds, lambda _: False, reinstated)

    @functools.cached_property
    def _places(self) -> dict[Finalist, Place]:
        return {place.finalist: place for place in self._count().places()}

    @functools.cached_property
    def _upsets(self) -> dict[Finalist, str]:
        """For those whom a knockout's disqualified entries put out."""
        results = self._count()
        upsets: dict[Finalist, str] = {}
        for tie in results.tournament.pairings:
            if cheats := [name for name in tie.through if results.finalists[name].is_disqualified]:
                beaten = (results.finalists[n] for n in tie.players if n not in tie.through)
                upsets |= dict.fromkeys(beaten, f"Knocked out by {get_text_list(cheats, 'and')}.")
        return upsets


class Column(NamedTuple):
    """A figure that gradings give."""

    opponent: str | None
    """None for the mean score of a solo game."""
    gradings: list[RunSources]
    """Those that give it, newest first."""

    @property
    def heading(self) -> str:
        return f"Win rate against {self.opponent} (%)" if self.opponent else "Mean score"

    @property
    def label(self) -> str:
        return f"Against {self.opponent}" if self.opponent else self.heading

    def cell(self, finalist: Finalist) -> Cell:
        if self.opponent is None:
            return _rounded(finalist.mean_score)
        share = finalist.grades[self.opponent]
        return None if share is None else round(100 * share, 1)


class Gradings:
    """Each figure comes from the newest grading that gave it for the student."""

    def __init__(self, games: Catalog, contest: Contest) -> None:
        by_opponent: dict[str | None, Column] = {}
        for run in lifecycle.finished(contest, Run.Kind.GRADING).reverse():
            grading = RunSources(games, contest, run)
            for name in [None] if grading.terms.plan.seats == 1 else grading.terms.built_ins:
                by_opponent.setdefault(name, Column(name, [])).gradings.insert(0, grading)
        # Playing again could not bring the other kind up to date, so it waits for its seats.
        self.columns = [
            column for name, column in by_opponent.items() if (name is None) == contest.is_solo
        ] or list(by_opponent.values())
        self.headings = ["Version graded", *(column.heading for column in self.columns)]

    def of(self, enrolment: Enrolment) -> Marks:
        if enrolment.entry.disqualified:
            return Marks([None] * len(self.headings), [], [])
        cells: list[Cell] = []
        versions, stale, remarks = set(), [], []
        for column in self.columns:
            sources = (grading.source_for(enrolment) for grading in column.gradings)
            source = next(filter(None, sources), None)
            cells.append(column.cell(source.finalist) if source else None)
            if source:
                stale += _why_stale(column.label, source)
                remarks.append(source.remark)
                if source.finalist.submission:
                    versions.add(source.finalist.submission.number)
            elif enrolment.entry.active:
                stale.append(f"{column.label}: not played yet.")
        several = " and ".join(map(str, sorted(versions))) or None
        return Marks([versions.pop() if len(versions) == 1 else several, *cells], stale, remarks)


class GradeSheet:
    """What a student has no figure for is left empty."""

    def __init__(self, games: Catalog, contest: Contest) -> None:
        self.ranks, self.gradings = Ranks(games, contest), Gradings(games, contest)
        marks = [*self.ranks.headings, *self.gradings.headings]
        self.headings = [*_HEADINGS, *marks, "Out of date", "Notes"]
        self.rows: list[list[Cell]] = []
        self.stale_ranks = self.stale_gradings = 0
        """Counts of students."""
        enrolments = contest.enrolments.select_related("user", "member__user", "entry__active")
        newest = Submission.objects.filter(entry=OuterRef("entry")).order_by("-number")
        counted = enrolments.annotate(
            versions=Count("entry__submissions"), newest_state=Subquery(newest.values("state")[:1])
        )
        for enrolment in sorted(counted, key=lambda each: (folded(each.user.name), each.pk)):
            self._add(enrolment, enrolment.versions, enrolment.newest_state)

    def _add(self, enrolment: Enrolment, versions: int, newest_state: str | None) -> None:
        user, entry = enrolment.user, enrolment.entry
        rank, graded = self.ranks.of(enrolment), self.gradings.of(enrolment)
        self.stale_ranks += bool(rank.stale)
        self.stale_gradings += bool(graded.stale)
        row: list[Cell] = [enrolment.student_id, user.name, user.username, entry.name]
        row += [
            _status(entry, newest_state),
            versions,
            entry.active.number if entry.active else None,
        ]
        notes = [_joined(rank.stale + graded.stale), _joined(rank.remarks + graded.remarks)]
        self.rows.append([*row, *rank.cells, *graded.cells, *notes])


def _status(entry: Entry, newest_state: str | None) -> str:
    if entry.disqualified:
        return "Disqualified"
    state = entry.active.state if entry.active else newest_state
    return Submission.State(state).label if state else "Not submitted"


def _why_stale(mark: str, source: Source) -> list[str]:
    return [f"{mark}: {', and '.join(source.stale)}."] if source.stale else []


def _rounded(figure: float | None) -> float | None:
    return None if figure is None else round(figure, 3)


def _joined(sentences: list[str]) -> str | None:
    return " ".join(dict.fromkeys(filter(None, sentences))) or None
