import sys


def choose_move(board: str) -> str:
    """The game's rules say what a board and a move look like."""
    print("The board is", board)  # Anything you print goes to your bot's log.
    print("@plot length", len(board))  # This makes a chart beside the board.
    return "1"


# The rest talks to the arena, one line for each board. You need not change it.
moves, sys.stdout = sys.stdout, sys.stderr
for line in sys.stdin:
    print(choose_move(line.rstrip("\n")), file=moves, flush=True)
