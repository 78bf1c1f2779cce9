"""A bot for Buried Gold. It plays legally, and is easy to beat."""

import sys

SQUARES = [column + row for row in "12345" for column in "abcde"]


def bury() -> str:
    """The squares for the chests of 3, 2 and 1 gold."""
    return "e5 a4 d2"


def dig(clues: dict[str, int]) -> str:
    """`clues` has, for each square that you dug, the steps to the nearest chest."""
    # A clue of 3 means that no chest is 1 or 2 steps away. Can you skip those squares?
    return next(square for square in SQUARES if square not in clues)


for line in sys.stdin:
    phase, *details = line.split()
    if phase == "bury":
        print(bury(), flush=True)
    else:
        island = zip(SQUARES, details[0], strict=True)
        print(dig({square: int(clue) for square, clue in island if clue != "."}), flush=True)
