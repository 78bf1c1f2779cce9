"""The JSON API. Every refusal is {"detail": "a sentence or two"}."""

from http import HTTPStatus
from importlib.metadata import version
from typing import Any

from django.core.exceptions import TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError

from botbattle.filetree import MAX_FILES
from botbattle.web.arena.api import (
    bots,
    code_versions,
    drafts,
    matches,
    pins,
    queue,
    series,
    sharing,
)
from botbattle.web.common.refusals import refuse, stale_form
from botbattle.web.contests.api import routes as contests
from botbattle.web.games import api as games

# No docs page, because Ninja's loads its scripts from another site.
api = NinjaAPI(title="Bot!Battle!", version=version("botbattle"), docs_url=None)
api.add_router("/games", games.router)
api.add_router("/bots", bots.router)
api.add_router("/matches", matches.router)
api.add_router("/series", series.router)
api.add_router("/queue", queue.router)
api.add_router("/positions", pins.router)
# These two first, or "versions" and "pins" would be languages.
api.add_router("/drafts", code_versions.router)
api.add_router("/drafts", pins.stored_router)
api.add_router("/drafts", drafts.router)
api.add_router("/contests", contests.router)
api.add_router("", sharing.router)


@api.exception_handler(AuthenticationError)
def _not_a_visitor(request: HttpRequest, _: Any) -> HttpResponse:
    if "Authorization" in request.headers:
        detail = "That token is not known here. Make a new one on your contest's page."
    elif request.path.startswith(("/api/contests", "/api/drafts")):
        detail = "Log in first, or send your token."
    else:
        detail = "The Arena does not know this browser. Allow cookies, then reload the page."
    return refuse(request, HTTPStatus.UNAUTHORIZED, detail)


@api.exception_handler(HttpError)
def _refused_by_ninja(request: HttpRequest, error: Any) -> HttpResponse:
    if error.status_code == HTTPStatus.FORBIDDEN:
        return stale_form(request)
    return refuse(request, HTTPStatus(error.status_code), str(error))


@api.exception_handler(ValidationError)
def _wrong_shape(request: HttpRequest, error: Any) -> HttpResponse:
    faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}." for fault in error.errors[:5])
    return refuse(request, HTTPStatus.BAD_REQUEST, " ".join(faults))


@api.exception_handler(TooManyFieldsSent)
@api.exception_handler(TooManyFilesSent)
def _too_many_files(request: HttpRequest, _: Any) -> HttpResponse:
    detail = f"The upload holds more than the limit of {MAX_FILES:,} files."
    return refuse(request, HTTPStatus.BAD_REQUEST, detail)
