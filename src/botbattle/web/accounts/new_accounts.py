"""Showing a new account's first password once, on the page that follows.

A message would take it through a cookie, which anyone at a shared computer can read.
"""

from django.http import HttpRequest

from botbattle.web.accounts.models import User

_KEY = "new_account"


def note_new_account(request: HttpRequest, user: User) -> None:
    request.session[_KEY] = user.pk


def take_new_account(request: HttpRequest) -> User | None:
    return User.objects.filter(pk=request.session.pop(_KEY, None)).first()
