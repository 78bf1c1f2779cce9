import sys


def choose_move(cells: list[int], me: int) -> int:
    """Returns a cell from 0 to 8. In `cells`, 0 is free, and 1 and 2 are the players."""
    # Anything you print goes to your bot's log.
    print("I am player", me, "and I see", cells)
    # The first free cell. Could you win, or block, instead?
    return cells.index(0)


# The rest talks to the arena. You need not change it.
moves, sys.stdout = sys.stdout, sys.stderr
for line in sys.stdin:
    player, marks = line.strip().split(";")
    move = choose_move([int(mark) for mark in marks], int(player))
    print(move, file=moves, flush=True)
