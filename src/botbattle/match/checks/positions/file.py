"""A position, and the JSON file that holds some."""

import json
from collections.abc import Iterable
from typing import Annotated

import msgspec

from botbattle.errors import UserError
from botbattle.gamekit.options import OptionValue
from botbattle.gamekit.seats import MAX_SEATS

FORMAT = 1
MAX_POSITIONS = 1_000

_Moves = Annotated[list[str | int], msgspec.Meta(max_length=500)]
_EXAMPLE = '{"positions": [{"board": "1;110220000", "right": ["2"]}]}'


class Position(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    board: str
    """Exactly what the bot is sent."""
    name: Annotated[str, msgspec.Meta(max_length=200)] = ""
    right: _Moves = []
    """If there are any, the bot must play one of them."""
    wrong: _Moves = []
    earlier: list[str] = []
    """Boards that it is sent first, for a bot that remembers."""
    options: dict[str, OptionValue] = {}
    players: Annotated[int, msgspec.Meta(ge=1, le=MAX_SEATS)] | None = None
    """How many are in the match. By default, the game's fewest."""


class _File(msgspec.Struct, forbid_unknown_fields=True):
    positions: list[object]
    format: int = FORMAT
    game: str | None = None


def read_positions(label: str, data: bytes, game_id: str) -> list[Position]:
    """`label` names the file in an error."""
    try:
        value = json.loads(data)
        stated = value.get("format") if isinstance(value, dict) else None
        if isinstance(stated, int) and stated > FORMAT:
            raise UserError(
                f"{label} is in format {stated!r:.20}, and this Bot!Battle! reads "
                f"positions in format {FORMAT}. A newer one may read it."
            )
        file = msgspec.convert(value, _File)
    except (ValueError, RecursionError) as error:
        raise UserError(
            f"{label} is not a file of positions: {error!s:.200}. "
            f"Download one from the Arena's pins, or write JSON such as {_EXAMPLE}"
        ) from None
    if file.game not in (None, game_id):
        raise UserError(
            f"{label} has positions of {file.game:.80}, not of {game_id}. "
            'If that is the same game, change "game" in the file.'
        )
    if not 1 <= len(file.positions) <= MAX_POSITIONS:
        count = len(file.positions)
        raise UserError(f"{label} must have 1 to {MAX_POSITIONS:,} positions, not {count:,}.")
    return positions_in(file.positions)


def positions_in(values: Iterable[object]) -> list[Position]:
    """From what JSON gave."""
    return [_position(f"Position {number}", value) for number, value in enumerate(values, 1)]


def _position(label: str, value: object) -> Position:
    try:
        position = msgspec.convert(value, Position)
        msgspec.json.encode(position)  # Refuses text that no bot could be sent.
    except (ValueError, OverflowError) as error:
        raise UserError(
            f'{label} cannot be read: {error!s:.200}. It needs a "board", and may have lists of '
            '"right" and "wrong" moves, a "name", "earlier" boards, "options" and "players".'
        ) from None
    return position
