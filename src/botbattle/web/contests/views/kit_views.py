"""A contest's kit."""

from django.contrib.auth.decorators import login_required
from django.http import FileResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from botbattle.web.contests import access
from botbattle.web.contests.games import game_of, options_of, seats_of
from botbattle.web.contests.requests import ContestRequest
from botbattle.web.contests.templatetags.contest_terms import pinned
from botbattle.web.games.kit import KitContest, download_kit


@require_safe
@login_required
def kit(request: ContestRequest, contest_id: int) -> FileResponse:
    games, contest = request.games, access.joined_contest(request, contest_id)
    terms = KitContest(
        contest.pk,
        contest.title,
        reverse("token", args=[contest.pk]),
        options_of(games, contest),
        contest.limits,
        [pinned(package) for package in contest.packages],
        contest.languages,
        contest.shares_game,
    )
    return download_kit(request, game_of(games, contest), seats_of(games, contest), terms)
