"""`botbattle compare`"""

from typing import Annotated

import typer

from botbattle.cli import flags, tournament_flags
from botbattle.gamekit.options import parse_assignments
from botbattle.sandbox.probe import SandboxMode
from botbattle.tournament.settings import DEFAULT_COMPARE_GAMES, DEFAULT_SPRT_GAMES

_GAMES_HELP = (
    f"An even number: {DEFAULT_COMPARE_GAMES} if left out. "
    f"With --sprt, the most to play: {DEFAULT_SPRT_GAMES:,} if left out."
)


def compare(
    game: flags.Game,
    new: Annotated[str, typer.Argument(metavar="NEW", help=flags.BOT_HELP)],
    old: Annotated[str, typer.Argument(metavar="OLD", help="The bot to measure it against.")],
    games: Annotated[int | None, typer.Option(help=_GAMES_HELP)] = None,
    sprt: Annotated[
        tuple[float, float] | None,
        typer.Option(metavar="ELO0 ELO1", help="Stop once it is clear which of these NEW gains."),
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
    """Find out whether a new bot is really better than an old one."""
    # Slow to load.
    from botbattle.cli import tournament_report as report
    from botbattle.cli.tournament_progress import ProgressDisplay
    from botbattle.tournament import api

    progress = ProgressDisplay()
    with progress.shown(out):
        result = api.compare(
            game,
            new,
            old,
            games=games,
            sprt=sprt,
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
        limits = {
            "--timeout-ms": (timeout_ms, None),
            "--startup-ms": (startup_ms, flags.DEFAULT_LIMITS.startup_ms),
            "--memory-mb": (memory_mb, flags.DEFAULT_LIMITS.memory_mb),
        }
        given = [f"--option={assignment}" for assignment in option or []]
        given += [f"{flag}={value}" for flag, (value, usual) in limits.items() if value != usual]
        report.print_comparison(result, game, [new, old], given)
    report.print_ending(result.matches, result.void_games, out)
    if result.void_games:
        raise typer.Exit(1)
