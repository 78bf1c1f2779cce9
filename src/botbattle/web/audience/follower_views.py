"""The pages behind a link. Its code is all that they ask for."""

import functools
import gzip
import threading

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_safe

from botbattle.gamekit.folder import GameFolder
from botbattle.viewer.document import player_document
from botbattle.web.audience.models import LiveLink, links_at
from botbattle.web.common.policies import player_response
from botbattle.web.common.refusals import NotFoundError
from botbattle.web.games.versions import kept_game

_compressing = threading.Lock()
"""Those who come together wait for one copy, and do not each make it."""


@require_safe
def follow(request: HttpRequest, code: str) -> HttpResponse:
    response = render(request, "audience/follow.html", {"link": _link_at(code)})
    response["X-Robots-Tag"] = "noindex"
    return response


@require_safe
@xframe_options_sameorigin
def player(request: HttpRequest, code: str) -> HttpResponse:
    link = _link_at(code)
    # A browser would keep one game's player under the address of another's.
    if request.GET.get("version", "") != link.game_version:
        raise NotFoundError("This link has gone on to another game.")
    if run := link.run:
        game = kept_game(run.contest.game, run.game_version_id)
    else:
        game = kept_game(link.game, link.game_version)
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        with _compressing:
            response = player_response(_compressed_player(game))
        response["Content-Encoding"] = "gzip"
    else:
        response = player_response(player_document(game))
    response["Cache-Control"] = "private, max-age=3600"
    return response


@functools.lru_cache(maxsize=4)
def _compressed_player(game: GameFolder) -> bytes:
    """A whole hall fetches it at once, over one wireless network."""
    return gzip.compress(player_document(game).encode(), compresslevel=6)


def _link_at(code: str) -> LiveLink:
    if (link := links_at(code).select_related("run__contest").first()) is None:
        raise NotFoundError(
            "Nothing is live at this link. It has ended, or it is mistyped: "
            "compare it with the one on the projector."
        )
    return link
