"""The formats in which bots do not meet, but each play the same games."""

import abc
import itertools
import math
from collections.abc import Iterator

from botbattle.execution.batches.records import PlannedMatch, table_matches
from botbattle.tournament.formats.base import Pairing, Schedule, Stage


class _SameSeeds(Schedule):
    """All play one seed before any plays the next, so that a comparison can stop at any seed."""

    @abc.abstractmethod
    def _measured(self) -> list[str]: ...

    def _lineups(self) -> list[tuple[str, ...]]:
        """Of opponents. They take turns, a seed each."""
        return [()]

    def expected_games(self) -> int:
        return len(self._measured()) * self.games

    def stages(self) -> Iterator[Stage]:
        met = dict.fromkeys(self._lineups()[: self.games // self.seats])
        self.pairings = [Pairing(1, (name, *each)) for each in met for name in self._measured()]
        yield Stage(self.pairings, self.games)

    def games_in(self, stage: Stage) -> int:
        return self.expected_games()

    def seed_from(self, number: int, place: int) -> int:
        return self.settings.derived_seed("same", place)

    def matches(self, stage: Stage, before: int) -> Iterator[PlannedMatch]:
        numbers, measured = itertools.count(before + 1, self.seats), self._measured()
        lineups = itertools.cycle(self._lineups())
        for place in range(self.games // self.seats):
            seed, opponents = self.seed_from(0, place), next(lineups)
            for name in measured:
                yield from table_matches(
                    self.seated((name, *opponents), seed), [seed], next(numbers)
                )


class Leaderboard(_SameSeeds):
    """For a game for one."""

    ranking = ("meanScore",)

    def _measured(self) -> list[str]:
        plan = self.settings.plan
        return sorted(self.players, key=lambda name: (name == plan.baseline, name))


class Baseline(_SameSeeds):
    """The challenger and then the baseline play the others, in the same seats."""

    ranking = ("share", "scoreDifference")

    def _measured(self) -> list[str]:
        plan = self.settings.plan
        assert plan.challenger and plan.baseline
        return [plan.challenger, plan.baseline]

    def _lineups(self) -> list[tuple[str, ...]]:
        opponents, free = sorted({*self.players} - {*self._measured()}), self.seats - 1
        queue = itertools.cycle(opponents)
        count = len(opponents) // math.gcd(len(opponents), free)
        return [tuple(sorted(itertools.islice(queue, free))) for _ in range(count)]
