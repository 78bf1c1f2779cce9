"""The list of contests, a contest's own page, and its rules and ladder."""

from collections import defaultdict

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from botbattle.web.accounts.access import user_of
from botbattle.web.contests import access
from botbattle.web.contests.games import game_of
from botbattle.web.contests.ladder.ratings import BUILT_IN_AVERAGE, ladder_rows
from botbattle.web.contests.ladder.solo import SEEDS
from botbattle.web.contests.marks.releasing import released_marks
from botbattle.web.contests.models import Contest, Course
from botbattle.web.contests.requests import ContestRequest
from botbattle.web.contests.submissions.entry_views import entry_context
from botbattle.web.games import rules

_LEADERS, _NEIGHBOURS = 50, 10
"""Of a long ladder, those shown: from the top, and on each side of the reader."""


@require_safe
def contest_list(request: ContestRequest) -> HttpResponse:
    user = user_of(request)
    by_course: defaultdict[Course, list[Contest]] = defaultdict(list)
    for contest in access.visible_contests(request).select_related("course"):
        by_course[contest.course].append(contest)
    courses = [
        (course, sorted(contests, key=lambda contest: contest.pk))
        for course, contests in by_course.items()
        if len(contests) > 1
    ]
    context = {
        "courses": courses,
        "contests": [contests[0] for contests in by_course.values() if len(contests) == 1],
        "games": request.games.names().items() if user and user.makes_contests else (),
    }
    return render(request, "contests/list.html", context)


@require_safe
def contest_page(request: ContestRequest, contest_id: int) -> HttpResponse:
    if not (user_of(request) or access.visible_contests(request).filter(pk=contest_id).exists()):
        return redirect_to_login(request.path)
    contest, entry = access.contest_and_entry(request, contest_id, access.visible_contest)
    game = game_of(request.games, contest)
    context = {
        "contest": contest,
        "results": access.published_results(request, contest.pk),
        "mark": released_marks(contest)
        .filter(enrolment__user=request.user)
        .values("statement")
        .first()
        if entry
        else None,
        "has_rules": game.rules_page is not None,
    }
    return render(
        request, "contests/contest.html", context | (entry_context(request, entry) if entry else {})
    )


@require_safe
def rules_page(request: ContestRequest, contest_id: int, name: str = "") -> HttpResponse:
    game = game_of(request.games, access.visible_contest(request, contest_id))
    return rules.attachment_of(game, name) if name else rules.rules_of(request, game)


@require_safe
@login_required
def ladder_page(request: ContestRequest, contest_id: int) -> HttpResponse:
    contest, entry = access.contest_and_entry(request, contest_id)
    rows = ladder_rows(contest)
    own = next((at for at, row in enumerate(rows) if entry and row.entry == entry.pk), 0)
    shown = [
        row
        for at, row in enumerate(rows)
        if "all" in request.GET or at < _LEADERS or abs(at - own) <= _NEIGHBOURS or not row.entry
    ]
    context = {
        "contest": contest,
        "entry": entry,
        "rows": shown,
        "hidden": len(rows) - len(shown),
        "average": BUILT_IN_AVERAGE,
        "seeds": SEEDS,
    }
    return render(request, "contests/ladder.html", context)
