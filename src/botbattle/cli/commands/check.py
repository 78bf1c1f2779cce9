"""`botbattle check`"""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from botbattle.cli import flags
from botbattle.cli.start_files import note_start_files
from botbattle.cli.terminal import indented, say
from botbattle.errors import UserError
from botbattle.execution.service import Execution
from botbattle.filetree import read_upload
from botbattle.gamekit.folder import find_game
from botbattle.match.checks.bot_check import BotReport, check_bot
from botbattle.match.checks.game_check import GameReport, check_game
from botbattle.match.checks.positions.checking import PositionResult, State, check_positions
from botbattle.match.checks.positions.file import Position, read_positions
from botbattle.match.seating import find_bot
from botbattle.match.spec import MatchSpec, Seat
from botbattle.match.stream.messages import Turn
from botbattle.viewer.load_check import check_viewer

_STATES = {
    State.PASSED: ("pass", "green"),
    State.FAILED: ("FAIL", "red"),
    State.UNUSABLE: ("????", "yellow"),
}


@flags.with_shared_flags
def check(
    game: flags.Game,
    bot: Annotated[str | None, typer.Argument(metavar="[BOT]", help=flags.BOT_HELP)] = None,
    seed: Annotated[int, typer.Option(help="The first match's seed.")] = 1,
    positions: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Try the bot on these positions, pinned in the Arena."),
    ] = None,
    *,
    shared: flags.MatchFlags,
) -> None:
    """Look for mistakes in a game or, given one, in a bot."""
    folder, options, limits = find_game(game), shared.options(), shared.limits()
    if positions and bot is None:
        raise UserError(f"--positions needs a bot, as in: botbattle check {game} my_bot.py ...")
    pinned = positions and read_positions(str(positions), read_upload(positions), folder.id)
    with Execution(sandboxed=shared.sandboxed()) as execution:
        if bot is None:
            report = execution.check(partial(check_game, first_seed=seed), folder, options, limits)
            check_viewer(folder, report)
            problems = _of_game(folder.id, report)
        else:
            note_start_files([bot])
            built = execution.job().build(find_bot(folder, bot))
            if pinned:
                execution.set_up(folder, options)  # A wrong --option is not each position's fault.
                spec = MatchSpec(folder, (Seat(built.name, built),), seed, options, limits)
                results = check_positions(execution.job().match, spec, pinned)
                raise typer.Exit(0 if _passes_all(built.name, pinned, results) else 1)
            checker = partial(check_bot, bot=Seat(built.name, built), first_seed=seed)
            problems = _of_bot(built.name, execution.check(checker, folder, options, limits))
    for problem in problems:
        say(f"\nProblem:\n{indented(problem, '  ')}", colour="red")
    if problems:
        raise typer.Exit(1)
    say("No problems found.", colour="green")


def _of_game(game_id: str, report: GameReport) -> list[str]:
    say(f"{game_id}: matches played between its sample bots: {report.matches}.")
    for note in report.notes:
        say(f"Note: {note}", colour="yellow")
    return list(report.problems.values())


def _of_bot(name: str, report: BotReport) -> list[str]:
    deeds, scores = [], report.solo_scores
    if scores:
        deeds.append(f"scored {sum(scores) / len(scores):,.1f} on average in {len(scores)} alone")
    if contested := report.matches - len(scores):
        deeds.append(f"won {report.wins} of {contested} against {report.opponent}")
    say(f"{name} builds, and {' and '.join(deeds)}.")
    _say_slowest("Slowest first move, with start-up", report.first_turns)
    _say_slowest("Slowest move after that", report.later_turns)
    return list(report.problems.values())


def _passes_all(name: str, positions: list[Position], results: Iterable[PositionResult]) -> bool:
    passed = 0
    for number, (position, result) in enumerate(zip(positions, results, strict=True), 1):
        word, colour = _STATES[result.state]
        say(f"{word}  {position.name or f'Position {number}'}: {result.detail}", colour=colour)
        if result.state == State.PASSED:
            passed += 1
            continue
        say(indented(f"Its board: {position.board:.2000}", "      "), dim=True)
        for line in result.log:
            say(f"      log: {line:.200}", dim=True)
    say(f"{name} passes {passed} of {len(positions)}.", bold=True)
    return passed == len(positions)


def _say_slowest(label: str, turns: list[Turn]) -> None:
    if turns:
        times = [(turn.ms, turn.limit_ms + (turn.startup_ms or 0)) for turn in turns]
        ms, limit = max(times, key=lambda time: time[0] / time[1])
        say(f"{label}: {ms:,.1f} ms, of a limit of {limit:,} ms ({ms / limit:.0%}).")
