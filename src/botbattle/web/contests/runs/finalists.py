"""Noting the versions that play in a run."""

import msgspec
from django.db import transaction
from django.db.models import QuerySet

from botbattle.web.contests.models import Entry, Finalist, Run, Submission
from botbattle.web.contests.runs import lifecycle


@transaction.atomic
def choose_finalists(run: Run) -> bool:
    """Not before every submission that came in time has been tried."""
    entries = lifecycle.entries_for(run.contest, run.kind)
    untried = Submission.objects.filter(state=Submission.State.QUEUED, entry__in=entries)
    if untried.filter(arrived__lte=run.requested).exists():
        return False
    if not Run.objects.filter(pk=run.pk, state=Run.State.WAITING).update(state=Run.State.PLAYING):
        return False
    _add_finalists(run, entries)
    if run.kind == Run.Kind.FINALS:
        terms = lifecycle.settings_of(run).for_finalists(run.finalists.count())
        run.terms = msgspec.to_builtins(terms)
        run.save(update_fields=["terms"])
    return True


def _add_finalists(run: Run, entries: QuerySet[Entry]) -> None:
    """In a few queries, since nobody else can write to SQLite meanwhile."""
    spare = _versions_to_build_again(entries) if run.kind == Run.Kind.MARKING else {}
    finalists = Finalist.objects.bulk_create(
        Finalist(run=run, submission_id=version, entry=entry, name=entry.name)
        for entry in entries.order_by("pk")
        if (version := entry.active_id or spare.get(entry.pk))
    )
    by_entry = {finalist.entry_id: finalist.pk for finalist in finalists}
    membership = Finalist.members.through
    membership.objects.bulk_create(
        membership(finalist_id=by_entry[entry_id], user_id=user_id)
        for entry_id, user_id in run.contest.enrolments.values_list("entry", "user")
        if entry_id in by_entry
    )


def _versions_to_build_again(entries: QuerySet[Entry]) -> dict[int, int]:
    """A marking gives no 0 on a trial's word, which may have been for want of a compiler."""
    broken = Submission.objects.filter(entry__in=entries, state=Submission.State.BROKEN)
    return dict(broken.order_by("number").values_list("entry", "pk"))
