"""What a contest allows its bots: the size of an upload, and what they may import."""

from urllib.parse import parse_qs

from django.db import connection
from django.http import HttpRequest
from django.urls import Resolver404, resolve

from botbattle.filetree import UPLOAD_MB
from botbattle.web.accounts.access import Token, user_of
from botbattle.web.contests import access
from botbattle.web.contests.models import Contest
from botbattle.web.games.bot_allowance import BotAllowance


def allowance_of(request: HttpRequest, contest_id: int) -> BotAllowance:
    if not user_of(request):
        Token()(request)  # From `play --server`.
    contest = access.joined_contest(request, contest_id)
    return BotAllowance(contest.game, contest.limits, contest.upload_mb)


def upload_mb_at(path: str, query: str) -> int:
    """Whoever asks, so that an upload whose login has ended is told that, and not its size."""
    try:
        named = resolve(path).kwargs
        if "entry_id" in named:
            contests = Contest.objects.filter(entries=named["entry_id"])
        else:
            asked = named.get("contest_id") or parse_qs(query)["contest"][-1]
            contests = Contest.objects.filter(pk=int(asked))
        return contests.values_list("upload_mb", flat=True).first() or UPLOAD_MB
    except (Resolver404, KeyError, ValueError, OverflowError):
        return UPLOAD_MB
    finally:
        connection.close()  # This is no request's thread.
