"""Wins when it can, blocks when it must, sets up no win for its opponent, and likes the middle."""

import os
import random
import sys

chance = random.Random(os.environ.get("BOTBATTLE_SEED"))


def makes_four(rows: list[str], row: int, column: int, player: str) -> bool:
    for down, across in ((0, 1), (1, 0), (1, 1), (1, -1)):
        line = ""
        for step in range(-3, 4):
            r, c = row + step * down, column + step * across
            if 0 <= r < len(rows) and 0 <= c < len(rows[0]):
                line += rows[r][c] if step else player
        if player * 4 in line:
            return True
    return False


def appeal(rows: list[str], column: int, me: str) -> tuple[bool, bool, bool, float]:
    other = "2" if me == "1" else "1"
    row = sum(line[column] == "0" for line in rows) - 1
    is_safe = row == 0 or not makes_four(rows, row - 1, column, other)
    centrality = chance.uniform(0, 3) - abs(column - (len(rows[0]) - 1) / 2)
    wins, blocks = (makes_four(rows, row, column, player) for player in (me, other))
    return wins, blocks, is_safe, centrality


for board in sys.stdin:
    player, grid = board.strip().split(";")
    lines = grid.split("/")
    free = [at for at, disc in enumerate(lines[0]) if disc == "0"]
    print(max(free, key=lambda at: appeal(lines, at, player)), flush=True)
