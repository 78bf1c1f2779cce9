"""A visitor is one browser, known by a signed cookie."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from ninja.security import APIKeyCookie

_COOKIE = "botbattle_visitor"


class VisitorRequest(HttpRequest):
    """A request that has passed VisitorCookie."""

    auth: str


class VisitorCookie(APIKeyCookie):
    """Ninja checks the CSRF token of any route that uses this."""

    param_name = _COOKIE

    def authenticate(self, request: HttpRequest, key: str | None) -> str | None:
        return _visitor(request)


def welcome(request: HttpRequest, response: HttpResponse) -> None:
    """Make this browser a visitor, or renew its cookie."""
    response.set_signed_cookie(
        _COOKIE,
        _visitor(request) or secrets.token_urlsafe(16),
        max_age=timedelta(days=30),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def _visitor(request: HttpRequest) -> str | None:
    return request.get_signed_cookie(_COOKIE, default=None)
