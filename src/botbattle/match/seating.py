"""Turning the players that a command names into seats with built bots."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import msgspec

from botbattle.bots.parameters import split_name, split_path
from botbattle.bots.source import BotSource, read_bot
from botbattle.errors import UserError
from botbattle.filetree import HIGHEST_UPLOAD_MB
from botbattle.gamekit.folder import GameFolder
from botbattle.gamekit.samples import BUILT_IN_PREFIX, sample_bot
from botbattle.match.spec import Seat

HUMAN = "human"


def find_bot(game: GameFolder, name: str) -> BotSource:
    if name.startswith(BUILT_IN_PREFIX):
        name, parameters = split_name(name.removeprefix(BUILT_IN_PREFIX))
        return sample_bot(game, name).given(parameters)
    return read_named_bot(name)


def path_of(name: str) -> str:
    """A bot as the command line names it, less its parameters."""
    return (split_name if name.startswith(BUILT_IN_PREFIX) else split_path)(name)[0]


def read_named_bot(name: str) -> BotSource:
    path, parameters = split_path(name)
    if not path:
        raise UserError("There is no bot at an empty path. Give a file, a folder or builtin:NAME.")
    return read_bot(Path(path), limit_mb=HIGHEST_UPLOAD_MB).given(parameters)


def take_seat(game: GameFolder, name: str, *, sandboxed: bool) -> Seat:
    from botbattle.bots.build import build  # Needs POSIX.

    if name == HUMAN:
        return Seat("You", None)
    bot = build(find_bot(game, name), sandboxed=sandboxed)
    return Seat(bot.name, bot)


def named_apart(seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """The same seats, with names that tell them apart."""
    has_people = sum(seat.bot is None for seat in seats) > 1
    names = distinct_names(
        [
            f"Person {number}" if has_people and seat.bot is None else seat.name
            for number, seat in enumerate(seats, 1)
        ]
    )
    return tuple(msgspec.structs.replace(s, name=n) for s, n in zip(seats, names, strict=True))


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
