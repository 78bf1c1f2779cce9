"""What all readers of finished finals share, worked out once in each process.

A count is found by all that the database says of it, so no process can show a stale one.
"""

import functools
import hashlib
import threading
from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import msgspec
from django.db.models.functions import Coalesce

from botbattle.match.seating import distinct_names
from botbattle.tournament.settings import Settings
from botbattle.tournament.storage.results_file import Matches, ResultsFile
from botbattle.tournament.storage.store import RESULTS, SETTINGS, replacing
from botbattle.web.contests.models import Finalist, Run, built_in_label
from botbattle.web.contests.runs import lifecycle

if TYPE_CHECKING:
    from botbattle.tournament.formats.base import Pairing
    from botbattle.tournament.statistics.summary import Tournament

Value = TypeVar("Value")

IS_DISQUALIFIED = Coalesce("entry__disqualified", "was_disqualified")
"""`Finalist.is_disqualified`, as a column."""
_PAIRINGS = "pairings.json"
_finding = threading.Lock()


class FinalistRow(NamedTuple):
    """All of a finalist that its results depend on. A thousand models would take too long."""

    pk: int
    name: str
    is_disqualified: bool
    entry_id: int | None
    owner_id: int | None
    """The entry that has its version now, and so its logs."""


class _Subject(NamedTuple):
    run_id: int
    folder: Path
    games: int
    rounds: int
    finalists: tuple[tuple[Any, ...], ...]
    guests: tuple[tuple[str, str], ...]
    reinstated: int | None


class Count:
    def __init__(self, subject: _Subject) -> None:
        self._subject = subject
        self._made: dict[Hashable, Any] = {}
        self._making = threading.RLock()
        rows = [FinalistRow(*row) for row in subject.finalists]
        finalists = [
            Finalist(pk=row.pk, name=row.name, was_disqualified=row.is_disqualified) for row in rows
        ]
        labels = {finalist.key: finalist.label for finalist in finalists}
        labels |= {key: built_in_label(name) for key, name in subject.guests}
        self._names = dict(zip(labels, distinct_names(list(labels.values())), strict=True))
        self._excluded = {key for key, _ in subject.guests if key != lifecycle.CHALLENGER} | {
            each.key for each in finalists if each.is_disqualified and each.pk != subject.reinstated
        }
        self.finalists = dict(zip(self._names.values(), rows, strict=False))
        """By the name that each is shown under."""
        shown = msgspec.json.encode([subject.run_id, subject.rounds, list(self.finalists)])
        self.stamp = hashlib.sha256(shown).hexdigest()[:16]

    def once(self, key: Hashable, make: Callable[[], Value]) -> Value:
        """Readers who come while it is being made wait for it, and do not each make it."""
        if key not in self._made:
            with self._making:
                if key not in self._made:
                    self._made[key] = make()
        made: Value = self._made[key]
        return made

    @property
    def settings(self) -> Settings:
        path = self._subject.folder / SETTINGS
        return self.once("settings", lambda: msgspec.json.decode(path.read_bytes(), type=Settings))

    @property
    def tournament(self) -> "Tournament":
        return self.once("tournament", self._recount)

    def _recount(self) -> "Tournament":
        # Slow to load.
        from botbattle.tournament.formats.base import Pairing
        from botbattle.tournament.statistics.recount import recount

        folder = self._subject.folder
        return recount(
            self.settings,
            msgspec.json.decode((folder / _PAIRINGS).read_bytes(), type=list[Pairing]),
            games_in(folder, self._subject.games),
            last_round=self._subject.rounds,
            names=self._names,
            excluded=self._excluded,
            unplaced=[lifecycle.CHALLENGER],
        )


def count_of(run: Run, rounds: int, reinstated: int | None) -> Count:
    """In one query."""
    rows = run.finalists.order_by("pk").values_list(
        "pk", "name", IS_DISQUALIFIED, "entry", "submission__entry"
    )
    guests = tuple(lifecycle.settings_of(run).guests.items())
    subject = _Subject(run.pk, run.folder, run.played, rounds, tuple(rows), guests, reinstated)
    with _finding:
        return _recent_count(subject)


_recent_count = functools.lru_cache(maxsize=16)(Count)


def save_pairings(run: Run, pairings: "Sequence[Pairing]") -> None:
    with replacing(run.folder / _PAIRINGS) as file:
        file.write(msgspec.json.encode(pairings))


def games_in(folder: Path, count: int) -> Matches:
    return Matches(ResultsFile((folder / RESULTS).open("rb"), RESULTS), count)
