"""Giving an entry its bot from the round before, once that round has closed for it."""

import time
from collections import defaultdict
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from botbattle.web.contests.courses import rounds
from botbattle.web.contests.models import Contest, Entry, Submission, Upload
from botbattle.web.contests.submissions import versions

_LOOK_SECONDS = 5


class CarryingOver:
    def __init__(self) -> None:
        self._next_look = 0.0

    def look(self) -> bool:
        if time.monotonic() >= self._next_look:
            self._next_look = time.monotonic() + _LOOK_SECONDS
            # A day more, for a server that was off when the round closed.
            since = timezone.now() - timedelta(days=1)
            for contest in Contest.objects.filter(carries_over=True, deadline__gt=since):
                carry_over(contest)
        return False


def carry_over(contest: Contest) -> None:
    """To each entry with no version of its own: the newest that is active for a member."""
    if not (contest.carries_over and (earlier := rounds.before(contest)) and earlier.is_closed):
        return
    own = Submission.objects.filter(entry__contest=contest, carried_from=None)
    waiting = dict(
        contest.enrolments.exclude(entry__in=own.values("entry")).values_list("user", "entry")
    )
    offered: defaultdict[int, list[Submission]] = defaultdict(list)
    played = earlier.enrolments.filter(user__in=waiting, entry__active__isnull=False)
    for enrolment in played.select_related("entry__active"):
        entry = enrolment.entry
        entry.contest = earlier
        if entry.active and not (entry.is_open or entry.disqualified):
            offered[waiting[enrolment.user_id]].append(entry.active)
    had = set(Submission.objects.filter(entry__in=offered).values_list("entry", "digest"))
    for entry_id, choices in offered.items():
        version = max(choices, key=lambda each: (each.arrived, each.pk))
        if version.language in contest.languages and (entry_id, version.digest) not in had:
            _copy(version, entry_id, earlier)


@transaction.atomic
def _copy(version: Submission, entry_id: int, earlier: Contest) -> None:
    entry = Entry.objects.select_for_update().filter(pk=entry_id).first()
    upload = Upload.objects.filter(submission=version).first()
    if not (entry and upload) or entry.submissions.filter(carried_from=None).exists():
        return
    if not entry.submissions.filter(digest=version.digest).exists():
        copy = entry.submissions.create(
            number=0,
            uploader_id=version.uploader_id,
            # So that it is never late, and never newer than one that arrived for this round.
            arrived=min(version.arrived, entry.deadline),
            name=version.name,
            language=version.language,
            start_file=version.start_file,
            digest=version.digest,
            size=version.size,
            carried_from=earlier,
        )
        Upload.objects.create(submission=copy, files=upload.files)
        versions.renumber(entry)
