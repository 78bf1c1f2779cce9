"""Seating a Swiss round: the fewest rematches first, and then the smallest gaps in points.

Costs are whole numbers, so that every machine finds the same tables.
"""

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from botbattle.match.spec import MAX_SEED

Table = tuple[str, ...]
Meetings = Counter[frozenset[str]]
"""How often each two bots have shared a table."""
_Numbers = NDArray[np.int64]

_MOST_SEATINGS_TRIED = 200_000
"""A count and not a time, so that every machine gives up alike."""


def has_repeat(tables: Iterable[Table], met: Meetings) -> bool:
    return any(met[frozenset(two)] for table in tables for two in itertools.combinations(table, 2))


def best_pairs(
    points: Mapping[str, int], met: Meetings, lot: Callable[[str, str], int]
) -> list[Table]:
    """The best of all pairings, in cubic time. `lot` gives at most MAX_SEED for each two."""
    import networkx  # Slow to load, and no other format needs it.

    # Scaled so that each concern outweighs all of the next one put together.
    per_gap = len(points) * MAX_SEED
    per_repeat = len(points) * per_gap * (1 + _spread(points)) ** 2
    graph: networkx.Graph[str] = networkx.Graph()
    for one, other in itertools.combinations(points, 2):
        cost = (
            per_repeat * met[frozenset((one, other))] ** 2
            + per_gap * (points[one] - points[other]) ** 2
            # Leaves one best answer, so that it does not depend on NetworkX's version.
            + lot(one, other)
        )
        graph.add_edge(one, other, weight=-cost)
    return list(networkx.max_weight_matching(graph, maxcardinality=True))


def swapped_tables(points: Mapping[str, int], met: Meetings, seats: int) -> list[Table]:
    """Seat the bots in the order given, then swap two at a time until no swap is any better."""
    names = list(points)
    seating = _Seating(_costs(points, met, seats), seats)
    if seats == 2:  # Larger tables must stay as earlier releases drew them.
        pairs = zip(names[::2], names[1::2], strict=True)
        seating.mend([table for table, pair in enumerate(pairs) if met[frozenset(pair)]])
    while sum(seating.improve(table) for table in range(len(names) // seats - 1)):
        pass
    return [tuple(names[bot] for bot in table) for table in seating.tables.T.tolist()]


def order_without_repeats(names: Sequence[str], met: Meetings, seats: int) -> list[str] | None:
    """An order that fills tables with no rematch, for where no swap of two leads to one.

    None if there is none, or none was found in time: no quick way is known for three seats.
    """
    place, everyone = {name: at for at, name in enumerate(names)}, (1 << len(names)) - 1
    strangers = [everyone ^ 1 << bot for bot in range(len(names))]  # A bit for each bot.
    for one, other in met:
        if one in place and other in place:
            strangers[place[one]] &= ~(1 << place[other])
            strangers[place[other]] &= ~(1 << place[one])
    steps = iter(range(_MOST_SEATINGS_TRIED))

    def completions(table: list[int], candidates: int) -> Iterator[list[int]]:
        if len(table) == seats:
            yield table
            return
        while candidates.bit_count() >= seats - len(table) and next(steps, None) is not None:
            bot = _lowest(candidates)
            candidates ^= 1 << bot
            yield from completions([*table, bot], candidates & strangers[bot])

    def next_tables(waiting: int) -> Iterator[list[int]]:
        leader = _lowest(waiting)
        return completions([leader], waiting & strangers[leader])

    # For each table so far: who was waiting, and the ways to fill it that are still untried.
    trail, seated = [(everyone, next_tables(everyone))], list[int]()
    while trail:
        waiting, untried = trail[-1]
        if (table := next(untried, None)) is None:
            trail.pop()
            continue
        seated[(len(trail) - 1) * seats :] = table
        if not (waiting := waiting - sum(1 << bot for bot in table)):
            return [names[bot] for bot in seated]
        trail.append((waiting, next_tables(waiting)))
    return None


def _lowest(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def _spread(points: Mapping[str, int]) -> int:
    return max(points.values(), default=0) - min(points.values(), default=0)


def _costs(points: Mapping[str, int], met: Meetings, seats: int) -> _Numbers:
    """Of each two bots sharing a table. One rematch outweighs all the gaps at two tables."""
    per_repeat = seats**2 * (1 + _spread(points)) ** 2
    largest_sum = 4 * seats * per_repeat * (1 + max(met.values(), default=0) ** 2)
    # Only a few bots with very many games need Python's own numbers.
    figures = np.array(list(points.values()), dtype=np.int64 if largest_sum < 2**63 else object)
    costs: _Numbers = np.subtract.outer(figures, figures)
    costs *= costs
    place = {name: at for at, name in enumerate(points)}
    for (one, other), times in met.items():
        if one in place and other in place:
            costs[place[one], place[other]] += per_repeat * times**2
            costs[place[other], place[one]] += per_repeat * times**2
    return costs


class _Seating:
    """Arrays go by seat and then by table, so that NumPy's inner loops are the long ones."""

    def __init__(self, costs: _Numbers, seats: int) -> None:
        self._costs = costs
        self.tables = np.arange(len(costs)).reshape(-1, seats).T.copy()
        self._at_home = costs[self.tables[:, np.newaxis], self.tables].sum(axis=1)
        """What each bot costs where it sits."""

    def mend(self, rematches: list[int]) -> None:
        """Give each its best swap, but not with another: two mended at once could be far apart."""
        while rematches:
            change = self._changes(rematches[-1], 0)
            change[:, :, rematches] = 0
            here, there, other = map(int, np.unravel_index(change.argmin(), change.shape))
            table = rematches.pop()
            if change[here, there, other] < 0:
                self._swap(table, here, other, there)

    def improve(self, table: int) -> bool:
        """With each later table in turn, make the best swap, if any lowers the cost."""
        start = table + 1
        while True:
            change = self._changes(table, start)
            [worthwhile] = (change.min(axis=(0, 1)) < 0).nonzero()
            if not len(worthwhile):
                return start > table + 1
            first = int(worthwhile[0])
            here, there = divmod(int(change[:, :, first].argmin()), len(self.tables))
            self._swap(table, here, start + first, there)
            start += first + 1

    def _changes(self, table: int, start: int) -> _Numbers:
        """What each swap adds: by the seat here, the seat there, and the table from `start`."""
        across = self._costs[self.tables[:, table]].take(self.tables[:, start:], axis=1)
        leaving = across.sum(axis=1) - self._at_home[:, table, np.newaxis]
        coming = across.sum(axis=0) - self._at_home[:, start:]
        change: _Numbers = leaving[:, np.newaxis] + coming - 2 * across
        return change

    def _swap(self, table: int, here: int, other: int, there: int) -> None:
        tables = self.tables
        tables[here, table], tables[there, other] = tables[there, other], tables[here, table]
        for changed in (table, other):
            bots = tables[:, changed]
            self._at_home[:, changed] = self._costs[bots[:, np.newaxis], bots].sum(axis=1)
