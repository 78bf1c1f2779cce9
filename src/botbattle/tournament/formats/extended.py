"""A league that was given more bots or games after it began.

The first schedule stands, with its numbers and seeds. What each extension adds comes after it.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from botbattle.execution.batches.records import PlannedMatch, table_matches
from botbattle.tournament.formats.base import Pairing, Schedule, Stage
from botbattle.tournament.formats.league import Gauntlet
from botbattle.tournament.formats.sampling import in_rounds, some_tables, table_count
from botbattle.tournament.settings import Settings, Size


class _Addition(NamedTuple):
    pairing: Pairing
    places: range
    """Of its seeds, among all that the table plays."""


class Extended(Schedule):
    def __init__(self, settings: Settings, first: Schedule) -> None:
        super().__init__(settings, first.tally)
        self._first, self._challenger = first, settings.plan.challenger
        self._free_seats = self.seats - bool(self._challenger)
        [self._first_stage] = first.stages()
        self.pairings, self.ranking = list(first.pairings), first.ranking
        self._additions: list[_Addition] = []
        for before, after in itertools.pairwise([*settings.earlier, settings.size]):
            self._extend(before, after)

    def expected_games(self) -> int:
        return len(self.pairings) * self.games

    def stages(self) -> Iterator[Stage]:
        yield Stage(self.pairings, self.games)

    def matches(self, stage: Stage, before: int) -> Iterator[PlannedMatch]:
        first = self._first
        yield from first.matches(self._first_stage, 0)
        numbers = itertools.count(first.games_in(self._first_stage) + 1, self.seats)
        for pairing, places in self._additions:
            for place, number in zip(places, numbers, strict=False):
                seed = first.seed_from(number, place)
                yield from table_matches(
                    self.seated(pairing.players, seed), [seed], number, pairing.round
                )

    def _extend(self, before: Size, after: Size) -> None:
        had, wanted = before.games // self.seats, after.games // self.seats
        self._additions += [_Addition(each, range(had, wanted)) for each in self.pairings]
        # A game for one has a single round.
        last_round = max(each.round for each in self.pairings) if self.seats > 1 else 0
        tables = self._tables_for_newcomers(before.players, after.players)
        added = [Pairing(last_round + number, table) for number, table in in_rounds(tables)]
        self._additions += [_Addition(each, range(wanted)) for each in added]
        self.pairings += added

    def _tables_for_newcomers(
        self, old: Sequence[str], everyone: Sequence[str]
    ) -> list[tuple[str, ...]]:
        """Each newcomer in turn meets those before it: in every combination, or in a sample."""
        fixed, seats = [self._challenger] if self._challenger else [], self._free_seats
        field = [name for name in self.players if name in everyone and name not in fixed]
        met = [name for name in field if name in old]
        count, tables = table_count(len(field), seats), []
        for name in [name for name in field if name not in old]:
            if count == math.comb(len(field), seats):
                others = list(itertools.combinations(met, seats - 1))
            else:
                others = some_tables(met, seats - 1, count * seats // len(field))
                self.ranking = Gauntlet.ranking  # Bots no longer have as many games each.
            tables += [(*fixed, name, *each) for each in others]
            met.append(name)
        return tables
