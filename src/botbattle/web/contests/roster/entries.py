"""A contest's entries: making one for a student, and their display names."""

import itertools
import re
from collections.abc import Iterable

from anyascii import anyascii
from django.db import transaction

from botbattle.errors import UserError
from botbattle.web.accounts.models import User
from botbattle.web.common.refusals import ConflictError
from botbattle.web.contests.courses import roles
from botbattle.web.contests.models import Contest, Course, Enrolment, Entry, Member
from botbattle.web.contests.roster.names import MAX_NAME_LENGTH, short_name

MAX_STUDENTS = 1000
# Matched against a name's letters alone, in Latin, so that no other spelling gets past.
_OUR_LABELS = re.compile("builtin$|disqualified|formerentry|deletedaccount")


@transaction.atomic
def admit(course: Course, user: User, display_name: str = "") -> Member:
    """With an entry of their own in each round, unless they are in the class already."""
    lock_course(course.pk)
    if member := course.members.filter(user=user).first():
        return member
    if roles.staff_accounts(course).filter(pk=user.pk).exists():
        raise UserError(f"{user.name} is on the staff, who do not enter contests.")
    if course.members.count() >= MAX_STUDENTS:
        raise UserError(f"A contest holds at most {MAX_STUDENTS:,} students.")
    member = course.members.create(user=user)
    wanted = display_name if display_name and not name_problem(display_name) else None
    for contest in course.contests.all():
        entry = contest.entries.create(name=free_name(contest, wanted or short_name(user.name)))
        contest.enrolments.create(member=member, user=user, entry=entry)
    return member


def enrol(contest: Contest, user: User, display_name: str = "") -> Enrolment:
    return admit(contest.course, user, display_name).enrolments.get(contest=contest)


@transaction.atomic
def rename(entry: Entry, name: str) -> None:
    """In the results too, wherever it played under its last name."""
    lock(entry.contest)
    if problem := name_problem(name):
        raise UserError(problem)
    if name.casefold() in _names_in(entry.contest, [entry]):
        raise ConflictError(f"Another entry is already called {name}.")
    entry.finalists.filter(name=entry.name).update(name=name)
    Entry.objects.filter(pk=entry.pk).update(name=name)


def name_problem(name: str) -> str:
    if _OUR_LABELS.search(re.sub("[^a-z]", "", anyascii(name).lower())):
        return (
            f"{name} could be taken for one of the site's own labels, such as "
            '"built-in" or "disqualified". Choose another name.'
        )
    return ""


def free_name(contest: Contest, wanted: str, replacing: Iterable[Entry] = ()) -> str:
    """Numbered if it is taken. In place of none, or one that is not allowed, it is Team 1."""
    wanted, taken = wanted[:MAX_NAME_LENGTH], _names_in(contest, replacing)
    choices: Iterable[str] = (f"Team {number}" for number in itertools.count(1))
    if wanted and not name_problem(wanted):
        choices = itertools.chain([wanted], (f"{wanted} {n}" for n in itertools.count(2)))
    return next(name for name in choices if name.casefold() not in taken)


def lock(contest: Contest) -> None:
    """All its course's rounds, since a change of the class or its teams reaches several."""
    lock_course(contest.course_id)


def lock_course(course_id: int) -> None:
    Course.objects.select_for_update(no_key=True).get(pk=course_id)


def _names_in(contest: Contest, but: Iterable[Entry]) -> set[str]:
    others = contest.entries.exclude(pk__in=[entry.pk for entry in but])
    return {name.casefold() for name in others.values_list("name", flat=True)}
