"""Swiss: each round seats bots together that have similar points and have not met."""

import abc
import hashlib
import itertools
from collections import Counter
from collections.abc import Iterator, Sequence

import msgspec

from botbattle.errors import UserError
from botbattle.tournament.formats.base import Pairing, Schedule, Stage
from botbattle.tournament.formats.matching import (
    Meetings,
    Table,
    best_pairs,
    has_repeat,
    order_without_repeats,
    swapped_tables,
)
from botbattle.tournament.settings import Settings, swiss_rounds
from botbattle.tournament.statistics.tally import Tally
from botbattle.tournament.storage.rounds import Round, SavedRounds
from botbattle.tournament.storage.store import RESULTS

_BYE = ""  # No bot has an empty name. A bye counts as a meeting with it.
_MOST_MATCHED_EXACTLY = 64
"""The time that it takes is cubic."""

_Begun = dict[int, frozenset[str]]
"""A round's tables that have played a game, by their place in it."""


class Swiss(Schedule):
    ranking = ("points", "opponentPoints", "headToHead", "scoreDifference", "wins")

    def __init__(self, settings: Settings, tally: Tally, saved: SavedRounds | None = None) -> None:
        super().__init__(settings, tally)
        self.rounds = swiss_rounds(settings.plan, len(self.players))
        self._saved = saved
        self._table_count = len(self.players) // self.seats
        self._met: Meetings = Counter()

    @abc.abstractmethod
    def _draw(self, number: int, order: list[str], begun: _Begun) -> list[Table]:
        """The round's full tables. `order` has the leaders first."""

    def expected_games(self) -> int:
        return self.rounds * self._table_count * self.games

    def stages(self) -> Iterator[Stage]:
        for number in range(1, self.rounds + 1):
            pairings = [Pairing(number, table) for table in self._round(number)]
            self.pairings += pairings
            playing, resting = pairings[: self._table_count], pairings[self._table_count :]
            for pairing in playing:
                self._met.update(map(frozenset, itertools.combinations(pairing.players, 2)))
            for pairing in resting:
                self._met[frozenset((*pairing.players, _BYE))] += 1
                self.tally.add_bye(pairing.players[0], self.bye_points)
            yield Stage(playing, self.games)

    def _round(self, number: int) -> list[Table]:
        """Its tables, leaders first, and then its byes."""
        parts = {name: self.tally.bots[name].parts for name in self.players}
        order = sorted(self.players, key=lambda name: -parts[name])
        if self._saved is None:
            return self._arranged(self._draw(number, order, {}), order)
        basis = hashlib.sha256(msgspec.json.encode([self.settings.seed, parts])).hexdigest()[:16]
        before = (number - 1) * self._table_count * self.games
        begun = self._saved.tables_begun(before, self._table_count, self.games)
        kept = self._saved.load(number)
        # Until a game rests on it, a round follows the points, which a replayed void game changes.
        if kept and (begun or kept.basis == basis) and self._fits(kept.tables, begun):
            return kept.tables
        # Earlier releases saved only the games, which show the tables of every round but the last.
        tables = self._arranged([tuple(table) for table in begun.values()], order)
        if not self._fits(tables, begun):
            tables = self._arranged(self._draw(number, order, begun), order)
        if not self._fits(tables, begun):
            raise UserError(
                f"The games of round {number} in {RESULTS} are not a round of this tournament, "
                "so this folder cannot be carried on. Choose another --out."
            )
        self._saved.save(number, Round(basis, tables))
        return tables

    def _arranged(self, tables: Sequence[Table], order: list[str]) -> list[Table]:
        """In order, and with a bye for each bot that is at none of them."""
        place = {name: at for at, name in enumerate(order)}
        seated = sorted(sorted(place[name] for name in table if name in place) for table in tables)
        playing = {name for table in tables for name in table}
        return [
            *(tuple(order[at] for at in table) for table in seated),
            *((name,) for name in self._most_byes_first(order) if name not in playing),
        ]

    def _most_byes_first(self, order: list[str]) -> list[str]:
        return sorted(order, key=lambda name: -self._met[frozenset((name, _BYE))])

    def _fits(self, tables: Sequence[Table], begun: _Begun) -> bool:
        """Whether they are a round of this field, and the one that has begun."""
        sizes = [self.seats] * self._table_count + [1] * (len(self.players) % self.seats)
        return (
            [len(table) for table in tables] == sizes
            and set(itertools.chain(*tables)) == set(self.players)
            and all(frozenset(tables[place]) == table for place, table in begun.items())
        )


class PairedSwiss(Swiss):
    @property
    def bye_points(self) -> float:
        return self.games

    def _draw(self, number: int, order: list[str], begun: _Begun) -> list[Table]:
        """The bye is an opponent who is below everyone."""
        half_points = {name: round(2 * self.tally.bots[name].points) for name in order}
        if len(order) % 2:
            half_points[_BYE] = half_points[order[-1]] - 1
        if len(order) > _MOST_MATCHED_EXACTLY:
            pairs = self._by_swapping(number, half_points)
            tables = [pair for pair in pairs if _BYE not in pair]
            if not has_repeat(pairs, self._met) and self._fits(
                self._arranged(tables, order), begun
            ):
                return tables
        # Earlier releases matched every field so. What is left of a best matching is the best
        # matching of those who are left, so a round that one of them began is found again.
        seated = {name for table in begun.values() for name in table}
        pairs = best_pairs(
            {name: points for name, points in half_points.items() if name not in seated},
            self._met,
            lambda one, other: self.settings.derived_seed("swiss", number, one, other),
        )
        return [*map(tuple, begun.values()), *(pair for pair in pairs if _BYE not in pair)]

    def _by_swapping(self, number: int, half_points: dict[str, int]) -> list[Table]:
        """This leaves no repeat until bots have met half the field, and seldom for long after."""
        lots = {name: self.settings.derived_seed("swiss", number, name) for name in half_points}
        order = sorted(half_points, key=lambda name: (-half_points[name], lots[name]))
        return swapped_tables({name: half_points[name] for name in order}, self._met, 2)


class TableSwiss(Swiss):
    @property
    def bye_points(self) -> float:
        """What the average bot takes. Several may sit out, and few ever win every game."""
        return self.games / 2

    def _draw(self, number: int, order: list[str], begun: _Begun) -> list[Table]:
        resting = self._most_byes_first(order)[self._table_count * self.seats :]
        parts = {name: self.tally.bots[name].parts for name in order if name not in resting}
        tables = swapped_tables(parts, self._met, self.seats)
        # Earlier releases went no further, and one of them may have begun this round.
        is_settled = begun and self._fits(self._arranged(tables, order), begun)
        if is_settled or not has_repeat(tables, self._met):
            return tables
        fresh = order_without_repeats(list(parts), self._met, self.seats)
        if fresh is None:
            return tables
        return swapped_tables({name: parts[name] for name in fresh}, self._met, self.seats)
