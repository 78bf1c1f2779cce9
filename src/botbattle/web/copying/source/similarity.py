"""Which entries share much of their own code, and where."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from botbattle.web.copying.nearest import nearest_pairs
from botbattle.web.copying.source.fingerprints import LENGTH, Fingerprints, fingerprints
from botbattle.web.copying.source.shapes import Code, Comparison, Lines, SimilarSource

LEAST_SHARE = 0.4
LEAST_SHARED = 30
"""Fingerprints, which come to about five lines."""
_CLASS_SHARE, _CLASS_COUNT = 1 / 3, 6
"""Code in more entries than both of these is taken to be a handout's, or an idiom."""
_MOST_PASSAGES = 30
_MOST_REPEATS = 4
_LONGEST_GAP = 2 * LENGTH


def compare(public: Iterable[Code], entries: Iterable[Code]) -> Comparison:
    found = own_fingerprints(public, entries)
    shared = shared_counts(found)
    shares = shared / shared.diagonal().clip(min=1)[:, None]
    scores = np.maximum(shares, shares.T)
    scores[(scores < LEAST_SHARE) | (shared < LEAST_SHARED)] = 0
    np.fill_diagonal(scores, 0)
    pairs, leads = [], np.count_nonzero(scores, axis=1)
    for one, other in nearest_pairs(scores):
        others = int(max(leads[one], leads[other])) - 1
        passages = _passages(found[one], found[other])
        both = float(shares[one, other]), float(shares[other, one])
        similar = SimilarSource(both, passages[:_MOST_PASSAGES], len(passages), others)
        pairs.append((one, other, similar))
    return Comparison(pairs, [number for number, each in enumerate(found) if not each.is_whole])


def own_fingerprints(public: Iterable[Code], entries: Iterable[Code]) -> list[Fingerprints]:
    """Less those of public code, and of what much of the class has."""
    nothing = np.empty(0, "u4")
    given = [fingerprints(code, window=1).rows["hash"] for code in public]
    found = [fingerprints(code) for code in entries]
    distinct = [np.unique(each.rows["hash"]) for each in found]
    hashes, counts = np.unique(np.concatenate([nothing, *distinct]), return_counts=True)
    common = hashes[counts > max(_CLASS_COUNT, _CLASS_SHARE * len(found))]
    discounted = np.unique(np.concatenate([*given, common]))
    for number, each in enumerate(found):
        found[number] = each._replace(rows=each.rows[~np.isin(each.rows["hash"], discounted)])
    return found


def shared_counts(found: Sequence[Fingerprints]) -> NDArray[np.int32]:
    """For every pair at once, where copydetect would go through half a million one by one."""
    if not found:
        return np.zeros((0, 0), np.int32)
    distinct = [np.unique(each.rows["hash"]) for each in found]
    known = np.unique(np.concatenate(distinct))
    columns = np.concatenate([np.searchsorted(known, each).astype(np.int32) for each in distinct])
    ends = np.cumsum([0, *map(len, distinct)], dtype=np.int32)
    has = csr_array((np.ones(len(columns), np.int32), columns, ends), (len(found), len(known)))
    return np.asarray((has @ has.T).toarray())


@dataclass
class _Run:
    """Fingerprints that follow one another in both entries, as places in each one's rows."""

    ours: list[int]
    theirs: list[int]


def _passages(one: Fingerprints, other: Fingerprints) -> list[tuple[Lines, Lines]]:
    passages = []
    ours_shown: set[int] = set()
    theirs_shown: set[int] = set()
    for run in sorted(_runs(one, other), key=lambda run: -len(run.ours)):
        repeats = len(ours_shown.intersection(run.ours)), len(theirs_shown.intersection(run.theirs))
        if len(run.ours) > 1 and 2 * max(repeats) < len(run.ours):
            ours_shown.update(range(run.ours[0], run.ours[-1] + 1))
            theirs_shown.update(range(run.theirs[0], run.theirs[-1] + 1))
            passages.append((_lines(one, run.ours), _lines(other, run.theirs)))
    return passages


def _runs(one: Fingerprints, other: Fingerprints) -> list[_Run]:
    ours, theirs = _places(one), _places(other)
    homes = defaultdict(list)
    for row, value in enumerate(other.rows["hash"].tolist()):
        homes[value].append(row)
    runs: list[_Run] = []
    growing: list[_Run] = []
    for row, value in enumerate(one.rows["hash"].tolist()):
        if value not in homes:
            continue
        growing = [run for run in growing if ours[row] - ours[run.ours[-1]] <= _LONGEST_GAP]
        for home in homes[value][:_MOST_REPEATS]:
            for run in growing:
                gap = theirs[home] - theirs[run.theirs[-1]]
                if run.ours[-1] < row and 0 < gap <= _LONGEST_GAP:
                    run.ours.append(row)
                    run.theirs.append(home)
                    break
            else:
                runs.append(_Run([row], [home]))
                growing.append(runs[-1])
    return runs


def _places(found: Fingerprints) -> list[int]:
    """On one scale, with the files far apart."""
    return list(((found.rows["file"].astype(np.int64) << 32) + found.rows["at"]).tolist())


def _lines(found: Fingerprints, rows: list[int]) -> Lines:
    start, end = found.rows[rows[0]], found.rows[rows[-1]]
    return Lines(found.paths[start["file"]], int(start["first"]), int(end["last"]))
