"""Looks ahead to the end of every game, so it never loses."""

import functools
import os
import random
import sys

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@functools.cache
def worth(cells: str, cell: int, me: str) -> int:
    """Of playing this cell: above 0 for a win, and higher for a quicker one."""
    cells = cells[:cell] + me + cells[cell + 1 :]
    if any(cells[a] == cells[b] == cells[c] == me for a, b, c in LINES):
        return 1 + cells.count("0")
    other = "2" if me == "1" else "1"
    return -max(
        (worth(cells, reply, other) for reply in range(9) if cells[reply] == "0"), default=0
    )


def best_moves(board: str) -> list[int]:
    me, cells = board.strip().split(";")
    worths = {cell: worth(cells, cell, me) for cell in range(9) if cells[cell] == "0"}
    return [cell for cell in worths if worths[cell] == max(worths.values())]


if __name__ == "__main__":
    chance = random.Random(os.environ.get("BOTBATTLE_SEED"))
    for line in sys.stdin:
        print(chance.choice(best_moves(line)), flush=True)
