"""A contest's students and teams, as its staff see them."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.db.models import Count, OuterRef, Subquery
from django.forms import ValidationError
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from botbattle.errors import UserError
from botbattle.web.common import codes
from botbattle.web.common.downloads import download_zip
from botbattle.web.common.students_address import students_address
from botbattle.web.contests.courses import history
from botbattle.web.contests.courses.history import Kind
from botbattle.web.contests.forms import ClockField, in_zone
from botbattle.web.contests.games import game_of
from botbattle.web.contests.models import Contest, Enrolment, Entry, Submission
from botbattle.web.contests.requests import ContestRequest, action
from botbattle.web.contests.roster import removal, team_changes
from botbattle.web.contests.roster.names import folded
from botbattle.web.contests.runs import lifecycle
from botbattle.web.contests.submissions import archive, versions

_GROUPS = {"working": "Working", "failing": "Failing", "missing": "Not submitted"}


@require_safe
def students(request: ContestRequest, contest_id: int) -> HttpResponse:
    contest = get_object_or_404(Contest, pk=contest_id)
    game_of(request.games, contest)  # An update may have changed the seats.
    newest = Submission.objects.filter(entry=OuterRef("pk")).order_by("-number").values("pk")[:1]
    listed = list(
        contest.entries.select_related("active")
        .prefetch_related("enrolments__user", "enrolments__member__user")
        .annotate(versions=Count("submissions"), newest=Subquery(newest))
    )
    latest = Submission.objects.in_bulk([entry.newest for entry in listed if entry.newest])
    rows: list[dict[str, Any]] = [
        {"entry": entry, "latest": (last := latest.get(entry.newest)), "group": _group(entry, last)}
        for entry in sorted(listed, key=lambda entry: folded(entry.name))
    ]
    counts, shown = Counter(row["group"] for row in rows), request.GET.get("show")
    context = {
        "contest": contest,
        "rows": [row for row in rows if shown not in _GROUPS or row["group"] == shown],
        "total": len(rows),
        "groups": [(key, label, counts[key]) for key, label in _GROUPS.items()],
        "shown": shown,
        "changes": team_changes.undoable(contest),
        "server": students_address(request),
    }
    return render(request, "manage/students.html", context)


def _group(entry: Entry, latest: Submission | None) -> str | None:
    if latest is None:
        return "missing"
    if latest.state not in (Submission.State.PASSED, Submission.State.QUEUED):
        return "failing"  # Even if an older version still plays.
    return "working" if entry.active and entry.active.can_be_chosen else None


@action
def change_join_code(request: ContestRequest, contest_id: int) -> str:
    course = get_object_or_404(Contest, pk=contest_id).course
    course.join_code = None if "close" in request.POST else codes.new_code()
    course.save(update_fields=["join_code"])
    return "There is a new join code." if course.join_code else "Nobody can join by code now."


@action
def remove_from_contest(request: ContestRequest, enrolment_id: int) -> HttpResponse:
    enrolment = get_object_or_404(Enrolment, pk=enrolment_id)
    removal.remove(enrolment.member)
    history.record(enrolment.contest.course, request.user, Kind.PEOPLE, "A student was removed.")
    where = "any round" if enrolment.contest.course.has_rounds else "this contest"
    messages.success(request, f"{enrolment.user.name} is no longer in {where}.")
    return redirect("students", enrolment.contest_id)


@action
def extend(request: ContestRequest, entry_id: int) -> str:
    entry = get_object_or_404(Entry, pk=entry_id)
    contest, earlier = entry.contest, entry.deadline
    try:
        time = ClockField(required=False).clean(request.POST.get("deadline"))
        entry.extension = in_zone(time, contest.time_zone) if time else None
    except ValidationError as error:
        raise UserError(error.messages[0]) from None
    if entry.extension and entry.extension <= contest.deadline:
        raise UserError(f"An extension must end after {contest.when(contest.deadline)}.")
    news = f"The deadline of {entry.name} is {contest.when(entry.deadline)}."
    with transaction.atomic():
        entry.save(update_fields=["extension"])
        if entry.deadline != earlier:
            was = f"It was {contest.when(earlier)}."
            history.record_of_entry(entry, request.user, Kind.DEADLINE, f"{news} {was}")
    if entry.extension and entry.closes < request.arrived:
        messages.warning(request, "That time has already passed, so it still cannot submit.")
    return news


@action
def disqualify(request: ContestRequest, entry_id: int) -> str:
    entry = get_object_or_404(Entry, pk=entry_id)
    entry.disqualified = "undo" not in request.POST
    news = f"{entry.name} is {'disqualified' if entry.disqualified else 'back in'}"
    with transaction.atomic():
        differing = Entry.objects.filter(pk=entry.pk, disqualified=not entry.disqualified)
        if differing.update(disqualified=entry.disqualified):
            history.record_of_entry(entry, request.user, Kind.DISQUALIFICATION, f"{news}.")
    finals = lifecycle.ranked_run(entry.contest)
    if finals and entry.finalists.filter(run=finals).exists():
        return f"{news}, and the standings are counted again."
    if finals and entry.active and not entry.disqualified:
        missed = f"Its bot was not in run {finals.number}. Run the finals again to give it a rank."
        messages.warning(request, missed)
    return f"{news}."


@action
def try_again(request: ContestRequest, submission_id: int) -> str:
    versions.try_again(get_object_or_404(Submission, pk=submission_id))
    return "It is being built and tried again."


@require_safe
def download_sources(request: ContestRequest, contest_id: int) -> HttpResponseBase:
    contest = get_object_or_404(Contest, pk=contest_id)
    active_only = "active" in request.GET
    name = (
        f"{slugify(contest.title) or 'contest'}-{'active' if active_only else 'all'}-versions.zip"
    )
    return download_zip(name, archive.sources(contest, active_only=active_only))
