"""Which entries give the same rare answers."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from botbattle.web.copying.behaviour.asking import Answers, PublicAnswers
from botbattle.web.copying.nearest import nearest_pairs

LEAST_SHARE = 0.75
LEAST_WEIGHT = 10.0
LEAST_RARE = 10
"""In a class of a thousand, two answers alone can weigh enough."""
_EXAMPLES = 6
_NO_ANSWER = -1


class Example(msgspec.Struct, frozen=True):
    """A rare answer that both gave."""

    position: int
    """Its place in `Positions.boards`."""
    answer: str
    others: int
    """How many more entries gave it."""
    commonest: str
    commonest_count: int


class SimilarAnswers(msgspec.Struct, frozen=True):
    """It is stored, so a new field needs a default."""

    is_lead: bool
    share: float
    """Of the weight of their rare answers, how much is in those that both gave."""
    rare: int
    """How many rare answers both gave."""
    answered: int
    """How many positions both answered firmly."""
    same: int
    usual: float
    """The share of answers that are the same, for the middle pair of the class."""
    examples: list[Example]
    """The most telling first."""
    others: int
    """How many more entries are flagged with one of the two, whichever has more."""


class Table(NamedTuple):
    """For every pair of entries."""

    weight: NDArray[np.float64]
    """Of the answers that both gave, less those of the built-in that explains the most."""
    rare: NDArray[np.float64]
    """How many of those weigh anything."""
    share: NDArray[np.float64]
    same: NDArray[np.int64]
    answered: NDArray[np.int64]


class Agreement:
    """An answer weighs ln(how many gave the commonest answer / how many gave this one).

    So a forced move weighs nothing, and nor does one that most of the class finds.
    """

    def __init__(self, entries: Sequence[Answers], public: PublicAnswers) -> None:
        self._entries = entries
        codes = _numbered([*entries, *public.starters, *public.built_ins])
        self._codes, starters, self._built_ins = np.split(
            codes, [len(entries), len(entries) + len(public.starters)]
        )
        self._weights = np.stack([_rarity(column) for column in self._codes.T], axis=1)
        for starter in starters:
            self._weights[self._codes == starter] = 0

    def table(self) -> Table:
        codes, weights = self._codes, self._weights
        has_answer = (codes != _NO_ANSWER).astype(np.float64)
        size = len(codes), len(codes)
        shared, weight, rare = np.zeros((3, *size))
        same = np.zeros(size, np.int64)
        for one, own in enumerate(codes):
            agrees = (codes == own) & (own != _NO_ANSWER)
            unexplained = np.stack([weights[one], *(weights[one] * (own != self._built_ins))], 1)
            sums, counts = np.hsplit(agrees @ np.hstack([unexplained, unexplained > 0]), 2)
            rare[one] = counts.min(axis=1)
            shared[one], weight[one], same[one] = sums[:, 0], sums.min(axis=1), agrees.sum(axis=1)
        at_stake = weights @ has_answer.T
        share = 2 * shared / (at_stake + at_stake.T).clip(min=1e-9)
        return Table(weight, rare, share, same, (has_answer @ has_answer.T).astype(np.int64))

    def pairs(self, also: Iterable[tuple[int, int]] = ()) -> dict[tuple[int, int], SimilarAnswers]:
        """Each entry's closest leads, and `also` these pairs. The lower number comes first."""
        table = self.table()
        is_enough = (table.weight >= LEAST_WEIGHT) & (table.rare >= LEAST_RARE)
        is_lead = np.triu(is_enough & (table.share >= LEAST_SHARE), 1)
        is_lead |= is_lead.T
        leads = is_lead.sum(axis=1)
        compared = np.triu(table.answered, 1) > 0
        rates = table.same[compared] / table.answered[compared]
        usual = float(np.median(rates)) if rates.size else 0.0
        found = {}
        for pair in {*nearest_pairs(is_lead * table.share), *also}:
            one, other = pair
            weights = self._weights[one] * (self._codes[one] == self._codes[other])
            found[pair] = SimilarAnswers(
                is_lead=bool(is_lead[pair]),
                share=min(1.0, float(table.share[pair])),
                rare=int(np.count_nonzero(weights)),
                answered=int(table.answered[pair]),
                same=int(table.same[pair]),
                usual=usual,
                examples=self._examples(one, weights) if is_lead[pair] else [],
                others=int(max(leads[one], leads[other]) - is_lead[pair]),
            )
        return found

    def _examples(self, entry: int, weights: NDArray[np.float64]) -> list[Example]:
        is_public = (self._built_ins == self._codes[entry]).any(axis=0)
        examples = []
        for position in np.lexsort((-weights, is_public, weights == 0))[:_EXAMPLES].tolist():
            if weights[position]:
                column = self._codes[:, position]
                counts = np.bincount(column[column != _NO_ANSWER])
                typical = int(np.argmax(column == counts.argmax()))
                answer, commonest = (self._entries[each][position] for each in (entry, typical))
                others, most = int(counts[column[entry]]) - 2, int(counts.max())
                examples.append(Example(position, answer or "", others, commonest or "", most))
        return examples


def _numbered(rows: Sequence[Answers]) -> NDArray[np.int32]:
    """In each column, the same number for the same answer."""
    columns = []
    for answers in zip(*rows, strict=True):
        numbers: dict[str | None, int] = {None: _NO_ANSWER}
        columns.append([numbers.setdefault(answer, len(numbers) - 1) for answer in answers])
    return np.array(columns, np.int32).T.copy()


def _rarity(codes: NDArray[np.int32]) -> NDArray[np.float64]:
    counts = np.bincount(codes[codes != _NO_ANSWER], minlength=1)
    # An entry is no evidence that its own answer is common.
    others = (counts - 1).clip(min=1)
    return np.where(codes == _NO_ANSWER, 0, np.log(others.max() / others[codes]))
