import sys


def choose_move(player: int, coins: list[int], scores: list[int]) -> int:
    """The chest to pick: 1, 2, 3 or 4."""
    print("The chests hold", coins)  # Anything you print goes to your bot's log.
    print("@cell 0 0")  # This lights up the first chest: column 0, row 0.
    return 1


def numbers(text: str) -> list[int]:
    return [int(number) for number in text.split(",")]


# The rest talks to the arena. You need not change it.
moves, sys.stdout = sys.stdout, sys.stderr
for board in sys.stdin:
    seat, chests, totals = board.split(";")
    print(choose_move(int(seat), numbers(chests), numbers(totals)), file=moves, flush=True)
