"""Looks a few turns ahead, averaging over the tiles to come, and plays its best chance.

It expects an opponent who holds random tiles and plays them greedily.
"""

import itertools
import math
import sys
from collections import Counter
from functools import cache

TILES = (1, 2, 3, 4)
HAND_SIZE = 5
LAST_CELL = 14
KNOCKBACK = 3
MAX_SHUFFLES = 20
TURNS_AHEAD = 3

Hand = tuple[int, ...]
"""Sorted, so that equal hands share a place in the caches."""
Move = tuple[str, int, int]
"""The action, the tile and how many of it."""

# Below, `mine` and `theirs` count the cells behind each robot. Less than 0 is the sea.


def choose_move(mine: int, theirs: int, hand: Hand, may_shuffle: bool) -> str:
    moves = legal_moves(LAST_CELL - mine - theirs, hand, may_shuffle)
    action, tile, count = max(moves, key=lambda m: after_move(mine, theirs, hand, m, TURNS_AHEAD))
    return action if action == "shuffle" else f"{action};{str(tile) * count}"


def legal_moves(distance: int, hand: Hand, may_shuffle: bool) -> list[Move]:
    moves = [("attack", distance, count) for count in range(hand.count(distance), 0, -1)]
    moves += [("move", tile, 1) for tile in TILES if tile in hand and tile < distance]
    moves += [("retreat", tile, 1) for tile in TILES if tile in hand]
    return [*moves, ("shuffle", 0, 0)] if may_shuffle else moves


def after_move(mine: int, theirs: int, hand: Hand, move: Move, turns: int) -> float:
    """My chance of winning after this move."""
    action, tile, count = move
    kept = () if action == "shuffle" else without(hand, tile, count)
    if action != "attack":
        step = tile if action == "move" else -tile
        return position(mine + step, theirs, kept, False, turns - 1)
    total = 0.0
    for held in range(HAND_SIZE + 1):
        chance = math.comb(HAND_SIZE, held) * 0.25**held * 0.75 ** (HAND_SIZE - held)
        total += chance * position(
            *after_attack(mine, theirs, count - held), kept, False, turns - 1
        )
    return total


def after_reply(mine: int, theirs: int, hand: Hand, move: Move, turns: int) -> float:
    action, tile, count = move
    if action == "attack":
        blocked = min(count, hand.count(tile))
        theirs, mine = after_attack(theirs, mine, count - blocked)
        return position(mine, theirs, without(hand, tile, blocked), True, turns - 1)
    return position(mine, theirs + (tile if action == "move" else -tile), hand, True, turns - 1)


@cache
def position(mine: int, theirs: int, hand: Hand, my_turn: bool, turns: int) -> float:
    if mine < 0 or theirs < 0:
        return float(theirs < 0)
    distance = LAST_CELL - mine - theirs
    if len(hand) < HAND_SIZE:
        hands = [tuple(sorted((*hand, tile))) for tile in TILES]
        return sum(position(mine, theirs, drawn, my_turn, turns) for drawn in hands) / len(TILES)
    if not my_turn:
        replies = greedy_replies(distance)
        return sum(odds * after_reply(mine, theirs, hand, move, turns) for move, odds in replies)
    if turns <= 0:
        return estimate(mine, theirs, hand)
    moves = legal_moves(distance, hand, may_shuffle=True)
    return max(after_move(mine, theirs, hand, move, turns) for move in moves)


def estimate(mine: int, theirs: int, hand: Hand) -> float:
    """Ground is good, and so are tiles that can attack at once."""
    lead = mine - theirs + 2 * hand.count(LAST_CELL - mine - theirs)
    return 1 / (1 + math.exp(-lead / 6))


def after_attack(attacker: int, defender: int, unblocked: int) -> tuple[int, int]:
    if unblocked <= 0:
        return attacker, defender
    return LAST_CELL - defender - 1, defender - KNOCKBACK * unblocked


@cache
def greedy_replies(distance: int) -> list[tuple[Move, float]]:
    replies: Counter[Move] = Counter()
    for hand in itertools.product(TILES, repeat=HAND_SIZE):
        if distance in hand:
            replies["attack", distance, hand.count(distance)] += 1
        elif min(hand) < distance:
            replies["move", max(tile for tile in hand if tile < distance), 1] += 1
        else:
            replies["retreat", min(hand), 1] += 1
    return [(move, count / replies.total()) for move, count in replies.items()]


def without(hand: Hand, tile: int, count: int) -> Hand:
    first = hand.index(tile) if count else 0
    return hand[:first] + hand[first + count :]


def main() -> None:
    shuffles = 0
    for line in sys.stdin:
        player, tiles, island = line.strip().split(";")
        behind = island.index("1"), LAST_CELL - island.index("2")
        mine, theirs = behind if player == "1" else behind[::-1]
        move = choose_move(mine, theirs, tuple(sorted(map(int, tiles))), shuffles < MAX_SHUFFLES)
        shuffles += move == "shuffle"
        print(move, flush=True)


if __name__ == "__main__":
    main()
