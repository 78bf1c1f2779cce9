"""Running a game's code to get its class."""

import difflib
import importlib.util
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

from botbattle.errors import GameError
from botbattle.gamekit.interface import BaseGame, GameInterface, GameRules, interface_names

GameFactory = Callable[[], GameRules | GameInterface]
GameClass = type[GameRules | GameInterface]

BUNDLED_GAME = "bundled_game"
"""A folder of the package that a bot is given, which holds the game of its match."""
BUNDLED_ID = "bundled_game.txt"


def load_python_game(code: Path) -> GameClass:
    """As a program of its own, which changes how this process imports: so only in a worker."""
    # Stale bytecode could hide an edit, and the folder may not be ours to write in.
    sys.dont_write_bytecode = True
    # A sibling file can be imported as `from . import board`, or as `import board`.
    sys.path.insert(0, str(code.parent))
    spec = importlib.util.spec_from_file_location(
        "game", code, submodule_search_locations=[str(code.parent)]
    )
    if spec is None or spec.loader is None:
        raise GameError(f"Rename {code.name} to game.py.")
    module = sys.modules["game"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return game_class_in(module)


def game_class_in(module: ModuleType) -> GameClass:
    game_class = getattr(module, "Game", None)
    if not (isinstance(game_class, type) and issubclass(game_class, GameRules | GameInterface)):
        raise GameError(
            "game.py must define `class Game(GameRules)` or `class Game(GameInterface)`, "
            "after importing that class from botbattle."
        )
    if missing := sorted(game_class.__abstractmethods__):
        meant = {right: wrong for wrong, right in misspelt_names(game_class).items()}
        raise GameError(
            " ".join(
                f"Game has no {name} method: "
                + (f"rename {meant[name]} to {name}." if name in meant else "add it.")
                for name in missing
            )
        )
    return game_class


def misspelt_names(game_class: type[BaseGame]) -> dict[str, str]:
    """The game's own names that look like a part of the interface that it left undefined."""
    kind = GameRules if issubclass(game_class, GameRules) else GameInterface
    own = {
        name
        for base in game_class.__mro__
        if base not in kind.__mro__
        for name in vars(base)
        if not name.startswith("_")
    }
    interface = set(interface_names(kind))
    undefined = {_plain(name): name for name in interface - own}
    return {
        name: undefined[close[0]]
        for name in sorted(own - interface)
        if (close := difflib.get_close_matches(_plain(name), undefined, n=1, cutoff=0.88))
    }


def _plain(name: str) -> str:
    """So that the Java spelling, getInitialGameStateJSON, matches the Python one."""
    plain = name.lower().replace("_", "").removesuffix("json")
    return plain.replace("1", "one").replace("2", "two")
