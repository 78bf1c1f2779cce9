"""`botbattle reset-password`"""

from typing import Annotated

import typer

from botbattle.cli import serving
from botbattle.cli.terminal import say


def reset_password(
    username: Annotated[
        str | None, typer.Argument(metavar="[USERNAME]", help="By default, the one administrator.")
    ] = None,
    data: serving.Data = None,
) -> None:
    """Give an account a new password, and lift any lockout. The server can keep running."""
    from botbattle.web.server.data import password_reset  # Slow to load.

    username, password = password_reset.reset_password(data, serving.database_url(), username)
    say(f"Log in as {username}, with the password {password}")
