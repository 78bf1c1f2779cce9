"""Attacks with all it has, or else takes its longest step, or else its shortest retreat."""

import sys


def choose_move(board: str) -> str:
    _, hand, island = board.strip().split(";")
    tiles = [int(tile) for tile in hand]
    distance = island.index("2") - island.index("1")
    if distance in tiles:
        return "attack;" + str(distance) * tiles.count(distance)
    if steps := [tile for tile in tiles if tile < distance]:
        return f"move;{max(steps)}"
    return f"retreat;{min(tiles)}"


if __name__ == "__main__":
    for line in sys.stdin:
        print(choose_move(line), flush=True)
