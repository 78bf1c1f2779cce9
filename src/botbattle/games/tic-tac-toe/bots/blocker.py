"""Wins if it can, blocks if it must, and otherwise guesses. Two threats at once beat it."""

import os
import random
import sys

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def winning_cells(cells: str, player: str) -> list[int]:
    nearly_won = [line for line in LINES if sum(cells[cell] == player for cell in line) == 2]
    return [cell for line in nearly_won for cell in line if cells[cell] == "0"]


def main() -> None:
    rng = random.Random(os.environ.get("BOTBATTLE_SEED", "0"))
    for line in sys.stdin:
        me, cells = line.strip().split(";")
        opponent = "2" if me == "1" else "1"
        free = [cell for cell in range(9) if cells[cell] == "0"]
        choices = winning_cells(cells, me) or winning_cells(cells, opponent) or free
        print(rng.choice(choices), flush=True)


if __name__ == "__main__":
    main()
