"""Every student's mark as it stands, beside the one that was released to them."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from django.db.models import Exists, OuterRef, QuerySet
from django.template.defaultfilters import pluralize

from botbattle.tournament.marks.final_mark import Lateness, Overridden, Placing, days_late, total
from botbattle.tournament.marks.receipt import Mark, opponent_warnings
from botbattle.tournament.marks.rubric import Part
from botbattle.web.contests.marks import statements
from botbattle.web.contests.marks.grades import Ranks
from botbattle.web.contests.marks.sources import RunSources, Source
from botbattle.web.contests.marks.statements import Line, Statement
from botbattle.web.contests.models import (
    Contest,
    Enrolment,
    Entry,
    Finalist,
    Override,
    ReleasedMark,
    Run,
    Scheme,
    Submission,
)
from botbattle.web.contests.roster.names import folded
from botbattle.web.contests.runs import lifecycle
from botbattle.web.games.catalog import Catalog

_Earned = tuple[Statement, list[str]]
"""With no override, and with why it is stale."""


class Row(NamedTuple):
    enrolment: Enrolment
    statement: Statement
    finalist: Finalist | None
    """What earned it."""
    stale: list[str]
    """Why marking again, or playing the finals again, could change it."""
    remark: str
    released: Statement | None

    @property
    def receipt(self) -> object:
        """As it is stored. A disqualified entry's mark rests on no games."""
        if self.finalist is None or self.enrolment.entry.disqualified:
            return None
        return Finalist.objects.values_list("receipt", flat=True).get(pk=self.finalist.pk)

    @property
    def awaits_release(self) -> bool:
        """A mark that has gone, through a fault of ours, leaves the released one standing."""
        return self.statement.mark is not None and self.statement != self.released


