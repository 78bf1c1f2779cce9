"""Giving a Python bot the simulator and the rules of its game."""

import functools
import json
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from botbattle import filetree
from botbattle.bots.bot import Bot
from botbattle.bots.languages import python
from botbattle.bots.packages.folder import compile_and_seal, importing_from
from botbattle.cache import cached_folder
from botbattle.errors import HostError, UserError
from botbattle.gamekit.bundle import bundle, can_bundle
from botbattle.gamekit.folder import GameFolder
from botbattle.gamekit.options import OptionValue

_INSIDE = "/botbattle/rules"


def with_rules(bot: Bot, game: GameFolder, options: Mapping[str, OptionValue], players: int) -> Bot:
    """The bot, able to simulate this game. It is told no seed, and nothing of the position."""
    if bot.language != python.LANGUAGE.id:
        return bot
    try:
        folder = rules_folder(game)
    except (UserError, OSError, subprocess.TimeoutExpired) as error:
        raise HostError(f"This machine cannot offer bots the game's rules. {error}") from error
    if folder is None:
        return bot
    bot = importing_from(bot, _INSIDE, folder)
    variables = {"BOTBATTLE_OPTIONS": json.dumps(dict(options)), "BOTBATTLE_PLAYERS": str(players)}
    return replace(bot, launch=replace(bot.launch, environment=bot.launch.environment | variables))


def rules_folder(game: GameFolder) -> Path | None:
    """For a bot's import path. None for a game whose rules cannot run inside a bot."""
    files, version = _bundle(game)

    def fill(folder: Path) -> None:
        filetree.write_files(folder, files)
        compile_and_seal(folder)

    return cached_folder("rules", (sys.version, version), fill) if files else None


@functools.lru_cache(maxsize=4)
def _bundle(game: GameFolder) -> tuple[filetree.Files, str]:
    files = bundle(game) if can_bundle(game) else {}
    return files, filetree.content_hash(files)
