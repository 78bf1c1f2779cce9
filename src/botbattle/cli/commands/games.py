"""`botbattle games`"""

from typing import Annotated

import typer

from botbattle.cli.game_info import describer
from botbattle.cli.terminal import note, say
from botbattle.errors import GameError, UserError
from botbattle.gamekit import openspiel
from botbattle.gamekit.folder import installed_games, open_game
from botbattle.gamekit.samples import BUILT_IN_PREFIX, opponents
from botbattle.gamekit.seats import players_in_words


def games(
    every: Annotated[bool, typer.Option("--all", help="List OpenSpiel's games too.")] = False,
) -> None:
    """List the games, with their options and built-in opponents."""
    with describer() as describe:
        for game_id, path in installed_games().items():
            try:
                game = open_game(path, game_id)
                info = describe(game)
            except (GameError, UserError) as error:
                note(f"{game_id} cannot be played. {error}")
                continue
            say(f"{game_id}: {info.name}", bold=True)
            say(f"  for:       {players_in_words(info.players)}")
            if info.bank_ms:
                say(f"  time bank: {info.bank_ms:,} ms")
            if names := opponents(game):
                say("  opponents: " + ", ".join(BUILT_IN_PREFIX + name for name in names))
            if info.options:
                say("  options:   " + ", ".join(f"{k}={v}" for k, v in info.options.items()))
            if game.rules_page:
                say(f"  rules:     {game.rules_page}")
    if every:
        _list_openspiel()
    else:
        note("For chess, Go, poker and a hundred more, run: botbattle games --all")


def _list_openspiel() -> None:
    if not openspiel.is_installed():
        note(openspiel.NOT_INSTALLED)
        return
    from botbattle.gamekit.openspiel import registry

    for game_id in registry.titles():
        entry = registry.entry(game_id.removeprefix(openspiel.PREFIX))
        say(f"{game_id}: {entry.title}", bold=True)
        say(f"  for:       {players_in_words(entry.players)}")
        say(f"  opponents: {BUILT_IN_PREFIX}random")
        if entry.options:
            shown = (f"{name}={_short(value)}" for name, value in entry.options.items())
            say("  options:   " + ", ".join(shown))


def _short(value: object) -> str:
    """A map or a position is too long to list."""
    return "…" if len(str(value)) > 30 or "\n" in str(value) else str(value)
