import sys


def choose_move(stones: int) -> int:
    """How many stones to take: 1, 2 or 3."""
    print("Stones left:", stones)  # Anything you print goes to your bot's log.
    print("@cell", (stones - 1) % 7, (stones - 1) // 7)  # This lights up the stone that it takes.
    return 1


# The rest talks to the arena. You need not change it.
moves, sys.stdout = sys.stdout, sys.stderr
for board in sys.stdin:
    print(choose_move(int(board.split(";")[1])), file=moves, flush=True)
