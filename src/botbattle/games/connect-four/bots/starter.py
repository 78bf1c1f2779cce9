import sys


def choose_move(board: list[list[int]], me: int) -> int:
    # Return a column that has room.
    # board[row][column] is 0, 1 or 2. 0 is empty.
    top_row = board[0]
    # Anything you print goes to your bot's log.
    print("I am player", me, "and see", top_row)
    middle = len(top_row) // 2
    # This lights up that column's top cell.
    print("@cell", middle, 0)
    if top_row[middle] == 0:
        return middle
    # Could another column win, or block?
    return top_row.index(0)


# The rest talks to the arena, one line for each turn. You need not change it.
moves, sys.stdout = sys.stdout, sys.stderr
for line in sys.stdin:
    player, rows = line.strip().split(";")
    grid = [[int(cell) for cell in row] for row in rows.split("/")]
    print(choose_move(grid, int(player)), file=moves, flush=True)
