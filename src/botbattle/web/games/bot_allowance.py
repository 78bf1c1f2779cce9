"""What a contest allows its bots, for the Arena, which knows nothing else of contests."""

from collections.abc import Callable
from typing import NamedTuple

from django.http import HttpRequest

from botbattle.match.spec import Limits


class BotAllowance(NamedTuple):
    game: str
    limits: Limits
    upload_mb: int


FindAllowance = Callable[[HttpRequest, int], BotAllowance]
"""By a contest's id. Raises NotFoundError unless the asker is in that contest."""
