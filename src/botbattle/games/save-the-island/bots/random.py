"""Plays any legal move, but does not jump into the sea while it has a choice."""

import os
import random
import sys

MAX_SHUFFLES = 20


def safe_moves(tiles: list[int], distance: int, room_behind: int) -> list[str]:
    moves = [f"move;{tile}" for tile in sorted(set(tiles)) if tile < distance]
    moves += [f"retreat;{tile}" for tile in sorted(set(tiles)) if tile <= room_behind]
    moves += ["attack;" + str(distance) * (extra + 1) for extra in range(tiles.count(distance))]
    return moves


def main() -> None:
    rng = random.Random(os.environ.get("BOTBATTLE_SEED", "0"))
    shuffles = 0
    for line in sys.stdin:
        player, hand, island = line.strip().split(";")
        tiles = [int(tile) for tile in hand]
        one, two = island.index("1"), island.index("2")
        moves = safe_moves(tiles, two - one, one if player == "1" else len(island) - 1 - two)
        if shuffles < MAX_SHUFFLES:
            moves.append("shuffle")
        move = rng.choice(moves or [f"retreat;{tiles[0]}"])
        shuffles += move == "shuffle"
        print(move, flush=True)


if __name__ == "__main__":
    main()
