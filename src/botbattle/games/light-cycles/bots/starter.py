import sys

STEPS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}


def choose_move(board: list[str], row: int, column: int) -> str:
    # Return "N", "E", "S" or "W".
    # You are at board[row][column].
    # Anything you print goes to your bot's log.
    print("I am at row", row, "column", column)
    # This lights up my cell on the board.
    print("@cell", column, row)
    for way in "NESW":
        r, c = step(board, row, column, way)
        if board[r][c] == ".":
            # It is empty. Is it a dead end?
            return way
    return "N"  # Every way is blocked.


def step(board: list[str], row: int, column: int, way: str) -> tuple[int, int]:
    # The next cell that way. The edges wrap.
    down, right = STEPS[way]
    return (row + down) % len(board), (column + right) % len(board[0])


# The rest talks to the arena, one line for each turn. You need not change it.
moves, sys.stdout = sys.stdout, sys.stderr
for line in sys.stdin:
    _, my_row, my_column, rows = line.strip().split(";")
    print(choose_move(rows.split("/"), int(my_row), int(my_column)), file=moves, flush=True)
