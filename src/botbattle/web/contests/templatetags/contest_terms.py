"""How a contest is played, and its scores, in words."""

import contextlib

from django import template

from botbattle.bots.packages.installed import with_dependencies
from botbattle.errors import UserError
from botbattle.tournament.settings import Plan
from botbattle.tournament.statistics.wording import score_text
from botbattle.web.contests.models import Contest

register = template.Library()


@register.filter
def format_in_words(played: Contest | Plan) -> str:
    if played.seats == 1:
        return "a leaderboard"
    return played.format + (f", {played.seats} bots a game" if played.seats > 2 else "")


@register.filter
def games_in_words(plan: Plan) -> str:
    unit = {1: "bot", 2: "pairing"}.get(plan.seats, "table")
    return f"{plan.games} game{'s' * (plan.games != 1)} a {unit}"


@register.filter
def imports_in_words(contest: Contest) -> str:
    *most, last = ["the standard library", *contest.imports]
    return f"{', '.join(most)} and {last}" if most else last


@register.filter
def pinned(package: str) -> str:
    """As pip is asked for the server's own version."""
    with contextlib.suppress(UserError):
        return next(
            f"{package}=={p.version}" for p in with_dependencies([package]) if p.name == package
        )
    return package


@register.filter
def score(value: float | None) -> str:
    return "none" if value is None else score_text(value)


@register.filter
def place(rank: int) -> str:
    """At a table, so at most 8th."""
    return str(rank) + {1: "st", 2: "nd", 3: "rd"}.get(rank, "th")
