import sys


def choose_move(my_tiles: list[int], distance: int) -> str:
    # Moves: move;3  retreat;1  attack;22  shuffle
    # Anything you print goes to your bot's log.
    print("Tiles", my_tiles, "distance", distance)
    # This is written on the board, under cell 7.
    print("@text 7 1 I was", distance, "away")
    if distance in my_tiles:
        # Two or three tiles would hit harder...
        return f"attack;{distance}"
    for tile in my_tiles:
        if tile < distance:
            return f"move;{tile}"
    return f"retreat;{my_tiles[0]}"


# The rest talks to the arena, one line for each turn. You need not change it.
moves, sys.stdout = sys.stdout, sys.stderr
for line in sys.stdin:
    player, tiles, island = line.strip().split(";")
    move = choose_move([int(tile) for tile in tiles], island.index("2") - island.index("1"))
    print(move, file=moves, flush=True)
