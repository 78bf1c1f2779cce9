"""OpenSpiel's games, as `openspiel:NAME`. This module, and `pictures`, work without the extra."""

from importlib.util import find_spec

from botbattle.errors import GameError
from botbattle.gamekit.interface import GameRules

PREFIX = "openspiel:"
NOT_INSTALLED = "OpenSpiel's games need an extra. In a clone, run: pip install '.[openspiel]'"


def is_openspiel(game_id: str) -> bool:
    return game_id.startswith(PREFIX)


def is_installed() -> bool:
    return find_spec("pyspiel") is not None


def game_class(name: str) -> type[GameRules]:
    """What such a game's game.py calls, wherever its folder has been stored or sent."""
    if not is_installed():
        raise GameError(NOT_INSTALLED)
    from botbattle.gamekit.openspiel import adapter

    return adapter.game_class(name)
