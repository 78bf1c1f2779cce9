"""Searches every game to its end, so it never loses. It picks at random among equal moves."""

import os
import random
import sys
from functools import cache

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
OPPONENT = {"1": "2", "2": "1"}


def best_moves(cells: str, player: str) -> list[int]:
    scores = {cell: score(cells, player, cell) for cell in free_cells(cells)}
    return [cell for cell in scores if scores[cell] == max(scores.values())]


@cache
def score(cells: str, player: str, move: int) -> int:
    """Above 0 if this move wins against any defence, and the sooner the higher. 0 is a draw."""
    cells = cells[:move] + player + cells[move + 1 :]
    free = free_cells(cells)
    if any(cells[a] == cells[b] == cells[c] == player for a, b, c in LINES):
        return 1 + len(free)
    return -max((score(cells, OPPONENT[player], reply) for reply in free), default=0)


def free_cells(cells: str) -> list[int]:
    return [cell for cell in range(9) if cells[cell] == "0"]


def main() -> None:
    rng = random.Random(os.environ.get("BOTBATTLE_SEED", "0"))
    for line in sys.stdin:
        me, cells = line.strip().split(";")
        print(rng.choice(best_moves(cells, me)), flush=True)


if __name__ == "__main__":
    main()
