"""What a contest's views are handed, and the buttons on its pages."""

import functools
from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.http import HttpResponseBase

from botbattle.web.accounts.access import UserRequest
from botbattle.web.common import actions
from botbattle.web.games.catalog import GamesRequest


class ContestRequest(UserRequest, GamesRequest):
    """On a page that anyone may see, ask `user_of` for the user."""

    wake_worker: Callable[[], None]
    arrived: datetime
    """When its last byte came, which is before it waited for a thread or the database."""


def action(act: Callable[..., str | HttpResponseBase]) -> actions.View:
    """A button. What it changed may be work to do, so the worker looks at once."""

    @functools.wraps(act)
    def act_and_wake(request: ContestRequest, **named: Any) -> str | HttpResponseBase:
        outcome = act(request, **named)
        request.wake_worker()
        return outcome

    return actions.action(act_and_wake)
