"""How a class's marks are spread."""

from collections import Counter
from collections.abc import Iterable
from statistics import fmean, median
from typing import NamedTuple

_BANDS = 10
_TALLEST = 100


class Band(NamedTuple):
    low: float
    high: float
    students: int
    height: int


class Spread(NamedTuple):
    bands: list[Band]
    students: int
    mean: float
    median: float
    full: int
    none: int


def spread_of(marks: Iterable[float | None], out_of: float) -> Spread | None:
    given = [mark for mark in marks if mark is not None]
    if not (given and out_of):
        return None
    counts = Counter(min(int(_BANDS * mark / out_of), _BANDS - 1) for mark in given)
    step, most = out_of / _BANDS, max(counts.values())
    bands = [
        Band(at * step, (at + 1) * step, counts[at], round(_TALLEST * counts[at] / most))
        for at in range(_BANDS)
    ]
    return Spread(
        bands, len(given), fmean(given), median(given), given.count(out_of), given.count(0)
    )
