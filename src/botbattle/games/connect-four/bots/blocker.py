"""Wins if it can, blocks if it must, and otherwise guesses. Two threats at once beat it."""

import os
import random
import sys

DIRECTIONS = [(0, 1), (1, 0), (1, 1), (1, -1)]


def would_win(rows: list[str], column: int, player: str) -> bool:
    row = max(row for row in range(len(rows)) if rows[row][column] == "0")

    def run(down: int, right: int) -> int:
        length, r, c = 0, row + down, column + right
        while 0 <= r < len(rows) and 0 <= c < len(rows[0]) and rows[r][c] == player:
            length, r, c = length + 1, r + down, c + right
        return length

    return any(run(down, right) + run(-down, -right) >= 3 for down, right in DIRECTIONS)


def main() -> None:
    rng = random.Random(os.environ.get("BOTBATTLE_SEED", "0"))
    for line in sys.stdin:
        me, board = line.strip().split(";")
        opponent = "2" if me == "1" else "1"
        rows = board.split("/")
        open_columns = [column for column, cell in enumerate(rows[0]) if cell == "0"]
        wins = [column for column in open_columns if would_win(rows, column, me)]
        blocks = [column for column in open_columns if would_win(rows, column, opponent)]
        print(rng.choice(wins or blocks or open_columns), flush=True)


if __name__ == "__main__":
    main()
