"""`botbattle tournament`"""

from typing import Annotated

import typer

from botbattle.cli import flags, tournament_flags
from botbattle.gamekit.options import parse_assignments
from botbattle.sandbox.probe import SandboxMode
from botbattle.tournament.settings import DEFAULT_GAMES, Format


def tournament(
    game: flags.Game,
    bots: Annotated[list[str], typer.Argument(metavar="BOT...", help=flags.BOT_HELP)],
    format_: Annotated[
        Format, typer.Option("--format", help="In a gauntlet, the first bot plays each other one.")
    ] = Format.ROUND_ROBIN,
    games: Annotated[
        int, typer.Option(help="Games for each pairing: an even number, as seats are swapped.")
    ] = DEFAULT_GAMES,
    rounds: Annotated[
        int | None, typer.Option(help="Swiss rounds. Enough to find a winner if left out.")
    ] = None,
    seed: tournament_flags.Seed = None,
    jobs: tournament_flags.Jobs = None,
    out: tournament_flags.Out = None,
    scheduler: tournament_flags.Scheduler = None,
    as_json: tournament_flags.AsJson = False,
    option: flags.Options = None,
    timeout_ms: flags.TimeoutMs = None,
    startup_ms: flags.StartupMs = flags.DEFAULT_LIMITS.startup_ms,
    memory_mb: flags.MemoryMb = flags.DEFAULT_LIMITS.memory_mb,
    sandbox: flags.Sandbox = SandboxMode.AUTO,
) -> None:
    """Play a tournament, and rank and rate the bots."""
    # Slow to load.
    from botbattle.cli import tournament_report as report
    from botbattle.cli.tournament_progress import ProgressDisplay
    from botbattle.tournament.api import run_tournament

    progress = ProgressDisplay()
    with progress.shown(out):
        result = run_tournament(
            game,
            bots,
            format=format_,
            games=games,
            rounds=rounds,
            seed=seed,
            out=out,
            jobs=jobs,
            scheduler=scheduler,
            options=parse_assignments(option or []),
            timeout_ms=timeout_ms,
            startup_ms=startup_ms,
            memory_mb=memory_mb,
            sandbox=sandbox,
            on_progress=progress.update,
            on_notice=progress.notice,
        )
    if as_json:
        report.print_json(result)
    else:
        report.print_tournament(result)
    report.print_ending(result.matches, result.void_games, out)
    if result.void_games:
        raise typer.Exit(1)
