"""Imagines many ends to the game after each of its moves, and picks the one that wins most."""

import os
import random
import sys

chance = random.Random(os.environ.get("BOTBATTLE_SEED"))
GAMES_IMAGINED = 200
Move = tuple[str, int, int]
"""The word, the tile, and how many of it."""


def draw(count: int) -> list[int]:
    return chance.choices((1, 2, 3, 4), k=count)


def spend(hand: list[int], tile: int, count: int) -> None:
    for _ in range(count):
        hand.remove(tile)
    hand += draw(count)


def bold_move(hand: list[int], distance: int) -> Move:
    if distance in hand:
        return "attack", distance, hand.count(distance)
    if steps := [tile for tile in hand if tile < distance]:
        return "move", max(steps), 1
    return "retreat", min(hand), 1


def wins_after(move: Move, hand: list[int], behind: list[int]) -> bool:
    """`behind` is how many cells each robot has at its back: this bot's, then its opponent's."""
    hands, behind, mover = [list(hand), draw(5)], list(behind), 0
    while True:
        word, tile, count = move
        if word == "shuffle":
            hands[mover] = draw(5)
        else:
            spend(hands[mover], tile, count)
        if word == "attack":
            blocked = min(count, hands[1 - mover].count(tile))
            spend(hands[1 - mover], tile, blocked)
            if blocked < count:
                behind[mover] += tile - 1
                behind[1 - mover] -= 3 * (count - blocked)
        else:
            behind[mover] += tile if word == "move" else -tile
        if min(behind) < 0:
            return behind[1] < 0
        mover = 1 - mover
        move = bold_move(hands[mover], 14 - sum(behind))


def choose_move(hand: list[int], behind: list[int], may_shuffle: bool) -> Move:
    distance = 14 - sum(behind)
    moves: list[Move] = [("retreat", tile, 1) for tile in sorted(set(hand))]
    moves += [("move", tile, 1) for tile in sorted(set(hand)) if tile < distance]
    moves += [("attack", distance, hand.count(distance))] if distance in hand else []
    moves += [("shuffle", 0, 0)] if may_shuffle else []
    return max(moves, key=lambda m: sum(wins_after(m, hand, behind) for _ in range(GAMES_IMAGINED)))


shuffles_left = 20
for board in sys.stdin:
    player, tiles, island = board.strip().split(";")
    backs = [island.index("1"), 14 - island.index("2")][:: 1 if player == "1" else -1]
    word, tile, count = choose_move([int(tile) for tile in tiles], backs, shuffles_left > 0)
    shuffles_left -= word == "shuffle"
    print(f"{word};{str(tile) * count}" if count else word, flush=True)
