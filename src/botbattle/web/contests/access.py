"""Finding a contest's things for one reader. What is not theirs to see does not exist."""

import functools
from collections.abc import Callable
from typing import TypeVar

from django.db.models import Q, QuerySet
from django.http import HttpRequest

from botbattle.web.accounts.access import user_of
from botbattle.web.common.refusals import NotFoundError
from botbattle.web.contests.courses import roles
from botbattle.web.contests.finals.results import Results
from botbattle.web.contests.models import Contest, Entry, Replay, Submission
from botbattle.web.contests.runs import lifecycle

Thing = TypeVar("Thing")
_Finder = Callable[[HttpRequest, int], Contest]

_NOT_YOURS = "There is nothing here, or it is not yours to see. Are you logged in?"


def is_staff(request: HttpRequest, contest: Contest) -> bool:
    return roles.role_in(user_of(request), contest.course_id) is not None


def joined_contests(request: HttpRequest) -> QuerySet[Contest]:
    """As a student, or on the staff."""
    if (user := user_of(request)) is None:
        return Contest.objects.none()
    as_student = Q(course__in=user.memberships.values("course"))
    return Contest.objects.filter(as_student | Q(course__in=roles.staffed_courses(user)))


def visible_contests(request: HttpRequest) -> QuerySet[Contest]:
    shown = Q(pk__in=joined_contests(request)) | Q(runs__published_rounds__gt=0)
    return Contest.objects.filter(shown).distinct().order_by("-deadline", "pk")


def visible_contest(request: HttpRequest, pk: int) -> Contest:
    return _found(visible_contests(request).filter(pk=pk).first())


def joined_contest(request: HttpRequest, pk: int) -> Contest:
    return _found(joined_contests(request).filter(pk=pk).first())


def own_entry(request: HttpRequest, contest: Contest) -> Entry | None:
    user = user_of(request)
    return contest.entries.filter(enrolments__user=user).first() if user else None


def contest_and_entry(
    request: HttpRequest, pk: int, otherwise: _Finder = joined_contest
) -> tuple[Contest, Entry | None]:
    """One simple query for a student, since a whole class asks at once near the deadline."""
    if user := user_of(request):
        own = Entry.objects.filter(contest__pk=pk, enrolments__user=user)
        if entry := own.select_related("contest").first():
            return entry.contest, entry
    return otherwise(request, pk), None


def readable_entries(request: HttpRequest) -> QuerySet[Entry]:
    if (user := user_of(request)) is None:
        return Entry.objects.none()
    own = Q(pk__in=user.enrolments.values("entry"))
    return Entry.objects.filter(own | Q(contest__course__in=roles.staffed_courses(user)))


def readable_entry(request: HttpRequest, pk: int) -> Entry:
    return _found(readable_entries(request).filter(pk=pk).first())


def readable_submission(request: HttpRequest, pk: int) -> Submission:
    return _found(Submission.objects.filter(pk=pk, entry__in=readable_entries(request)).first())


def readable_replay(request: HttpRequest, pk: int) -> Replay:
    readable = Replay.objects.filter(submission__entry__in=readable_entries(request))
    return _found(readable.filter(pk=pk).first())


def published_results(request: HttpRequest, pk: int) -> Results | None:
    """The same whether there are no finals or they are private, so that neither shows."""
    if (run := lifecycle.published_run(pk)) is None:
        return None
    # Looked up only if a replay is read.
    readable = functools.cache(
        lambda: set(readable_entries(request).filter(contest=pk).values_list("pk", flat=True))
    )
    return Results(run, run.published_rounds, lambda entry_id: entry_id in readable())


def required_results(request: HttpRequest, pk: int) -> Results:
    if (results := published_results(request, pk)) is None:
        raise NotFoundError("No results are published.")
    return results


def _found(thing: Thing | None) -> Thing:
    if thing is None:
        raise NotFoundError(_NOT_YOURS)
    return thing
