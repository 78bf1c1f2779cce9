"""Which of a field sit together, when there can be too many combinations to play."""

import itertools
import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

AFFORDABLE_TABLES = 40
"""For each bot. In a larger field it sits at as many tables as it has opponents."""
_PASSES = 4
_TABLES_TRIED = 200

Numbers = NDArray[np.int64]


def table_count(bots: int, seats: int) -> int:
    """Every combination, or else what is affordable, rounded up so that all have as many."""
    step = seats // math.gcd(bots, seats)
    each = math.ceil(max(AFFORDABLE_TABLES, bots - 1) / step) * step
    return min(math.comb(bots, seats), bots * each // seats)


def choose_tables(names: Sequence[str], seats: int) -> list[tuple[str, ...]]:
    """Every bot sits at as many as any other, and each two meet about as often as any two."""
    return some_tables(names, seats, table_count(len(names), seats))


def some_tables(names: Sequence[str], seats: int, count: int) -> list[tuple[str, ...]]:
    """So many, as evenly as can be, or every combination if there are no more."""
    if count >= math.comb(len(names), seats):
        return list(itertools.combinations(names, seats))
    return [tuple(names[bot] for bot in table) for table in _sample(len(names), seats, count)]


def in_rounds(tables: Sequence[tuple[str, ...]]) -> list[tuple[int, tuple[str, ...]]]:
    """Each table in the first round that has all its bots free."""
    busy: dict[str, int] = {}  # A bit for each round.
    numbered = []
    for table in tables:
        taken = 0
        for name in table:
            taken |= busy.get(name, 0)
        free = ~taken & (taken + 1)
        busy |= {name: busy.get(name, 0) | free for name in table}
        numbered.append((free.bit_length(), table))
    return sorted(numbered, key=lambda each: each[0])


def _sample(bots: int, seats: int, count: int) -> Numbers:
    """Whole numbers only, so that a folder can be carried on with any machine's arithmetic."""
    met = np.zeros((bots, bots), dtype=np.int64)
    played = np.zeros(bots, dtype=np.int64)
    tables = np.zeros((count, seats), dtype=np.int64)
    for table in tables:
        is_seated = np.zeros(bots, dtype=bool)
        for seat in range(seats):
            familiarity = met[table[:seat]].sum(axis=0)
            table[seat] = np.lexsort((familiarity, played, is_seated))[0]
            is_seated[table[seat]] = True
        played[table] += 1
        _count_meetings(met, table, 1)
    uses = Counter(frozenset(table) for table in tables.tolist())
    for _ in range(_PASSES):
        if not sum(_swap_from(tables, number, met, uses) for number in range(count)):
            break
    return tables


def _swap_from(tables: Numbers, number: int, met: Numbers, uses: Counter[frozenset[int]]) -> bool:
    """Swap a bot with one at a later table, if that evens out the meetings or ends a repeat."""
    own, seats = tables[number], tables.shape[1]
    places = (number + np.arange(1, min(len(tables), _TABLES_TRIED))) % len(tables)
    others = tables[places]
    # These go by the other table, the seat at this one, and the seat at that one.
    across = met[own[np.newaxis, :, np.newaxis], others[:, np.newaxis, :]]
    is_same = own[np.newaxis, :, np.newaxis] == others[:, np.newaxis, :]
    joined = across.sum(axis=2, keepdims=True) + across.sum(axis=1, keepdims=True) - 2 * across
    own_left = met[np.ix_(own, own)].sum(axis=1)[np.newaxis, :, np.newaxis]
    other_left = met[others[:, :, np.newaxis], others[:, np.newaxis, :]].sum(axis=2)
    changed = seats - 1 - is_same.sum(axis=(1, 2), keepdims=True)
    # Half the change in the sum of the squares of how often each two bots meet.
    change = joined - own_left - other_left[:, np.newaxis, :] + 2 * changed
    is_wanted = ~(is_same.any(axis=2, keepdims=True) | is_same.any(axis=1, keepdims=True))
    if uses[frozenset(own.tolist())] == 1:
        is_wanted &= change < 0
    swaps = np.argwhere(is_wanted)[change[is_wanted].argsort(kind="stable")]
    for place, own_seat, other_seat in swaps:
        other = tables[places[place]]
        swapped = {int(own[own_seat]), int(other[other_seat])}
        before = [frozenset(table.tolist()) for table in (own, other)]
        if not any(uses[table ^ swapped] for table in before):
            uses.subtract(before)
            uses.update(table ^ swapped for table in before)
            for table in (own, other):
                _count_meetings(met, table, -1)
            own[own_seat], other[other_seat] = other[other_seat], own[own_seat]
            for table in (own, other):
                _count_meetings(met, table, 1)
            return True
    return False


def _count_meetings(met: Numbers, table: Numbers, step: int) -> None:
    met[np.ix_(table, table)] += step
    met[table, table] = 0
