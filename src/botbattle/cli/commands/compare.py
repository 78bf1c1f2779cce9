"""`botbattle compare`"""

from pathlib import Path
from typing import Annotated

import typer

from botbattle.cli import flags
from botbattle.cli.remote import chosen_arena
from botbattle.cli.start_files import note_start_files
from botbattle.cli.terminal import note
from botbattle.gamekit.folder import installed_games
from botbattle.host import can_run_bots
from botbattle.tournament.settings import DEFAULT_COMPARE_GAMES, DEFAULT_SPRT_GAMES

_GAMES_HELP = (
    f"A multiple of the seats: {DEFAULT_COMPARE_GAMES}, rounded up, if left out. "
    f"With --sprt, the most to play: {DEFAULT_SPRT_GAMES:,} if left out."
)


@flags.with_shared_flags
def compare(
    game: flags.Game,
    new: Annotated[str, typer.Argument(metavar="NEW", help=flags.BOT_HELP)],
    old: Annotated[str, typer.Argument(metavar="OLD", help="The bot to measure it against.")],
    against: Annotated[
        list[str] | None,
        typer.Option(
            metavar="BOT", help="An opponent for NEW and OLD to play in turn. May repeat."
        ),
    ] = None,
    games: Annotated[int | None, typer.Option(help=_GAMES_HELP)] = None,
    sprt: Annotated[
        tuple[float, float] | None,
        typer.Option(metavar="ELO0 ELO1", help="Stop once it is clear which of these NEW gains."),
    ] = None,
    require: Annotated[
        list[str] | None,
        typer.Option(
            metavar="VERDICT", help="Exit with 1 on any other verdict, as in: --require better"
        ),
    ] = None,
    server: flags.Server = None,
    token: flags.Token = None,
    contest: flags.Contest = None,
    *,
    shared: flags.TournamentFlags,
) -> None:
    """Find out whether a new bot is really better than an old one."""
    # Slow to load.
    from botbattle.cli import tournament_report as report
    from botbattle.cli.tournament_progress import ProgressDisplay
    from botbattle.tournament import api
    from botbattle.tournament.statistics.comparison import VerdictError

    bots = [new, old, *(against or [])]
    note_start_files(bots)
    progress = ProgressDisplay()
    with (
        chosen_arena("compare", server, token, contest, game, shared) as arena,
        progress.shown(shared.out),
    ):
        keywords = shared.keywords() | progress.callbacks()
        keywords["_arena"] = arena
        keywords |= {"against": against, "games": games, "sprt": sprt, "require": require or ()}
        try:
            result, unmet = api.compare(game, new, old, **keywords), ""
        except VerdictError as error:
            result, unmet = error.comparison, str(error)
    if shared.as_json:
        report.print_json(result)
    else:
        for_play = _flags_for_play(shared)
        if server and not (can_run_bots() and (game in installed_games() or Path(game).exists())):
            for_play.append(f"--server={server}")  # Only where `play` would fail without it.
            for_play += [f"--contest={contest}"] if contest else []
        report.print_comparison(result, game, bots, for_play)
    report.conclude(result, shared.out)
    if unmet:
        note(unmet)
        raise typer.Exit(1)


def _flags_for_play(shared: flags.MatchFlags) -> list[str]:
    given = [f"--option={assignment}" for assignment in shared.option or []]
    given += [f"--package={name}" for name in shared.package or []]
    given += ["--rules-in-bots"] * shared.rules_in_bots
    for name in ("timeout_ms", "startup_ms", "memory_mb", "bank_ms"):
        if (value := getattr(shared, name)) != getattr(flags.LimitFlags(), name):
            given.append(f"--{name.replace('_', '-')}={value}")
    return given
