"""The folder of an OpenSpiel game, so that all else can treat it as any other game."""

import functools
from importlib import metadata
from pathlib import Path
from random import Random
from string import Template

from botbattle import filetree
from botbattle.gamekit.interface import GameType
from botbattle.gamekit.openspiel import PREFIX, registry
from botbattle.gamekit.openspiel.adapter import game_class
from botbattle.gamekit.seats import players_in_words

_TEMPLATE = Path(__file__).resolve().parent.parent / "templates/openspiel"
_LONGEST_EXAMPLE = 1_500


@functools.cache
def game_files(name: str) -> filetree.Files:
    """They name OpenSpiel's version, so that an upgrade makes a new version of the game."""
    entry = registry.entry(name)
    options = (f"- `{option}`: `{value!r:.60}`" for option, value in entry.options.items())
    facts = {
        "name": name,
        "id": PREFIX + name,
        "title": entry.title,
        "version": metadata.version("open-spiel"),
        "players": players_in_words(entry.players),
        "board": _first_board(entry),
        "options": "\n".join(options) or "This game has none.",
    }
    files = filetree.read_folder(_TEMPLATE)
    for path in ("game.py", "rules.md"):
        files[path] = Template(files[path].decode()).substitute(facts).encode()
    return files


def _first_board(entry: registry.Entry) -> str:
    for seed in range(100):  # A game of cards can be over at the deal.
        game = game_class(entry.name)()
        game.rng, game.player_count = Random(seed), entry.players[0]
        game.initialize_game(GameType.BOT_VS_BOT)
        if not game.is_game_over():
            break
    board = game.get_board(game.get_players_for_current_turn()[0])
    return board if len(board) <= _LONGEST_EXAMPLE else board[:_LONGEST_EXAMPLE] + "…"