class MarkSheet:
    def __init__(
        self, games: Catalog, contest: Contest, scheme: Scheme, draft: Sequence[Part] | None = None
    ) -> None:
        """With the `draft` parts of a preview, each opponent's figure is from the last marking."""
        self._games, self.contest, self._scheme = games, contest, scheme
        run = lifecycle.finished(contest, Run.Kind.MARKING).first()
        self.sources = RunSources(games, contest, run) if run else None
        terms = self.sources.terms.marking if self.sources else None
        self.played = terms.rubric if terms else None
        marked = self.played.parts if self.played else []
        places = {part.bot: place for place, part in enumerate(marked)}
        self.unplayed = [part for part in draft or () if part.bot not in places]
        self._parts = [(places[p.bot], p) for p in draft or marked if p.bot in places]
        parts_total = sum(part.points for _, part in self._parts)
        self.out_of = total([parts_total, max(scheme.rank_points, default=0)])

    @functools.cached_property
    def rows(self) -> list[Row]:
        rows = self._rows_of(self.contest.enrolments.all())
        return sorted(rows, key=lambda row: (folded(row.enrolment.user.name), row.enrolment.pk))

    @property
    def warnings(self) -> list[str]:
        played = {row.finalist for row in self.rows if row.finalist}
        return opponent_warnings(msgspec.convert(each.grades, Mark) for each in played)

    @property
    def before_release(self) -> list[str]:
        """What a teacher should know before students see their marks."""
        stale = sum(bool(row.stale) for row in self.rows)
        told = [f"{stale} mark{pluralize(stale, ' is,s are')} out of date."] * bool(stale)
        if still_open := sum(row.enrolment.entry.is_open for row in self.rows):
            told.append(f"{still_open} student{pluralize(still_open)} can still submit.")
        finals = self._scheme.rank_points and self._ranks.sources
        if finals and finals.run.published_rounds < finals.run.rounds:
            told.append("Each will see their rank in finals that are not wholly published.")
        return told

    def row_of(self, enrolment: Enrolment) -> Row:
        return self._rows_of(self.contest.enrolments.filter(pk=enrolment.pk))[0]

    def _rows_of(self, enrolments: QuerySet[Enrolment]) -> list[Row]:
        overrides = {each.pk: each for each in Override.objects.filter(enrolment__in=enrolments)}
        released = released_statements(enrolments)
        submitted = Exists(Submission.objects.filter(entry=OuterRef("entry")))
        whole = enrolments.select_related("user", "member__user", "entry__active")
        rows = []
        for enrolment in whole.annotate(has_submitted=submitted):
            enrolment.contest = enrolment.entry.contest = self.contest
            source = self.sources.source_for(enrolment) if self.sources else None
            statement, stale = self._earned(enrolment, source, enrolment.has_submitted)
            set_to, shown = overrides.get(enrolment.pk), released.get(enrolment.pk)
            override = Overridden(set_to.mark, set_to.reason, set_to.by) if set_to else None
            statement = statement.overridden(override)
            if source and (version := source.finalist.submission):
                statement = statement.for_version(version)
            if set_to and set_to.out_of != self.out_of:
                stale.append(f"It was overridden when marks were out of {set_to.out_of:g}.")
            if shown and statement.mark is None and not stale:
                stale.append("Since it was released, they have been given more time.")
            finalist, remark = (source.finalist, source.remark) if source else (None, "")
            rows.append(Row(enrolment, statement, finalist, stale, remark, shown))
        return rows

    def _earned(self, enrolment: Enrolment, source: Source | None, has_submitted: bool) -> _Earned:
        if self.sources is None:
            return self._statement(), []
        if enrolment.entry.disqualified:
            return self._statement(Line("Disqualified", "The entry earns nothing.", 0)), []
        if source is None:
            return self._with_no_bot(enrolment.entry, has_submitted)
        statement, stale = self._for_the_bot(enrolment, source.finalist)
        if not has_submitted:
            stale.insert(
                0, "They have left the team whose bot this was. Marking again gives them 0."
            )
        if source.stale:
            stale.insert(0, f"Since it was marked, {' and '.join(source.stale)}.")
        return statement, stale

    def _with_no_bot(self, entry: Entry, has_submitted: bool) -> _Earned:
        if has_submitted:
            return self._statement(), ["Their bot has not been marked yet."]
        if entry.is_open:
            return self._statement(error="Nothing is submitted, and there is still time."), []
        return self._statement(Line("No bot", "Nothing was submitted.", 0)), []

    def _for_the_bot(self, enrolment: Enrolment, played: Finalist) -> _Earned:
        mark = msgspec.convert(played.grades, Mark)
        error = mark.error or ""
        if mark.mark is None:
            return self._statement(error=error), ["A fault of the server or the game left no mark."]
        if not mark.parts:
            return self._statement(Line("No working bot", "It does not build.", 0), error=error), []
        lines = (statements.part_line(part, mark.parts[place]) for place, part in self._parts)
        statement, stale = self._statement(*lines), list[str]()
        if prizes := self._scheme.rank_points:
            rank, stale = self._rank_of(enrolment)
            statement = statement.with_rank(Placing(rank, prizes))
        if late := self._lateness(enrolment, played):
            statement = statement.with_lateness(late, self.contest)
        return statement, stale

    def _statement(self, *lines: Line, error: str = "") -> Statement:
        return Statement(None, self.out_of, list(lines), error=error)

    def _lateness(self, enrolment: Enrolment, played: Finalist) -> Lateness | None:
        extension = played.submission.entry.extension if played.submission else played.extension
        due = max(filter(None, [enrolment.entry.deadline, extension]))
        penalty = self._scheme.late_penalty
        is_late = penalty and days_late(played.arrived, due)
        return Lateness(played.arrived, due, penalty) if played.arrived and is_late else None

    def _rank_of(self, enrolment: Enrolment) -> tuple[int | None, list[str]]:
        if self._ranks.sources is None:
            return None, ["The finals, which earn points, have not been played."]
        place = self._ranks.of(enrolment)
        return place.cells[0] if isinstance(place.cells[0], int) else None, place.stale

    @functools.cached_property
    def _ranks(self) -> Ranks:
        return Ranks(self._games, self.contest)


def released_statements(enrolments: QuerySet[Enrolment]) -> dict[int, Statement]:
    """By enrolment."""
    stored = ReleasedMark.objects.filter(enrolment__in=enrolments).values_list("pk", "statement")
    return {pk: msgspec.convert(statement, Statement) for pk, statement in stored}
