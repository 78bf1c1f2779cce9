import sys


def choose_move(my_tiles: list[int], distance: int) -> str:
    """Returns a move such as move;3 or retreat;1 or attack;22 or shuffle."""
    # Anything you print goes to your bot's log.
    print("Tiles", my_tiles, "distance", distance)
    if distance in my_tiles:
        # One tile is easy to block. Try more!
        return "attack;" + str(distance)
    smallest = min(my_tiles)
    if smallest < distance:
        return "move;" + str(smallest)
    return "retreat;" + str(smallest)


# The rest talks to the arena. You need not change it.
moves, sys.stdout = sys.stdout, sys.stderr
for line in sys.stdin:
    player, tiles, island = line.strip().split(";")
    gap = island.index("2") - island.index("1")
    move = choose_move([int(tile) for tile in tiles], gap)
    print(move, file=moves, flush=True)
