"""Showing marks to students, taking them back, and overriding one."""

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from botbattle.errors import UserError
from botbattle.web.accounts.models import User
from botbattle.web.common.refusals import ConflictError
from botbattle.web.contests.courses import history
from botbattle.web.contests.marks.sheet import MarkSheet, Row
from botbattle.web.contests.marks.statements import Overridden, Statement
from botbattle.web.contests.models import Contest, Enrolment, Finalist, Override, ReleasedMark, Run
from botbattle.web.contests.roster import entries


def released_marks(contest: Contest) -> QuerySet[ReleasedMark]:
    return ReleasedMark.objects.filter(enrolment__contest=contest)


@transaction.atomic
def release(sheet: MarkSheet, by: User) -> int:
    """Each mark that differs from what its student sees. Returns how many did."""
    contest = sheet.contest
    entries.lock(contest)
    if contest.runs.filter(kind=Run.Kind.MARKING, state__in=Run.UNFINISHED).exists():
        raise ConflictError("The class is being marked just now. Release the marks after that.")
    rows = [row for row in sheet.rows if row.awaits_release]
    for row in rows:
        _show(row, row.statement)
        if row.released and row.released.mark != row.statement.mark:
            _record(row, by, f"is {_told(row.statement)}. It was {_told(row.released)}.")
    if rows:
        history.record(contest, by, history.Kind.MARK, f"Marks were released: {len(rows)}.")
    return len(rows)


@transaction.atomic
def withdraw(contest: Contest, by: User) -> None:
    if released_marks(contest).delete()[0]:
        history.record(contest, by, history.Kind.MARK, "The marks were withdrawn.")


@transaction.atomic
def override(sheet: MarkSheet, enrolment: Enrolment, mark: float, reason: str, by: User) -> None:
    entries.lock(sheet.contest)
    if sheet.sources is None:
        raise ConflictError("Mark the class first.")
    if mark > sheet.out_of:
        raise UserError(f"The mark is out of {sheet.out_of:g}, so it cannot be {mark:g}.")
    row, new = sheet.row_of(enrolment), Overridden(round(mark, 2), reason, by.name)
    if new != row.statement.override:
        stored = msgspec.structs.asdict(new) | {"made": timezone.now()}
        Override.objects.update_or_create(enrolment=enrolment, defaults=stored)
        _follow(row, new, by, f"The reason: {reason}")


@transaction.atomic
def end_override(sheet: MarkSheet, enrolment: Enrolment, by: User) -> None:
    entries.lock(sheet.contest)
    row = sheet.row_of(enrolment)
    if Override.objects.filter(enrolment=enrolment).delete()[0]:
        _follow(row, None, by, "The override was taken back.")


def _follow(row: Row, new: Overridden | None, by: User, why: str) -> None:
    """A student who can see marks sees this change at once, and no other that awaits release."""
    earlier = row.released or row.statement
    now = earlier.overridden(new)
    if row.released and now.mark is None:
        ReleasedMark.objects.filter(enrolment=row.enrolment).delete()
    elif row.released:
        shown = ReleasedMark.objects.filter(enrolment=row.enrolment)
        shown.update(statement=msgspec.to_builtins(now), released=timezone.now())
    elif now.mark is not None and released_marks(row.enrolment.entry.contest).exists():
        _show(row, now)
    _record(row, by, f"is {_told(now)}. It was {_told(earlier)}. {why}")


def _show(row: Row, statement: Statement) -> None:
    receipts = Finalist.objects.values_list("receipt", flat=True)
    has_games = row.finalist and not row.enrolment.entry.disqualified
    stored = {
        "statement": msgspec.to_builtins(statement),
        "receipt": receipts.get(pk=row.finalist.pk) if row.finalist and has_games else None,
        "released": timezone.now(),
    }
    ReleasedMark.objects.update_or_create(enrolment=row.enrolment, defaults=stored)


def _record(row: Row, by: User, news: str) -> None:
    user, contest = row.enrolment.user, row.enrolment.entry.contest
    history.record(contest, by, history.Kind.MARK, f"The mark of {user.name} {news}", [user])


def _told(statement: Statement) -> str:
    return "empty" if statement.mark is None else f"{statement.mark:g}"
