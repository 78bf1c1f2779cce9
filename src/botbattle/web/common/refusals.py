"""Answering an error in plain words: as JSON under /api/, and as a page elsewhere."""

import errno
import sys
from http import HTTPStatus

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from botbattle.errors import AmbiguousStartError, GameError, HostError, UserError
from botbattle.execution.errors import BusyError

CANNOT_SAVE = (
    "The server cannot save just now: its disk is full, or its database is out of reach. "
    "Keep your work, tell whoever runs it, and try again."
)


class NotFoundError(UserError):
    """Also for what belongs to another visitor, so that its existence stays private."""


class ForbiddenError(UserError):
    """The person is known, and may not do this."""


class ConflictError(UserError):
    """The request came too late, or twice."""


_STATUS_BY_ERROR: dict[type[Exception], HTTPStatus] = {
    NotFoundError: HTTPStatus.NOT_FOUND,
    ForbiddenError: HTTPStatus.FORBIDDEN,
    ConflictError: HTTPStatus.CONFLICT,
    BusyError: HTTPStatus.TOO_MANY_REQUESTS,
    UserError: HTTPStatus.BAD_REQUEST,
    GameError: HTTPStatus.UNPROCESSABLE_ENTITY,
    HostError: HTTPStatus.SERVICE_UNAVAILABLE,
}


def refuse(request: HttpRequest, status: HTTPStatus, detail: str, **more: object) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": detail, **more}, status=status)
    context = {"title": status.phrase, "detail": detail}
    return render(request, "site/refusal.html", context, status=status)


def explain(request: HttpRequest, error: Exception) -> HttpResponse | None:
    """The answer for an error whose message is written for a person."""
    if isinstance(error, AmbiguousStartError):
        return refuse(request, HTTPStatus.BAD_REQUEST, str(error), startFiles=error.candidates)
    for kind, status in _STATUS_BY_ERROR.items():
        if isinstance(error, kind):
            return refuse(request, status, str(error))
    return _cannot_save(request, error)


def _cannot_save(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    is_full = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
    if not (is_full or isinstance(error, OperationalError)):
        return None
    return refuse(request, HTTPStatus.SERVICE_UNAVAILABLE, CANNOT_SAVE)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, HTTPStatus.BAD_REQUEST, "The server could not read that request.")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    detail = "The page is out of date, or cookies are off. Reload it, and try again."
    return refuse(request, HTTPStatus.FORBIDDEN, detail)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, HTTPStatus.NOT_FOUND, "There is nothing at this address.")


def server_error(request: HttpRequest) -> HttpResponse:
    if explained := _cannot_save(request, sys.exception()):  # From outside a view, as a session is.
        return explained
    detail = "Something went wrong in the server. Its terminal has the details."
    return refuse(request, HTTPStatus.INTERNAL_SERVER_ERROR, detail)
