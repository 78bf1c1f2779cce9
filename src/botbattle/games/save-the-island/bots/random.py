"""Plays any legal move."""

import os
import random
import sys

chance = random.Random(os.environ.get("BOTBATTLE_SEED"))
shuffles_left = 20
for board in sys.stdin:
    _, tiles, island = board.strip().split(";")
    distance = island.index("2") - island.index("1")
    moves = [f"retreat;{tile}" for tile in sorted(set(tiles))]
    moves += [f"move;{tile}" for tile in sorted(set(tiles)) if int(tile) < distance]
    matching = [tile for tile in tiles if int(tile) == distance]
    moves += ["attack;" + "".join(matching[: count + 1]) for count in range(len(matching))]
    moves += ["shuffle"] if shuffles_left else []
    # Stepping into the sea is legal too, but makes for a dull match.
    behind = island.index("1") if board[0] == "1" else 14 - island.index("2")
    dry = [move for move in moves if not move.startswith("retreat") or int(move[-1]) <= behind]
    move = chance.choice(dry or moves)
    shuffles_left -= move == "shuffle"
    print(move, flush=True)
