"""Showing marks to students, taking them back, and overriding one."""

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from botbattle.errors import UserError
from botbattle.tournament.marks.final_mark import Overridden
from botbattle.web.accounts.models import User
from botbattle.web.common.refusals import ConflictError
from botbattle.web.contests.courses import history
from botbattle.web.contests.marks.schemes import unfinished_markings
from botbattle.web.contests.marks.sheet import MarkSheet, Row
from botbattle.web.contests.marks.statements import Statement
from botbattle.web.contests.models import Contest, Enrolment, Override, ReleasedMark
from botbattle.web.contests.roster import entries


def released_marks(contest: Contest) -> QuerySet[ReleasedMark]:
    return ReleasedMark.objects.filter(enrolment__contest=contest)


@transaction.atomic
def release(sheet: MarkSheet, by: User) -> int:
    """Each mark that differs from what its student sees. Returns how many did."""
    contest = sheet.contest
    entries.lock(contest)
    if unfinished_markings(contest).exists():
        raise ConflictError("The class is being marked just now. Release the marks after that.")
    rows = [row for row in sheet.rows if row.awaits_release]
    for row in rows:
        _show(row, row.statement)
        was = f" It was {_told(row.released)}." if row.released else ""
        _record(row.enrolment, by, f"was released as {_told(row.statement)}.{was}")
    return len(rows)


@transaction.atomic
def withdraw(contest: Contest, by: User) -> None:
    entries.lock(contest)
    for mark in released_marks(contest).select_related("enrolment__user").defer("receipt"):
        told = _told(msgspec.convert(mark.statement, Statement))
        _record(mark.enrolment, by, f"was withdrawn. It was {told}.")
    released_marks(contest).delete()


@transaction.atomic
def override(sheet: MarkSheet, enrolment: Enrolment, mark: float, reason: str, by: User) -> None:
    entries.lock(sheet.contest)
    if sheet.sources is None:
        raise ConflictError("Mark the class first.")
    if mark > sheet.out_of:
        raise UserError(f"The mark is out of {sheet.out_of:g}, so it cannot be {mark:g}.")
    row, new = sheet.row_of(enrolment), Overridden(round(mark, 2), reason, by.name)
    if row.released and row.released.out_of != sheet.out_of:
        raise ConflictError(
            f"They see a mark out of {row.released.out_of:g}, and marks are now out of "
            f"{sheet.out_of:g}. Release the changes first, or withdraw the marks."
        )
    if not Override.objects.filter(
        enrolment=enrolment, out_of=sheet.out_of, **msgspec.structs.asdict(new)
    ).exists():
        stored = msgspec.structs.asdict(new) | {"made": timezone.now(), "out_of": sheet.out_of}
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
    _record(row.enrolment, by, f"is {_told(now)}. It was {_told(earlier)}. {why}")


def _show(row: Row, statement: Statement) -> None:
    stored = {
        "statement": msgspec.to_builtins(statement),
        "receipt": row.receipt,
        "released": timezone.now(),
    }
    ReleasedMark.objects.update_or_create(enrolment=row.enrolment, defaults=stored)


def _record(enrolment: Enrolment, by: User, news: str) -> None:
    user, contest = enrolment.user, enrolment.contest
    history.record(contest, by, history.Kind.MARK, f"The mark of {user.name} {news}", [user])


def _told(statement: Statement) -> str:
    return "empty" if statement.mark is None else f"{statement.mark:g} of {statement.out_of:g}"
