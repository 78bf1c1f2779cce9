"""From the words that name players to seats with built bots."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import msgspec

from botbattle.bots.build import build
from botbattle.bots.source import BotSource, read_bot
from botbattle.errors import UserError
from botbattle.gamekit.folder import GameFolder
from botbattle.gamekit.samples import BUILT_IN_PREFIX, sample_bot
from botbattle.match.spec import Seat

HUMAN = "human"


def find_bot(game: GameFolder, name: str) -> BotSource:
    if not name:
        raise UserError("There is no bot at an empty path. Give a file, a folder or builtin:NAME.")
    if name.startswith(BUILT_IN_PREFIX):
        return sample_bot(game, name.removeprefix(BUILT_IN_PREFIX))
    return read_bot(Path(name))


def take_seat(game: GameFolder, name: str, *, sandboxed: bool) -> Seat:
    if name == HUMAN:
        return Seat("You", None)
    bot = build(find_bot(game, name), sandboxed=sandboxed)
    return Seat(bot.name, bot)


def pair(first: Seat, second: Seat) -> tuple[Seat, Seat]:
    """Two seats with names that tell them apart."""
    if first.bot is None and second.bot is None:
        names = ["Person 1", "Person 2"]
    else:
        names = distinct_names([first.name, second.name])
    rename = msgspec.structs.replace
    return rename(first, name=names[0]), rename(second, name=names[1])


def distinct_names(names: Sequence[str]) -> list[str]:
    """The same names, numbered where they collide: bot-1, bot-2."""
    counts, taken, distinct = Counter(names), set(names), []
    for name in names:
        if counts[name] > 1:
            name = next(
                new for n in range(1, 2 * len(names)) if (new := f"{name}-{n}") not in taken
            )
            taken.add(name)
        distinct.append(name)
    return distinct
