"""Turning the bots that a command names into sources with distinct names."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from botbattle.bots.parameters import short_suffix, split_path
from botbattle.bots.source import AnyBot
from botbattle.errors import UserError
from botbattle.filetree import archive_stem, is_archive
from botbattle.gamekit.samples import BUILT_IN_PREFIX
from botbattle.match.seating import HUMAN, distinct_names

FindBot = Callable[[str], AnyBot]


class Entrant(NamedTuple):
    name: str
    source: AnyBot | None
    error: str | None = None
    """Why there is no source."""
    numbered_from: str | None = None
    """Where it came from, if it shares its own name with another."""

    def renamed(self, name: str) -> "Entrant":
        source = self.source and msgspec.structs.replace(self.source, name=name)
        return self._replace(name=name, source=source)


def read_entrants(find: FindBot, words: Sequence[str], *, by_position: bool) -> list[Entrant]:
    """In the order given. Names that collide are numbered by path, or else by position."""
    entrants = [_read(find, word) for word in words]
    order = list(range(len(words)))
    if not by_position:
        order.sort(key=lambda index: _origin(words[index]))
    names = distinct_names([entrants[index].name for index in order])
    for index, name in zip(order, names, strict=True):
        if name != entrants[index].name:
            entrants[index] = entrants[index].renamed(name)._replace(numbered_from=words[index])
    return entrants


def bots_in_words(count: int) -> str:
    return {1: "one bot", 2: "two bots"}.get(count, f"{count} bots")


def _read(find: FindBot, word: str) -> Entrant:
    if word == HUMAN:
        raise UserError("Only bots can play here. To play one yourself, use: botbattle play")
    try:
        source = find(word)
    except UserError as error:
        # A slip in the command is for its author to fix. One student's bad zip stops nobody else.
        text, parameters = split_path(word)
        if not text or not os.path.exists(path := Path(text)):  # noqa: PTH110
            raise
        stem = archive_stem(path.name) if is_archive(path.name) else path.stem
        name = path.resolve().name if path.is_dir() else stem
        message = str(error).encode(errors="replace").decode()
        name = "".join(filter(str.isprintable, name)).strip() or "bot"
        return Entrant(name + short_suffix(parameters), None, message)
    return Entrant(source.name, source)


def _origin(word: str) -> str:
    return word if word.startswith(BUILT_IN_PREFIX) else os.path.realpath(word)
