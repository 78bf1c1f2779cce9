"""rounds/: each Swiss round's tables, saved before its first game, so that it is paired once."""

import os
from pathlib import Path

import msgspec

from botbattle.tournament.storage.store import Store, replacing


class Round(msgspec.Struct, frozen=True):
    basis: str
    """A hash of the seed and the points that it was paired from."""
    tables: list[tuple[str, ...]]
    """In the order of their games. One name is a bye."""


class SavedRounds:
    def __init__(self, store: Store, folder: Path) -> None:
        self._store, self._folder = store, folder / "rounds"

    def load(self, number: int) -> Round | None:
        """None if it is missing or damaged, which costs only the time to work it out again."""
        try:
            return msgspec.json.decode(self._path(number).read_bytes(), type=Round)
        except (FileNotFoundError, msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            return None

    def save(self, number: int, paired: Round) -> None:
        with self._store.writing():
            self._folder.mkdir(exist_ok=True)
            with replacing(self._path(number)) as file:
                file.write(msgspec.json.encode(paired) + b"\n")
                file.flush()
                os.fsync(file.fileno())

    def tables_begun(self, before: int, tables: int, games: int) -> dict[int, frozenset[str]]:
        """Who sits at each that has a result, by its place in the round after game `before`."""
        results, begun = self._store.results, {}
        for place in range(tables):
            first = before + place * games + 1
            numbers = range(first, min(first + games, results.last_number + 1))
            if number := next((each for each in numbers if each in results), None):
                begun[place] = frozenset(results[number].players)
        return begun

    def _path(self, number: int) -> Path:
        return self._folder / f"{number:03}.json"
