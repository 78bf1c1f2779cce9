import sys


def choose_move(board: list[list[int]], moves: list[str]) -> str:
    # Return one of the moves, such as "left".
    # board[row][column] is a tile, or 0 if empty.
    # Anything you print goes to your bot's log.
    print("The bottom row is", board[3])
    # This draws an arrow down column 0.
    print("@line 0 0 0 3")
    if "down" in moves:
        return "down"
    # Would another move merge more tiles?
    return moves[-1]


# The rest talks to the arena, one line for each turn. You need not change it.
answers, sys.stdout = sys.stdout, sys.stderr
for line in sys.stdin:
    rows, possible = line.strip().split(";")
    board = [[int(tile) for tile in row.split(",")] for row in rows.split("/")]
    print(choose_move(board, possible.split(",")), file=answers, flush=True)
