"""What goes into a comparison of source, and what comes out."""

import msgspec


class Code(msgspec.Struct, frozen=True):
    language: str
    files: dict[str, str]
    is_whole: bool = True


class Lines(msgspec.Struct, frozen=True, array_like=True):
    path: str
    first: int
    last: int


class SimilarSource(msgspec.Struct, frozen=True):
    """It is stored, so a new field needs a default."""

    shares: tuple[float, float]
    """How much of each one's own code the other has too."""
    passages: list[tuple[Lines, Lines]]
    """Longest first."""
    passage_count: int
    """With those that were too many to keep."""
    others: int
    """How many more entries are flagged with one of the two, whichever has more."""


class Comparison(msgspec.Struct, frozen=True):
    """Entries go by their place in the order that they were given."""

    pairs: list[tuple[int, int, SimilarSource]]
    partly_read: list[int]
