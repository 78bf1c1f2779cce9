"""Making a contest, as the first round of a new course or the next of an old one."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from botbattle.match.spec import random_seed
from botbattle.web.accounts.models import User
from botbattle.web.common import codes
from botbattle.web.contests.models import Contest, Course, Enrolment, Entry, Role, Scheme


def new_course(teacher: User) -> Course:
    """It must be given a round in the same transaction."""
    course = Course.objects.create(join_code=codes.new_code())
    course.staff.create(user=teacher, role=Role.TEACHER)
    return course


@transaction.atomic
def add_round(course: Course, **settings: Any) -> Contest:
    """With the class, the teams and the display names of the last round."""
    last = Course.objects.select_for_update(no_key=True).get(pk=course.pk).contests.last()
    contest = course.contests.create(**settings)
    if last:
        earlier = list(last.entries.order_by("pk").prefetch_related("enrolments"))
        copies = Entry.objects.bulk_create(
            Entry(contest=contest, name=each.name, roster_team=each.roster_team) for each in earlier
        )
        Enrolment.objects.bulk_create(
            Enrolment(
                member_id=each.member_id,
                user_id=each.user_id,
                contest=contest,
                entry=copy,
                placed_by_hand=each.placed_by_hand,
            )
            for entry, copy in zip(earlier, copies, strict=True)
            for each in entry.enrolments.all()
        )
    if alike := before(contest):
        _copy_marking(alike, contest)
    return contest


def _copy_marking(earlier: Contest, contest: Contest) -> None:
    """With a new seed, since receipts tell students the last one."""
    for bot in earlier.private_bots.iterator(chunk_size=1):
        bot.pk, bot.contest = None, contest
        bot.save()
    if scheme := Scheme.objects.filter(contest=earlier).first():
        scheme.contest, scheme.rubric = contest, scheme.rubric | {"seed": random_seed()}
        scheme.save()
        contest.late_days = earlier.late_days
        contest.save(update_fields=["late_days"])


def following(contest: Contest) -> QuerySet[Contest]:
    """The later rounds that a change of teams reaches. Those that are over stay as they were."""
    later = Contest.objects.filter(course=contest.course_id, pk__gt=contest.pk)
    return later.filter(deadline__gt=timezone.now())


def before(contest: Contest) -> Contest | None:
    """The last earlier round of the same game, from which a bot can carry over."""
    earlier = Contest.objects.filter(course=contest.course_id, pk__lt=contest.pk)
    return earlier.filter(game=contest.game).last()


def current(course: Course) -> Contest:
    """The round that closes next, or else the last."""
    still_open = course.contests.filter(deadline__gt=timezone.now()).order_by("deadline", "pk")
    return still_open.first() or course.contests.latest("pk")
