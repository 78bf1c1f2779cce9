"""Who is asking, and whether they may."""

import functools
import time
from collections.abc import Callable, Iterable
from http import HTTPStatus
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import URLPattern, path
from django.utils.deprecation import MiddlewareMixin
from ninja.security import HttpBearer, SessionAuth

from botbattle.web.accounts.models import Policy, User, digest_of
from botbattle.web.common.actions import View
from botbattle.web.common.refusals import ForbiddenError, refuse

Route = tuple[str, View, str]
"""A path, its view and its name."""
Guard = Callable[[User, dict[str, Any]], None]
"""Is given the path's values, and raises unless the user may go on."""

# Listed this way round, so that a new route of the Arena's is locked with the rest.
_NOT_THE_ARENA = (
    "/accounts/",
    "/api/contests",
    "/api/openapi.json",
    "/contests",
    "/healthz",
    "/join",
    "/live/",
    "/manage",
)


class UserRequest(HttpRequest):
    """A request from someone who is logged in."""

    user: User


def user_of(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def guarded_urls(guard: Guard, routes: Iterable[Route]) -> list[URLPattern]:
    """Routes under /manage/. They are only made this way, so none can be left unguarded."""
    return [
        path(f"manage/{route}", _guarded(guard, view), name=name) for route, view, name in routes
    ]


def administrators_urls(routes: Iterable[Route]) -> list[URLPattern]:
    return guarded_urls(_require_administrator, routes)


def _require_administrator(user: User, _: object) -> None:
    if not user.is_administrator:
        raise ForbiddenError("That page is for the server's administrators.")


def _guarded(guard: Guard, view: View) -> View:
    @functools.wraps(view)
    def guarded(request: HttpRequest, **named: Any) -> HttpResponseBase:
        if (user := user_of(request)) is None:
            return redirect_to_login(request.get_full_path())
        guard(user, named)
        return view(request, **named)

    return guarded


class Token(HttpBearer):
    """The token from a student's contest page."""

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        user = User.objects.filter(token_digest=digest_of(token)).first()
        if user:
            request.user = user
        return user


def _nobody(request: HttpRequest) -> bool:
    """A wrong token is an error, and never quietly the public's view."""
    return "Authorization" not in request.headers


class _Session(SessionAuth):
    def __call__(self, request: HttpRequest) -> Any:
        # Ninja would answer a program's wrong token by asking for a CSRF token.
        return super().__call__(request) if _nobody(request) and user_of(request) else None


LOGGED_IN = [Token(), _Session()]
ANYONE = [*LOGGED_IN, _nobody]


def set_arena_needs_login(needs_login: bool) -> None:
    Policy.objects.update_or_create(pk=1, defaults={"arena_needs_login": needs_login})
    forget_policy()


def forget_policy() -> None:
    _arena_needs_login.cache_clear()


@functools.lru_cache(maxsize=1)
def _arena_needs_login(this_second: int) -> bool:
    """Remembered, since most of the Arena's requests need the database for nothing else."""
    return Policy.objects.filter(arena_needs_login=True).exists()


class ArenaGate(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.path.startswith(_NOT_THE_ARENA):
            return None
        if not _arena_needs_login(int(time.monotonic())) or user_of(request):
            return None
        if Token()(request):  # From `play --server`.
            return None
        if request.path.startswith("/api/"):
            return refuse(request, HTTPStatus.UNAUTHORIZED, "Log in to use this Arena.")
        return redirect_to_login(request.get_full_path())
