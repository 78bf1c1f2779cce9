import sys


def choose_move(cells: list[int], me: int) -> int:
    # Return a free cell, from 0 to 8.
    # A cell holds 0 if free, or else 1 or 2.
    # Anything you print goes to your bot's log.
    print("I am player", me, "and I see", cells)
    # This lights up column 1, row 1 of the board.
    print("@cell 1 1")
    if cells[4] == 0:
        return 4  # The centre.
    # Could another free cell win, or block?
    return cells.index(0)


# The rest talks to the arena, one line for each turn. You need not change it.
moves, sys.stdout = sys.stdout, sys.stderr
for line in sys.stdin:
    player, board = line.strip().split(";")
    print(choose_move([int(cell) for cell in board], int(player)), file=moves, flush=True)
