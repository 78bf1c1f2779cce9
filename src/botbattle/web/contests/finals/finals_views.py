"""Starting, cancelling and publishing the finals."""

import functools

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from botbattle.errors import UserError
from botbattle.web.contests.courses.guards import require_role
from botbattle.web.contests.finals.counts import IS_DISQUALIFIED
from botbattle.web.contests.games import seats_of
from botbattle.web.contests.models import Contest, Finalist, Role, Run
from botbattle.web.contests.requests import ContestRequest, action
from botbattle.web.contests.runs import lifecycle


@require_safe
def finals(request: ContestRequest, contest_id: int) -> HttpResponse:
    contest = get_object_or_404(Contest, pk=contest_id)
    seats = seats_of(request.games, contest)
    entries = contest.entries.filter(disqualified=False)
    playing = list(entries.only("contest", "active", "extension", "disqualified"))
    active = {entry.active_id for entry in playing if entry.active_id}
    listed = list(contest.runs.filter(kind=Run.Kind.FINALS).order_by("-pk"))
    context = {
        "contest": contest,
        "runs": [
            (
                run,
                lifecycle.settings_of(run),
                *_versions_that_played(run, active),
                lifecycle.changes_since(run, request.games, contest),
            )
            for run in listed
        ],
        "is_busy": any(run.is_unfinished for run in listed),
        "with_bots": len(active),
        "empty_seats": max(0, seats - len(active)),
        "fewest": lifecycle.fewest_finalists(request.games, contest),
        "without_bots": len(playing) - len(active),
        "still_open": sum(entry.is_open for entry in playing),
    }
    return render(request, "manage/finals.html", context)


def _versions_that_played(run: Run, active: set[int]) -> tuple[str, bool]:
    """As a list's items, and whether others would play now."""
    columns = ("name", IS_DISQUALIFIED, "submission", "submission__number")
    rows = tuple(run.finalists.order_by("pk").values_list(*columns))
    played = {version for _, is_disqualified, version, _ in rows if not is_disqualified}
    return _list_items(rows), active != played - {None}


@functools.lru_cache(maxsize=16)  # The page asks again every second while games are played.
def _list_items(rows: tuple[tuple[str, bool, int | None, int | None], ...]) -> str:
    finalists = [
        (Finalist(name=name, was_disqualified=is_disqualified, submission_id=version), number)
        for name, is_disqualified, version, number in rows
    ]
    return render_to_string("manage/finalists.html", {"finalists": finalists}) if rows else ""


@action
def start_finals(request: ContestRequest, contest_id: int) -> str:
    lifecycle.request_finals(request.games, get_object_or_404(Contest, pk=contest_id))
    return "The finals have begun. Nobody else sees them until you publish."


@action
def cancel(request: ContestRequest, run_id: int) -> str:
    run = get_object_or_404(Run, pk=run_id)
    if run.kind == Run.Kind.FINALS:
        require_role(request.user, run.contest.course, Role.TEACHER)
    lifecycle.cancel(request.execution, run)
    return "Those games are cancelled."


@action
def publish(request: ContestRequest, run_id: int) -> str:
    run = get_object_or_404(Run, pk=run_id)
    try:
        rounds = int(request.POST.get("rounds", ""))
    except ValueError:
        raise UserError("Say how many rounds to publish.") from None
    lifecycle.publish(run, rounds)
    return f"Rounds published: {rounds} of {run.rounds}." if rounds else "The results are private."
