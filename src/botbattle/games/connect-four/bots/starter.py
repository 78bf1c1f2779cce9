import sys


def choose_move(rows: list[list[int]], me: int) -> int:
    """Returns a column. rows[0] is the top row; 0 is free, and 1 and 2 are the players."""
    # Anything you print goes to your bot's log.
    print("I am player", me)
    # The first column with room. Is the middle better?
    return rows[0].index(0)


# The rest talks to the arena. You need not change it.
moves, sys.stdout = sys.stdout, sys.stderr
for line in sys.stdin:
    player, grid = line.strip().split(";")
    discs = [[int(disc) for disc in row] for row in grid.split("/")]
    move = choose_move(discs, int(player))
    print(move, file=moves, flush=True)
