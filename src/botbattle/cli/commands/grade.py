"""`botbattle grade`"""

from pathlib import Path
from typing import Annotated

import typer

from botbattle.cli import flags
from botbattle.cli.start_files import note_start_files
from botbattle.errors import UserError
from botbattle.sandbox.mode import SandboxMode


def grade(
    game: flags.Game,
    bots: Annotated[list[str] | None, typer.Argument(metavar="BOT...", help=flags.BOT_HELP)] = None,
    rubric: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The games to play, and their points.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Keep receipts here, and play only what has changed."),
    ] = None,
    verify: Annotated[
        Path | None, typer.Option(metavar="RECEIPT", help="Check a receipt. It needs no bot.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(help="Games at once. One for each core if left out.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
    ] = None,
    sandbox: flags.Sandbox = SandboxMode.AUTO,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Mark bots by a rubric, or check the receipt of a mark."""
    # Slow to load.
    from botbattle.cli import mark_report as report
    from botbattle.cli.tournament_progress import ProgressDisplay
    from botbattle.tournament.marks import api

    if verify and (bots or rubric or out):
        raise UserError("A receipt has all that --verify needs. Give no bot, --rubric or --out.")
    if verify:
        found = api.verify_receipt(game, verify)
        report.print_verification(found, as_json=as_json)
        raise typer.Exit(0 if found.holds else 1)
    if not (bots and rubric):
        raise UserError(
            "To mark bots: botbattle grade GAME BOT... --rubric FILE\n"
            "To check a mark: botbattle grade GAME --verify RECEIPT"
        )
    note_start_files(bots)
    progress = ProgressDisplay()
    with progress.shown(out):
        marks = api.grade(
            game,
            bots,
            rubric=rubric,
            out=out,
            jobs=jobs,
            scheduler=scheduler,
            sandbox=sandbox,
            **progress.callbacks(),
        )
    report.print_marks(marks, out, as_json=as_json)
    if any(mark.mark is None for mark in marks):
        raise typer.Exit(1)
