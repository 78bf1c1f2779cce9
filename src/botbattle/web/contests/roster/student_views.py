"""A contest's students and teams, as its staff see them."""

from collections import Counter
from typing import NamedTuple

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import OuterRef, Prefetch, Subquery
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
from botbattle.web.contests.fields import ClockField, in_zone
from botbattle.web.contests.games import game_of
from botbattle.web.contests.models import Contest, Enrolment, Entry, Submission
from botbattle.web.contests.requests import ContestRequest, action
from botbattle.web.contests.roster import removal, team_changes
from botbattle.web.contests.roster.names import folded
from botbattle.web.contests.runs import lifecycle
from botbattle.web.contests.submissions import archive, versions

_GROUPS = {"working": "Working", "failing": "Failing", "missing": "Not submitted"}
_ENTRIES_A_PAGE = 150


class _Listed(NamedTuple):
    pk: int
    name: str
    newest: int | None
    group: str | None


@require_safe
def students(request: ContestRequest, contest_id: int) -> HttpResponse:
    contest = get_object_or_404(Contest, pk=contest_id)
    game_of(request.games, contest)  # An update may have changed the seats.
    newest = Submission.objects.filter(entry=OuterRef("pk")).order_by("-number")
    listed = contest.entries.annotate(
        newest=Subquery(newest.values("pk")[:1]), newest_state=Subquery(newest.values("state")[:1])
    ).values_list("pk", "name", "newest", "newest_state", "active__state")
    everyone = [_Listed(pk, name, last, _group(*states)) for pk, name, last, *states in listed]
    counts, shown = Counter(each.group for each in everyone), request.GET.get("show")
    sought = request.GET.get("find", "")
    found = _entries_named(contest, sought) if sought.strip() else None
    wanted = [
        each
        for each in sorted(everyone, key=lambda each: folded(each.name))
        if (shown not in _GROUPS or each.group == shown) and (found is None or each.pk in found)
    ]
    page = Paginator(wanted, _ENTRIES_A_PAGE).get_page(request.GET.get("page"))
    whole = contest.entries.select_related("active").prefetch_related(
        Prefetch("enrolments", Enrolment.objects.select_related("user", "member__user"))
    )
    entries = whole.in_bulk([each.pk for each in page])
    latest = Submission.objects.defer("report").in_bulk([each.newest for each in page])
    context = {
        "contest": contest,
        "rows": [
            {"entry": entries[each.pk], "latest": latest.get(each.newest)}
            for each in page
            if each.pk in entries
        ],
        "page": page,
        "sought": sought,
        "is_large": len(everyone) > _ENTRIES_A_PAGE,
        "total": len(everyone),
        "groups": [(key, label, counts[key]) for key, label in _GROUPS.items()],
        "shown": shown,
        "changes": team_changes.undoable(contest),
        "server": students_address(request),
    }
    return render(request, "manage/students.html", context)


def _group(newest_state: str | None, active_state: str | None) -> str | None:
    if newest_state is None:
        return "missing"
    if newest_state not in (Submission.State.PASSED, Submission.State.QUEUED):
        return "failing"  # Even if an older version still plays.
    return (
        "working" if active_state in (Submission.State.PASSED, Submission.State.UNTRIED) else None
    )


def _entries_named(contest: Contest, sought: str) -> set[int]:
    """By any of several names, so that a team can be ticked on one page."""
    names = [words for name in sought.split(",") if (words := folded(name).split())]
    fields = (
        "entry__name",
        "user__name",
        "user__username",
        "user__student_id",
        "member__own_student_id",
    )
    found = set()
    for entry, *known_as in contest.enrolments.values_list("entry", *fields):
        text = folded(" ".join(filter(None, known_as)))
        if any(all(word in text for word in words) for words in names):
            found.add(entry)
    return found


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
