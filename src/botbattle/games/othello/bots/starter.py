import os
import sys
from pathlib import Path


def choose_move(board: list[list[int]], me: int, moves: list[str]) -> str:
    # Return one of the moves, such as "d3".
    # board[row][column] is 0, 1 or 2. 0 is empty.
    # board[0][0] is a1, and board[2][3] is d3.
    # Anything you print goes to your bot's log.
    print("I have", time_left_ms(), "ms for", moves)
    # This lights up a1: column 0, row 0.
    print("@cell 0 0 gold")
    for move in moves:
        if move in ("a1", "h1", "a8", "h8"):
            return move  # A corner never flips.
    # Is another move better than the first?
    return moves[0]


def time_left_ms() -> int:
    # What this turn began with, bank included.
    clock = os.environ.get("BOTBATTLE_CLOCK")
    return int(Path(clock).read_text()) if clock else 1000


# The rest talks to the arena, one line for each turn. You need not change it.
answers, sys.stdout = sys.stdout, sys.stderr
for line in sys.stdin:
    player, rows, legal = line.strip().split(";")
    board = [[int(disc) for disc in row] for row in rows.split("/")]
    print(choose_move(board, int(player), legal.split(",")), file=answers, flush=True)
