"""`botbattle new game` and `botbattle new bot`"""

import os
import re
from pathlib import Path
from typing import Annotated

import typer

from botbattle.bots.languages import SOURCE_LANGUAGES, language_named, language_of
from botbattle.cli import flags
from botbattle.cli.game_info import describer
from botbattle.cli.outputs import write_output
from botbattle.cli.terminal import command_line, note, say
from botbattle.errors import GameError, UserError
from botbattle.gamekit import samples, scaffold
from botbattle.gamekit.folder import GameFolder, find_game
from botbattle.gamekit.seats import MAX_SEATS
from botbattle.host import can_run_bots

app = typer.Typer(help="Start a new game or a new bot.", no_args_is_help=True)
_LANGUAGE_HELP = ", ".join(language.id for language in SOURCE_LANGUAGES)


@app.command("game")
def new_game(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    players: Annotated[
        str | None,
        typer.Option(metavar="N", help="How many can play: 1 for a puzzle, 3, or 2-4."),
    ] = None,
) -> None:
    """Write a small complete game to build on."""
    seats = None if players is None else _seat_range(players)
    scaffold.write_game(folder, seats)
    name = command_line([str(folder)])
    try_it = "Try" if can_run_bots() else "To run it you need WSL. There, try"
    say(f"Wrote a game to {folder}. Its rules are in game.py. {try_it}:")
    say(f"  botbattle play {name} human" + " builtin:random" * (seats[0] - 1 if seats else 1))
    say(f"  botbattle serve --game {name}")
    say(f"  botbattle check {name}")


def _seat_range(typed: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d)(?:\s*(?:-|\N{EN DASH}|,|\.\.|to)\s*(\d))?", typed.strip())
    fewest, most = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
    if not 1 <= fewest <= most <= MAX_SEATS:
        raise UserError(
            f"--players is a number from 1 to {MAX_SEATS}, or the fewest and the most, "
            f"as in 2-4, not {typed!r}."
        )
    return fewest, most


@app.command("bot")
def new_bot(
    game: flags.Game,
    language: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"{_LANGUAGE_HELP}. Python if left out.")
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE")] = None,
) -> None:
    """Write a starter bot for a game."""
    folder = find_game(game)
    implied = language_of(output.name) if output else None
    chosen = implied if implied and not language else language_named(language or "python")
    if output and implied is not chosen:
        raise UserError(f"A {chosen.title} bot's file name must end in {chosen.suffixes[0]}.")
    own = samples.starters(folder).get(chosen.id)
    starter = own or scaffold.general_starter(chosen)
    output = output or Path(scaffold.starter_name(starter))
    write_output(output, starter.read_bytes(), "xb")
    if not own:
        note(f"{folder.id} has no {chosen.title} starter, so this one knows nothing of its rules.")
    say(f"Wrote {output}. Change the function at its top, then try it:")
    opponent = [samples.BUILT_IN_PREFIX + name for name in samples.opponents(folder)] or ["human"]
    others = opponent[:1] * (_fewest_players(folder) - 1)
    has_a_place = can_run_bots() or os.environ.get("BOTBATTLE_SERVER")
    server = [] if has_a_place else ["--server", "URL"]
    say("  " + command_line(["botbattle", "play", game, str(output), *others, *server]))


def _fewest_players(game: GameFolder) -> int:
    try:
        with describer() as describe:
            return describe(game).players[0]
    except (GameError, UserError):
        return 2  # The starter is still of use, and `play` will say what is wrong with the game.
