"""Accepting a submission, and deciding which of an entry's versions is active."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Count, Max, Q, QuerySet, Sum

from botbattle import cache
from botbattle.bots.languages import BY_ID
from botbattle.errors import UserError
from botbattle.filetree import MIB, Files
from botbattle.web.accounts.models import User
from botbattle.web.common.refusals import ConflictError, NotFoundError
from botbattle.web.common.storage import pack
from botbattle.web.common.uploads import source_of
from botbattle.web.contests.courses import history, roles
from botbattle.web.contests.models import Contest, Entry, Submission, Upload

MAX_VERSIONS = 500
_LARGEST_UPLOADS = 20
"""An entry has room for so many."""
_DOUBLE_CLICK = timedelta(seconds=1)


def submit(
    entry: Entry, uploader: User, files: Files, arrived: datetime, start: str | None = None
) -> Submission:
    """Once this returns, the submission is on disk, and will be tried whatever happens."""
    _require_open(entry, uploader, arrived)
    source, contest = source_of(files, start, entry.contest.upload_mb), entry.contest
    by_staff = _is_staff(uploader, entry)
    if source.language not in contest.languages:
        raise UserError(
            f"{source.entry} is {BY_ID[source.language].title}, and this contest takes: "
            f"{', '.join(contest.language_titles)}."
        )
    packed = pack(source.files)
    with transaction.atomic():
        entry = locked(entry)
        latest = entry.submissions.order_by("number").last()
        if latest and latest.digest == source.version:
            is_waiting = latest.state == Submission.State.QUEUED
            if is_waiting or arrived - latest.arrived < _DOUBLE_CLICK:
                return latest
        so_far = entry.submissions.aggregate(
            count=Count("pk"), size=Sum("size", default=0), last=Max("number", default=0)
        )
        room_mb = _LARGEST_UPLOADS * contest.upload_mb
        is_full = so_far["count"] >= MAX_VERSIONS or so_far["size"] + len(packed) > room_mb * MIB
        if is_full and not by_staff:
            raise UserError(
                f"An entry holds {MAX_VERSIONS} versions, in {room_mb:,} MiB. "
                "Your teacher can upload this one for you."
            )
        submission = entry.submissions.create(
            number=so_far["last"] + 1,
            uploader=uploader,
            arrived=arrived,
            name=source.name,
            language=source.language,
            start_file=source.entry,
            digest=source.version,
            size=len(packed),
            by_staff=by_staff,
        )
        Upload.objects.create(submission=submission, files=packed)
        if by_staff:
            news = f"Version {submission.number} was uploaded for {entry.name}."
            history.record_of_entry(entry, uploader, history.Kind.VERSION, news)
    return submission


def activate(submission: Submission, user: User, asked: datetime) -> None:
    _require_open(submission.entry, user, asked)
    if not submission.can_be_chosen:
        raise ConflictError(
            "A version that failed, or is still being tried, cannot be made active."
        )
    with transaction.atomic():
        entry = locked(submission.entry)
        entry.chosen, entry.chosen_at, entry.chosen_by = submission, asked, user
        entry.save(update_fields=["chosen", "chosen_at", "chosen_by"])
        settle_active(entry)
        if _is_staff(user, entry):
            news = f"Version {submission.number} of {entry.name} was made active."
            history.record_of_entry(entry, user, history.Kind.VERSION, news)


def try_again(submission: Submission) -> None:
    """For a failure that was the server's, such as a compiler that has now been installed."""
    failures = Submission.objects.exclude(state=Submission.State.PASSED)
    failures.filter(pk=submission.pk).update(state=Submission.State.QUEUED, report="")


def try_the_untried(contests: QuerySet[Contest]) -> None:
    """For when the game, or its options, may have been mended."""
    untried = Submission.objects.filter(entry__contest__in=contests, state=Submission.State.UNTRIED)
    untried.update(state=Submission.State.QUEUED)


def try_those_that_lacked_a_module(contest: Contest) -> None:
    """For when its bots may import more."""
    failed = Submission.objects.filter(entry__contest=contest, state=Submission.State.FAILED)
    lacking = failed.filter(language="python", report__contains="ModuleNotFoundError")
    lacking.update(state=Submission.State.QUEUED, report="")


def forget_builds(digests: Collection[str]) -> None:
    """Of versions that were deleted. The same files may be another entry's too, and stay."""
    remaining = Submission.objects.values_list("digest", flat=True)
    cache.forget_builds(set(digests).difference(remaining))


def renumber(entry: Entry) -> None:
    """In order of arrival, after versions have come from another entry or gone to one."""
    versions = list(entry.submissions.order_by("arrived", "pk"))
    for number, version in enumerate(versions, 1):
        version.number = number
    Submission.objects.bulk_update(versions, ["number"])


def standing_choice(entry: Entry) -> Submission | None:
    """A choice lasts until a newer version works, unless that came from the chooser's partner."""
    if not (entry.chosen and entry.chosen_at and entry.chosen.can_be_chosen):
        return None
    newer = entry.submissions.filter(state=Submission.State.PASSED, arrived__gt=entry.chosen_at)
    if entry.chosen_by and not _is_staff(entry.chosen_by, entry):
        newer = newer.filter(Q(uploader=entry.chosen_by) | Q(by_staff=True))
    return None if newer.exists() else entry.chosen


def settle_active(entry: Entry) -> None:
    """The chosen one, or the newest that works, or with none, the newest that builds."""
    newest = entry.submissions.order_by("-arrived", "-pk")
    active = standing_choice(entry) or newest.filter(state=Submission.State.PASSED).first()
    for state in (Submission.State.UNTRIED, Submission.State.FAILED):
        active = active or newest.filter(state=state).first()
    entry.active = active
    entry.save(update_fields=["active"])


def locked(entry: Entry) -> Entry:
    """As it is now, and nobody else's to change until the transaction ends."""
    current = Entry.objects.select_for_update().filter(pk=entry.pk).first()
    if current is None:
        raise NotFoundError("That entry was changed just now. Reload the page, and try again.")
    return current


def _is_staff(user: User, entry: Entry) -> bool:
    return roles.role_in(user, entry.contest.course_id) is not None


def _require_open(entry: Entry, user: User, arrived: datetime) -> None:
    if _is_staff(user, entry):
        return
    if entry.disqualified:
        raise ConflictError("This entry is disqualified. Talk to your teacher.")
    if arrived > entry.closes:
        when = entry.contest.when
        ended = "The late days ended on" if entry.contest.late_days else "The deadline was"
        raise ConflictError(
            f"{ended} {when(entry.closes)}, and this arrived on "
            f"{when(arrived, exactly=True)}. Your teacher can give you more time."
        )
