"""Bot!Battle!: an arena where bots play games."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from botbattle.api import play
    from botbattle.errors import BuildError, UserError
    from botbattle.gamekit.interface import GameInterface, GameRules, GameType
    from botbattle.gamekit.quoting import quoted
    from botbattle.gamekit.state import GameState
    from botbattle.simulation.learning import pettingzoo_env
    from botbattle.simulation.simulator import Simulation, simulate

__all__ = [
    "BuildError",
    "GameInterface",
    "GameRules",
    "GameState",
    "GameType",
    "Simulation",
    "UserError",
    "pettingzoo_env",
    "play",
    "quoted",
    "simulate",
]

# Loaded on first use, so that a command pays only for what it needs.
_HOMES = {
    "BuildError": "errors",
    "GameInterface": "gamekit.interface",
    "GameRules": "gamekit.interface",
    "GameState": "gamekit.state",
    "GameType": "gamekit.interface",
    "Simulation": "simulation.simulator",
    "UserError": "errors",
    "pettingzoo_env": "simulation.learning",
    "play": "api",
    "quoted": "gamekit.quoting",
    "simulate": "simulation.simulator",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'botbattle' has no attribute {name!r}")
    found = globals()[name] = getattr(import_module(f"botbattle.{_HOMES[name]}"), name)
    return found
