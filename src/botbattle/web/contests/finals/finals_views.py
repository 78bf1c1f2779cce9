"""Starting, cancelling and publishing the finals."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from botbattle.errors import UserError
from botbattle.web.contests.courses.guards import require_role
from botbattle.web.contests.games import seats_of
from botbattle.web.contests.models import Contest, Role, Run
from botbattle.web.contests.requests import ContestRequest, action
from botbattle.web.contests.runs import lifecycle


@require_safe
def finals(request: ContestRequest, contest_id: int) -> HttpResponse:
    contest = get_object_or_404(Contest, pk=contest_id)
    seats = seats_of(request.games, contest)
    playing = list(contest.entries.filter(disqualified=False))
    active = {entry.active_id for entry in playing if entry.active_id}
    played = contest.runs.filter(kind=Run.Kind.FINALS).order_by("-pk")
    listed = list(played.prefetch_related("finalists__entry", "finalists__submission"))
    context = {
        "contest": contest,
        "runs": [
            (
                run,
                lifecycle.settings_of(run),
                _is_outdated(run, active),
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


def _is_outdated(run: Run, active: set[int]) -> bool:
    played = {each.submission_id for each in run.finalists.all() if not each.is_disqualified}
    return active != played - {None}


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
