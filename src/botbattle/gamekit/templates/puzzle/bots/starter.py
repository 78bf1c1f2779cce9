import sys


def choose_move(room: int, parcels: list[list[int]]) -> int:
    """Each parcel is [weight, worth]. Return 1 for the first, 2 for the second, and so on."""
    print("Room left:", room)  # Anything you print goes to your bot's log.
    print("@plot room", room)  # This makes a chart beside the board.
    print("@cell 0 0")  # This lights up the first parcel: column 0, row 0.
    return 1


# The rest talks to the arena. You need not change it.
moves, sys.stdout = sys.stdout, sys.stderr
for board in sys.stdin:
    free, listed = board.split(";")
    fitting = [[int(number) for number in parcel.split(":")] for parcel in listed.split(",")]
    print(choose_move(int(free), fitting), file=moves, flush=True)
