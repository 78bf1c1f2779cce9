import sys


def choose_move(board: list[list[int]], me: int) -> int:
    """Return a column with room. board[row][column] is 0 if empty, or else 1 or 2."""
    top_row = board[0]
    print("I am player", me, "and the top row is", top_row)  # Prints go to your bot's log.
    middle = len(top_row) // 2
    if top_row[middle] == 0:
        return middle
    return top_row.index(0)  # The first column with room. Could another one win, or block?


# The rest talks to the arena, one line for each turn. You need not change it.
moves, sys.stdout = sys.stdout, sys.stderr
for line in sys.stdin:
    player, rows = line.strip().split(";")
    grid = [[int(cell) for cell in row] for row in rows.split("/")]
    print(choose_move(grid, int(player)), file=moves, flush=True)
