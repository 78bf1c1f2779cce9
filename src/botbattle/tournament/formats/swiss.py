"""Swiss: each round seats bots together that have similar points and have not met."""

import abc
import itertools
from collections import Counter
from collections.abc import Iterator

from botbattle.match.spec import MAX_SEED
from botbattle.tournament.formats.base import Pairing, Schedule, Stage
from botbattle.tournament.settings import swiss_rounds

_BYE = ""  # No bot has an empty name.

_Meetings = Counter[frozenset[str]]
"""How often each two bots have shared a table. A bye is a meeting with `_BYE`."""


class Swiss(Schedule):
    ranking = ("points", "opponentPoints", "headToHead", "scoreDifference", "wins")

    @abc.abstractmethod
    def _draw(self, number: int, met: _Meetings) -> list[list[str]]:
        """The round's tables, leaders first, and then its byes, each with `_BYE`."""

    @property
    def rounds(self) -> int:
        return swiss_rounds(self.settings.plan, len(self.players))

    def expected_games(self) -> int:
        return self.rounds * (len(self.players) // self.seats) * self.games

    def stages(self) -> Iterator[Stage]:
        met: _Meetings = Counter()
        for number in range(1, self.rounds + 1):
            playing = []
            for bots in self._draw(number, met):
                met.update(map(frozenset, itertools.combinations(bots, 2)))
                pairing = Pairing(number, tuple(name for name in bots if name != _BYE))
                self.pairings.append(pairing)
                if _BYE in bots:
                    self.tally.add_bye(pairing.players[0], self.bye_points)
                else:
                    playing.append(pairing)
            yield Stage(playing, self.games)


class PairedSwiss(Swiss):
    @property
    def bye_points(self) -> float:
        return self.games

    def _draw(self, number: int, met: _Meetings) -> list[list[str]]:
        """The bye is an opponent who is below everyone."""
        import networkx  # Slow to load, and no other format needs it.

        half_points = {name: round(2 * self.tally.bots[name].points) for name in self.players}
        order = sorted(self.players, key=lambda name: -half_points[name])
        if len(order) % 2:
            half_points[_BYE] = half_points[order[-1]] - 1
            order.append(_BYE)
        # Whole numbers, scaled so that each concern outweighs all of the next one put together.
        per_gap = len(order) * MAX_SEED
        per_repeat = (
            len(order) * per_gap * (1 + half_points[order[0]] - half_points[order[-1]]) ** 2
        )
        graph: networkx.Graph[str] = networkx.Graph()
        for one, other in itertools.combinations(order, 2):
            cost = (
                per_repeat * met[frozenset((one, other))] ** 2
                + per_gap * (half_points[one] - half_points[other]) ** 2
                # Leaves one best answer, so that it does not depend on NetworkX's version.
                + self.settings.derived_seed("swiss", number, one, other)
            )
            graph.add_edge(one, other, weight=-cost)
        matching = networkx.max_weight_matching(graph, maxcardinality=True)
        pairs = [sorted(bots, key=order.index) for bots in matching]
        return sorted(pairs, key=lambda bots: (_BYE in bots, order.index(bots[0])))


class TableSwiss(Swiss):
    @property
    def bye_points(self) -> float:
        """What the average bot takes. Several may sit out, and few ever win every game."""
        return self.games / 2

    def _draw(self, number: int, met: _Meetings) -> list[list[str]]:
        parts = {name: self.tally.bots[name].parts for name in self.players}
        order = sorted(self.players, key=lambda name: -parts[name])
        most_byes_first = sorted(order, key=lambda name: -met[frozenset((name, _BYE))])
        resting = most_byes_first[len(order) - len(order) % self.seats :]
        playing = [name for name in order if name not in resting]
        tables = [playing[at : at + self.seats] for at in range(0, len(playing), self.seats)]
        # One rematch outweighs all the gaps at two tables.
        per_repeat = self.seats**2 * (1 + parts[order[0]] - parts[order[-1]]) ** 2
        costs = {
            one: {
                other: per_repeat * met[frozenset((one, other))] ** 2
                + (parts[one] - parts[other]) ** 2
                for other in playing
            }
            for one in playing
        }
        while sum(_swap(*two, costs) for two in itertools.combinations(tables, 2)):
            pass
        tables = [sorted(table, key=order.index) for table in tables]
        tables.sort(key=lambda table: order.index(table[0]))
        return [*tables, *([name, _BYE] for name in resting)]


def _swap(one: list[str], other: list[str], costs: dict[str, dict[str, int]]) -> bool:
    """Swap the two bots whose swap most lowers the cost of the tables, if any does."""

    def moved(name: str, source: list[str], target: list[str]) -> int:
        return sum(costs[name][each] for each in target) - sum(costs[name][each] for each in source)

    leaving = [moved(name, one, other) for name in one]
    coming = [moved(name, other, one) for name in other]
    change, here, there = min(
        (leaving[here] + coming[there] - 2 * costs[one[here]][other[there]], here, there)
        for here, there in itertools.product(range(len(one)), repeat=2)
    )
    if change < 0:
        one[here], other[there] = other[there], one[here]
    return change < 0
