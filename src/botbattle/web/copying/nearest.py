"""Choosing which of the flagged pairs to list."""

import numpy as np
from numpy.typing import NDArray

MOST_FOR_AN_ENTRY = 3
"""Fifty entries that are all alike would otherwise make 1,225 pairs."""


def nearest_pairs(scores: NDArray[np.float64]) -> list[tuple[int, int]]:
    """Each entry's closest few, from a symmetric table that is 0 for a pair that is not flagged."""
    pairs = {
        (min(one, other), max(one, other))
        for one, row in enumerate(scores)
        for other in np.argsort(-row, kind="stable")[:MOST_FOR_AN_ENTRY].tolist()
        if row[other]
    }
    return sorted(pairs)
