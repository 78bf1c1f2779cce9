"""Making a team, after a look at what that hands over; leaving one; and undoing either."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from botbattle.errors import UserError
from botbattle.web.common.forms import one_line
from botbattle.web.common.refusals import ConflictError
from botbattle.web.contests.courses import history, rounds
from botbattle.web.contests.courses.guards import require_role
from botbattle.web.contests.models import Contest, Enrolment, Role, TeamChange
from botbattle.web.contests.requests import ContestRequest, action
from botbattle.web.contests.roster import team_changes, teams


@require_safe
def preview_team(request: ContestRequest, contest_id: int) -> HttpResponse:
    contest = get_object_or_404(Contest, pk=contest_id)
    try:
        plan = teams.plan(contest, _ticked(contest, request.GET.getlist("members")))
    except UserError as error:
        return render(request, "manage/team.html", {"contest": contest, "problem": str(error)})
    host = plan.host
    context = {
        "contest": contest,
        "plan": plan,
        "following": rounds.following(contest),
        "is_made": host and len(plan.origins) == 1,
        "is_teams_extension": host and host.is_a_team and host.entry.extension == plan.extension,
    }
    return render(request, "manage/team.html", context)


@action
def form_team(request: ContestRequest, contest_id: int) -> HttpResponse:
    contest = get_object_or_404(Contest, pk=contest_id)
    members = _ticked(contest, request.POST.getlist("members"))
    name, is_extended = one_line(request.POST.get("name", "")), "extended" in request.POST
    with transaction.atomic():
        change = team_changes.make_team(contest, members, name, is_extended=is_extended)
        _note(request, change)
    messages.success(request, change.summary if change else "They are a team already.")
    return redirect("students", contest.pk)


@action
def leave_team(request: ContestRequest, enrolment_id: int) -> str:
    enrolment = get_object_or_404(Enrolment, pk=enrolment_id)
    with transaction.atomic():
        _note(request, team_changes.leave_team(enrolment))
    return f"{enrolment.user.name} now has an entry of their own. The Students tab can undo that."


@action
def undo_team_change(request: ContestRequest, change_id: int) -> str:
    change = TeamChange.objects.filter(pk=change_id).first()
    if change is None:
        raise ConflictError("That change is undone already.")
    require_role(request.user, change.contest.course, Role.ASSISTANT)
    with transaction.atomic():
        _note(request, change, "Undone: ")
        team_changes.undo(change)
    return "The change is undone. Everyone has their own versions and deadline back."


def _note(request: ContestRequest, change: TeamChange | None, before: str = "") -> None:
    if change:
        about = team_changes.people_in(change)
        history.record(
            change.contest, request.user, history.Kind.TEAM, before + change.summary, about
        )


def _ticked(contest: Contest, ticked: list[str]) -> list[Enrolment]:
    members = [each for each in contest.enrolments.select_related("user") if str(each.pk) in ticked]
    if len(members) < 2:
        raise UserError("Tick at least two students to make a team.")
    return members
