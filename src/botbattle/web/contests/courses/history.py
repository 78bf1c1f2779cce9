"""Who changed what in a course."""

from collections.abc import Iterable

from django.db import transaction

from botbattle.web.accounts.models import User
from botbattle.web.contests.models import Change, Contest, Course, Entry

Kind = Change.Kind


@transaction.atomic
def record(
    where: Course | Contest, by: User | None, kind: Kind, summary: str, about: Iterable[User] = ()
) -> str:
    """`about` must hold every student whom the summary names, or whose entry it names.

    With no `by`, the school's system did it. Returns the summary.
    """
    contest = where if isinstance(where, Contest) else None
    change = Change.objects.create(
        course_id=contest.course_id if contest else where.pk,
        contest=contest,
        by=f"{by.name} ({by.username})" if by else "The school's login",
        kind=kind,
        summary=summary,
    )
    change.about.set(about)
    return summary


def record_of_entry(entry: Entry, by: User, kind: Kind, summary: str) -> str:
    return record(entry.contest, by, kind, summary, User.objects.filter(enrolments__entry=entry))


def forget(course: Course, user: User) -> None:
    """Who made each change about a student who is leaving stays, but not what it was."""
    for change in course.changes.filter(about=user):
        change.summary = "It concerned a student who has since been removed."
        change.save(update_fields=["summary"])
        change.about.remove(user)
