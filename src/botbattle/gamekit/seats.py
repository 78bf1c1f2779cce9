"""How many can play a game, and how they are ranked."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from botbattle.errors import GameError, UserError

MAX_SEATS = 8
IN_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")


def seat_range(declared: object) -> tuple[int, int]:
    """The fewest and the most, from a game's `players`."""
    match (declared, declared) if type(declared) is int else declared:
        case (int(fewest), int(most)) if 1 <= fewest <= most <= MAX_SEATS:
            return int(fewest), int(most)
    raise GameError(
        f"Game.players must be the fewest and the most players, from 1 to {MAX_SEATS}, "
        f"as in (2, 4), not {repr(declared)[:200]}."
    )


def players_in_words(players: tuple[int, int]) -> str:
    fewest, most = players
    if fewest == most:
        return "1 player" if most == 1 else f"{most} players"
    return f"{fewest} {'or' if most == fewest + 1 else 'to'} {most} players"


def require_seats(game: str, players: tuple[int, int], count: int) -> None:
    if not players[0] <= count <= players[1]:
        raise UserError(f"{game} is for {players_in_words(players)}, not {count}.")


def ranks_by(keys: Sequence[Any]) -> list[int]:
    """The least key is first. Equal keys share a rank, and leave a gap after it: 1, 1, 3."""
    ordered = sorted(keys)
    return [1 + bisect_left(ordered, key) for key in keys]
