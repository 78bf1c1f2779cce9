"""From a game's name to its imported class: on this machine, or inside a bot."""

import json
import os
from pathlib import Path, PurePath

from botbattle.errors import UserError
from botbattle.gamekit.loading import BUNDLED_GAME, BUNDLED_ID
from botbattle.gamekit.options import OptionValue
from botbattle.simulation.importing import ImportedGame

_PACKAGE = Path(__file__).resolve().parent.parent
_IS_IN_A_BOT = (_PACKAGE / BUNDLED_ID).exists()

_fixed: dict[str | None, ImportedGame] = {}
"""By name, those whose files do not change."""
_editable: dict[str, ImportedGame] = {}
"""By the whole path that the name would be."""


def imported_game(name: str | None) -> ImportedGame:
    if game := _fixed.get(name):
        return game
    if _IS_IN_A_BOT:
        return _fixed.setdefault(name, _bundled(name))
    if name is None:
        raise UserError('Name the game, as in simulate("connect-four").')
    path = os.path.abspath(name)  # noqa: PTH100 (resolving links is slow)
    if (game := _editable.get(path)) and not game.was_edited():
        return game
    from botbattle.gamekit.folder import BUILT_IN_GAMES, find_game  # A bot has no such module.

    folder = find_game(name)
    if folder.is_java:
        raise UserError(f"{folder.id} is a Java game, and only Python games can be simulated.")
    game = ImportedGame(folder.id, folder.code)
    if folder.path.parent == BUILT_IN_GAMES and name == folder.id:
        _fixed[name] = game
    else:
        if Path(path).is_file():
            game.watch(path)  # A zip.
        _editable[path] = game
    return game


def match_settings() -> tuple[dict[str, OptionValue], int | None]:
    """Inside a bot, the options and the number of players of its match."""
    if not _IS_IN_A_BOT:
        return {}, None
    options, players = os.getenv("BOTBATTLE_OPTIONS", "{}"), os.getenv("BOTBATTLE_PLAYERS", "null")
    return json.loads(options), json.loads(players)


def _bundled(name: str | None) -> ImportedGame:
    game_id = (_PACKAGE / BUNDLED_ID).read_text(encoding="utf-8")
    # The path that found the game on its author's computer will do.
    if name is not None and game_id not in (name, PurePath(name).name, PurePath(name).stem):
        raise UserError(
            f"A bot can simulate only the game that it is playing, {game_id}, not {name!r}. "
            "Leave the name out, as in simulate(board=line)."
        )
    if None not in _fixed:
        _fixed[None] = ImportedGame(game_id, _PACKAGE / BUNDLED_GAME / "game.py")
    return _fixed[None]
