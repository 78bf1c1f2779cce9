"""The Arena's page."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from botbattle import filetree
from botbattle.bots.languages import SOURCE_LANGUAGES
from botbattle.gamekit.seats import MAX_SEATS
from botbattle.web.arena import pins, shares, uploaded_bots
from botbattle.web.arena.api.code_versions import MAX_VERSIONS
from botbattle.web.arena.matches.recording import MAX_STREAM_BYTES
from botbattle.web.arena.matches.series import MAX_GAMES
from botbattle.web.arena.service import ArenaRequest
from botbattle.web.arena.visitors import set_visitor_cookie
from botbattle.web.common.policies import SITE_POLICY

# The editor adds its own style sheets, with pictures in them.
_ARENA_POLICY = f"{SITE_POLICY}; style-src 'self' 'unsafe-inline'; img-src 'self' data:"


@require_safe
def arena_page(request: ArenaRequest, token: str = "") -> HttpResponse:
    """With a token, it opens on that shared replay."""
    context = {
        "replay_token": token,
        "seats": range(1, MAX_SEATS + 1),
        "languages": SOURCE_LANGUAGES,
        "shared_days": shares.KEPT_DAYS,
        "sandbox_problem": request.sandbox_problem,
        "kept_hours": uploaded_bots.KEPT_HOURS,
        "max_upload_bytes": filetree.MAX_UPLOAD_BYTES,
        "max_replay_bytes": MAX_STREAM_BYTES,
        "max_files": filetree.MAX_FILES,
        "max_listed": filetree.MAX_LISTED,
        "clutter": filetree.CLUTTER.pattern,
        "max_games": MAX_GAMES,
        "max_versions": MAX_VERSIONS,
        "max_pins": pins.MAX_PINS,
        "max_pins_bytes": pins.MAX_PINS_BYTES,
        "too_many_pins": pins.TOO_MANY,
    }
    response = render(request, "arena/arena.html", context)
    response["Content-Security-Policy"] = _ARENA_POLICY
    set_visitor_cookie(request, response)
    return response
