"""`botbattle submit`"""

import contextlib
from pathlib import Path
from typing import Annotated

import typer

from botbattle.cli.start_files import note_start_files
from botbattle.cli.terminal import indented, note, say
from botbattle.errors import UserError
from botbattle.match.seating import read_named_bot

_HEADLINES = {
    "passed": "works",
    "untried": "could not be tried",
    "failed": "fails its trial",
    "broken": "does not build",
}


def submit(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A source file, a folder or a zip.")],
    server: Annotated[
        str, typer.Option(metavar="URL", envvar="BOTBATTLE_SERVER", help="The server's address.")
    ] = "http://127.0.0.1:8000",
    token: Annotated[
        str | None, typer.Option(envvar="BOTBATTLE_TOKEN", help="From your contest's page.")
    ] = None,
    contest: Annotated[
        int | None,
        typer.Option(metavar="ID", envvar="BOTBATTLE_CONTEST", help="If more than one is open."),
    ] = None,
) -> None:
    """Submit a bot to a contest, and wait for its trial."""
    # Slow to load.
    from botbattle.cli.contest_client import ContestClient
    from botbattle.execution.remote.connection import Connection

    source = read_named_bot(str(file))
    if source.parameters:
        raise UserError(
            "A contest gives a bot no parameters. Make your values the defaults in its code, and "
            "submit it without the @."
        )
    if not token:
        raise UserError(
            "Make a token on your contest's page. Give it with --token, or in BOTBATTLE_TOKEN."
        )
    note_start_files([str(file)])
    with contextlib.closing(Connection(server)) as connection:
        connection.log_in(token)
        client = ContestClient(connection)
        contest = contest or client.only_contest()
        version = client.submit(contest, source)
        note(f"Version {version.number} has arrived. You can press Ctrl-C, or wait for its trial.")
        if version.late and (due := client.deadline(contest)):
            when = f"{due.astimezone():%a %d %b %Y, %H:%M (%Z)}"
            say(f"It is late, which may cost marks: the deadline was {when}.", colour="yellow")
        version = client.tried(version)
    passed = version.state == "passed"
    headline = _HEADLINES.get(version.state, version.state)
    plays = "It is the one that plays." if version.active else "It is not the one that plays."
    say(f"Version {version.number} {headline}. {plays}", colour="green" if passed else "red")
    say(indented(version.report))
    if not passed:
        raise typer.Exit(2 if version.state == "broken" else 1)
