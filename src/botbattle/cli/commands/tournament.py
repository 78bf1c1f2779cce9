"""`botbattle tournament`"""

from typing import Annotated

import typer

from botbattle.cli import flags
from botbattle.cli.start_files import note_start_files
from botbattle.tournament.settings import DEFAULT_GAMES, Format

_FORMAT_HELP = "A round robin if left out. In a gauntlet, the first bot plays the others."
_GAMES_HELP = (
    "Games at each table: a multiple of the seats, which are rotated. "
    f"{DEFAULT_GAMES}, rounded up, if left out."
)


@flags.with_shared_flags
def tournament(
    game: flags.Game,
    bots: Annotated[list[str], typer.Argument(metavar="BOT...", help=flags.BOT_HELP)],
    format_: Annotated[Format | None, typer.Option("--format", help=_FORMAT_HELP)] = None,
    games: Annotated[int | None, typer.Option(help=_GAMES_HELP)] = None,
    rounds: Annotated[
        int | None, typer.Option(help="Swiss rounds. Enough to find a winner if left out.")
    ] = None,
    extend: Annotated[
        bool,
        typer.Option("--extend", help="Add bots or games to --out, and play only what is new."),
    ] = False,
    *,
    shared: flags.TournamentFlags,
) -> None:
    """Play a tournament, and rank and rate the bots."""
    # Slow to load.
    from botbattle.cli import tournament_report as report
    from botbattle.cli.tournament_progress import ProgressDisplay
    from botbattle.tournament.api import run_tournament

    note_start_files(bots)
    progress = ProgressDisplay()
    with progress.shown(shared.out):
        keywords = shared.keywords() | progress.callbacks()
        keywords["extend"] = extend
        result = run_tournament(game, bots, format=format_, games=games, rounds=rounds, **keywords)
    if shared.as_json:
        report.print_json(result)
    else:
        report.print_tournament(result)
    report.conclude(result, shared.out)
