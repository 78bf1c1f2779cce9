"""Sending released marks to platforms' gradebooks.

Nothing is queued. What is still to send is whatever differs between a released mark and the last
score that its column was sent, so a restart, a correction or a withdrawal needs no step of its own.
"""

import time
from datetime import timedelta
from typing import TYPE_CHECKING, Any, NamedTuple

from django.db import transaction
from django.db.models import Exists, F, FloatField, OuterRef, Q, QuerySet
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.utils import timezone

from botbattle.errors import HostError, UserError
from botbattle.web.contests.models import ReleasedMark
from botbattle.web.logins.models import Kind, Link, Retried, Score

if TYPE_CHECKING:
    from botbattle.web.logins.lti.library import Gradebook

_AT_A_TIME = 50
"""Then the next link has its turn."""
_IDLE_SHARE = 0.02
"""Of a core, the most that looking and finding nothing may take."""
_FIRST_WAIT = timedelta(seconds=10)
_LONGEST_WAIT = timedelta(hours=1)
_SOUND = {"failures": 0, "problem": "", "next_try": None}


class Progress(NamedTuple):
    """Of one link. The lists hold students' names."""

    sent: int
    waiting: int
    refused: list[tuple[str, Score]]
    never_came: list[str]
    """The platform knows a student only by the id in their launch."""
    withdrawn: int


class MarkSender:
    """A task for the contests' worker. The more links there are, the less often it looks."""

    def __init__(self) -> None:
        self._rests_until = 0.0

    def take_turn(self) -> bool:
        if time.monotonic() < self._rests_until:
            return False
        began = time.thread_time()
        if send_marks():
            return True
        self._rests_until = time.monotonic() + (time.thread_time() - began) / _IDLE_SHARE
        return False


def send_marks() -> bool:
    """Returns whether any were due."""
    links = [link for link in _sending() if _due(link).exists()]
    for link in links:
        try:
            _send_some(link)
        except HostError as error:
            Link.objects.filter(pk=link.pk).update(**_failed(link, error))
    return bool(links)


@transaction.atomic
def try_now(link: Link) -> None:
    """Also looks for our own column again, which someone may have deleted there."""
    Link.objects.filter(pk=link.pk).update(**_SOUND, own_column_url="")
    link.scores.update(next_try=None)


@transaction.atomic
def send_all_again(link: Link) -> None:
    link.scores.all().delete()
    try_now(link)


def progress_of(link: Link) -> Progress:
    scores = {score.member_id: score for score in link.scores.all()}
    sent, waiting, refused, came = 0, 0, [], set()
    for mark in _marks(link):
        came.add(mark["pk"])
        score = scores.pop(mark["member"], None)
        if score is None or (score.points, score.out_of) != (mark["points"], mark["out_of"]):
            waiting += 1
        elif not score.failures:
            sent += 1
        elif link.problem == score.problem:  # It was only the first in line.
            waiting += 1
        else:
            refused.append((mark["name"], score))
    names = _released(link).values_list("pk", "enrolment__user__name")
    never_came = sorted(name for pk, name in names if pk not in came)
    withdrawn = sum(not score.failures for score in scores.values())
    return Progress(sent, waiting, sorted(refused, key=lambda r: r[0]), never_came, withdrawn)


def _sending() -> QuerySet[Link]:
    on = Link.objects.filter(sends_marks=True, contest__isnull=False, course__platform__is_on=True)
    with_a_column = on.exclude(column_url="", columns_url="")
    return with_a_column.exclude(next_try__gt=timezone.now()).select_related("course__platform")


def _released(link: Link) -> QuerySet[ReleasedMark]:
    return ReleasedMark.objects.filter(enrolment__contest__links=link)


def _marks(link: Link) -> QuerySet[ReleasedMark, Any]:
    """The released marks of those who have launched from the link's course."""
    identity = "enrolment__user__identities"
    theirs = _released(link).filter(**{f"{identity}__memberships__course": link.course_id})
    return theirs.values(
        "pk",
        name=F("enrolment__user__name"),
        member=F(f"{identity}__memberships"),
        subject=F(f"{identity}__subject"),
        points=Cast(KT("statement__mark"), FloatField()),
        out_of=Cast(KT("statement__out_of"), FloatField()),
    )


def _due(link: Link) -> QuerySet[ReleasedMark, Any]:
    """Those that failed come last, so that one cannot hold up the rest."""
    same = link.scores.filter(**{name: OuterRef(name) for name in ("member", "points", "out_of")})
    settled = same.filter(Q(failures=0) | Q(next_try__gt=timezone.now()))
    failures = same.values("failures")
    return (
        _marks(link)
        .filter(~Exists(settled))
        .alias(failures=failures)
        .order_by(F("failures").asc(nulls_first=True), "pk")
    )


def _send_some(link: Link) -> None:
    Kind.LTI.require_extra()
    from botbattle.web.logins.lti.library import Gradebook

    gradebook = Gradebook(link)
    for _ in range(_AT_A_TIME):
        # Asked each time, so that stopping or withdrawing takes effect at once.
        if not (now := _sending().filter(pk=link.pk).first()) or not (mark := _due(now).first()):
            return
        _send(gradebook, now, mark)
        if link.failures:
            link.failures = 0
            Link.objects.filter(pk=link.pk).update(**_SOUND)


def _send(gradebook: "Gradebook", link: Link, mark: dict[str, Any]) -> None:
    column = link.column_url or link.own_column_url or _make_column(gradebook, link, mark["out_of"])
    values = {"points": mark["points"], "out_of": mark["out_of"]}
    earlier = link.scores.filter(member=mark["member"], **values).first() or Score()
    try:
        gradebook.put(column, mark["subject"], **values)
    except (UserError, HostError) as error:
        _record(link, mark, values | _failed(earlier, error))
        if isinstance(error, HostError):
            raise
    else:
        _record(link, mark, values | _SOUND)


def _make_column(gradebook: "Gradebook", link: Link, out_of: float) -> str:
    try:
        column = gradebook.make_column(link.title, out_of)
    except UserError as error:
        raise HostError(f"No column could be made. {error}") from None
    Link.objects.filter(pk=link.pk).update(own_column_url=column)
    return column


@transaction.atomic
def _record(link: Link, mark: dict[str, Any], outcome: dict[str, Any]) -> None:
    member = link.course.members.filter(pk=mark["member"], identity__user__enrolments=mark["pk"])
    if member.exists():  # They can be removed while the platform answers.
        stored = outcome | {"enrolment_id": mark["pk"]}
        link.scores.update_or_create(member_id=mark["member"], defaults=stored)


def _failed(what: Retried, error: Exception) -> dict[str, Any]:
    wait = min(_FIRST_WAIT * 2 ** min(what.failures, 10), _LONGEST_WAIT)
    return {"failures": what.failures + 1, "problem": str(error), "next_try": timezone.now() + wait}
