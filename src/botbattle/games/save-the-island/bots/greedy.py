"""Attacks with all it has, or else takes its longest step, or else its shortest retreat."""

import sys


def choose_move(tiles: list[int], distance: int) -> str:
    if distance in tiles:
        return "attack;" + str(distance) * tiles.count(distance)
    if steps := [tile for tile in tiles if tile < distance]:
        return f"move;{max(steps)}"
    return f"retreat;{min(tiles)}"


def main() -> None:
    for line in sys.stdin:
        _, hand, island = line.strip().split(";")
        distance = island.index("2") - island.index("1")
        print(choose_move([int(tile) for tile in hand], distance), flush=True)


if __name__ == "__main__":
    main()
