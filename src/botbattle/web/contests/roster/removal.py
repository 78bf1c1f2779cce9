"""Taking a student out of a class, and deleting a contest."""

from django.db import transaction
from django.db.models import F

from botbattle.execution.service import Execution
from botbattle.web.accounts.models import User
from botbattle.web.common.refusals import ConflictError
from botbattle.web.common.storage import wipe_deleted
from botbattle.web.contests.courses import history
from botbattle.web.contests.finals import results
from botbattle.web.contests.marks.stored_games import forget_unclaimed
from botbattle.web.contests.models import (
    Contest,
    Course,
    Enrolment,
    Entry,
    Finalist,
    Member,
    Run,
    Submission,
)
from botbattle.web.contests.roster import entries, team_changes
from botbattle.web.contests.runs import lifecycle
from botbattle.web.contests.submissions.versions import forget_builds


def remove(member: Member) -> None:
    """From every round, with their versions and logs, unless a partner is left to own them."""
    enrolments = list(member.enrolments.all())
    alone = [each.entry for each in enrolments if each.entry.enrolments.count() == 1]
    for entry in alone:
        _require_no_run(entry)
    digests = list(Submission.objects.filter(entry__in=alone).values_list("digest", flat=True))
    # The logs go first, so that after a crash there is still a row to delete again.
    for entry in alone:
        finals = lifecycle.finished(entry.contest, Run.Kind.FINALS)
        for finalist in Finalist.objects.filter(submission__entry=entry, run__in=finals):
            results.erase_logs(finalist)
    with transaction.atomic():
        entries.lock_course(member.course_id)
        history.forget(member.course, member.user)
        for enrolment in enrolments:
            _leave(enrolment, is_alone=enrolment.entry in alone)
        member.delete()
        for enrolment in enrolments:
            forget_unclaimed(enrolment.contest)
    wipe_deleted()
    forget_builds(digests)


def _leave(enrolment: Enrolment, *, is_alone: bool) -> None:
    entry = enrolment.entry
    team_changes.forget(enrolment)
    finalists = Finalist.objects.filter(run__contest=entry.contest)
    theirs = list(finalists.filter(members=enrolment.user))
    for finalist in theirs:
        finalist.members.remove(enrolment.user)
    enrolment.delete()
    if is_alone:
        _delete(entry)
    unclaimed = finalists.filter(members=None)
    unclaimed.filter(entry=None).update(name="", grades={}, mean_score=None, receipt=None)
    # A name that no entry goes by now may well be their own.
    unclaimed.filter(pk__in=[f.pk for f in theirs]).exclude(name=F("entry__name")).update(name="")


def _delete(entry: Entry) -> None:
    failed = Run.objects.filter(finalists__submission__entry=entry, state=Run.State.FAILED)
    failed.update(notice="")  # It may name the entry, and quote its source.
    if entry.disqualified:
        entry.finalists.update(was_disqualified=True)
    else:
        # Those who left the team still answer for what it played, unless it is disqualified.
        others = entry.contest.enrolments.filter(entry__disqualified=False).order_by("pk")
        for finalist in entry.finalists.all():
            if heir := others.filter(user__in=finalist.members.all()).first():
                entry.finalists.filter(pk=finalist.pk).update(entry=heir.entry)
    entry.delete()


def remove_from_every_course(user: User) -> None:
    for enrolment in user.enrolments.all():
        _require_no_run(enrolment.entry)
    for member in user.memberships.all():
        remove(member)
    for course in Course.objects.filter(changes__about=user).distinct():
        history.forget(course, user)


def delete_contest(execution: Execution, contest: Contest) -> None:
    """Its course goes with its last round. Its students keep their accounts."""
    for run in contest.runs.all():
        lifecycle.cancel(execution, run)
    digests = list(
        Submission.objects.filter(entry__contest=contest).values_list("digest", flat=True)
    )
    digests += contest.private_bots.values_list("digest", flat=True)
    with transaction.atomic():
        entries.lock(contest)
        (contest if contest.course.has_rounds else contest.course).delete()
    wipe_deleted()
    forget_builds(digests)
    lifecycle.remove_spare_folders()


def _require_no_run(entry: Entry) -> None:
    if Finalist.objects.filter(submission__entry=entry, run__state__in=Run.UNFINISHED).exists():
        raise ConflictError(
            f"That student's bot is playing in {entry.contest.title} just now. "
            "Wait for those games, or cancel them."
        )
