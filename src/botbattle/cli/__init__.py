"""The `botbattle` command. Each command loads what it needs only when it runs."""

import signal
import sys

import typer

from botbattle.cli import games, inputs, play, view
from botbattle.cli.terminal import complain
from botbattle.errors import GameError, HostError, UserError

app = typer.Typer(
    help="Bot!Battle!: an arena where bots play two-player games. Start with: botbattle serve",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(games.games)
app.command()(play.play)
app.command()(view.view)
app.command()(inputs.inputs)


def main() -> None:
    # Stop in order, as after Ctrl-C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        app(prog_name="botbattle")
    except UserError as error:
        complain(str(error))
        sys.exit(2)
    except (GameError, HostError, OSError) as error:
        complain(str(error))
        sys.exit(1)
