"""Whether this system can run bots. What needs POSIX is imported only once that is known."""

import os

from botbattle.errors import UserError

WORKS_ANYWHERE = ("compare", "games", "grade", "inputs", "new", "play", "submit", "view")
"""Commands. `play` and `compare` may need a server, and `grade` can only verify."""


def can_run_bots() -> bool:
    return hasattr(os, "fork")


def not_on_windows(what: str) -> UserError:
    return UserError(
        f"{what} cannot work on Windows: use play --server URL, compare --server URL, submit, "
        "new, games, view, inputs or grade --verify, or install Bot!Battle! in WSL, where "
        "everything works."
    )


def require_can_run_bots(what: str) -> None:
    if not can_run_bots():
        raise not_on_windows(what)
