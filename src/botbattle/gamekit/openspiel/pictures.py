"""OpenSpiel's text for a position, made fit for a person to read."""

import json
import re

from botbattle.errors import UserError

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_SQUARE = re.compile(r"\+?[A-Za-z?]|\d")
_FEN = re.compile(r"(?P<rows>(?:[A-Za-z1-9?+~]+/){7,8}[A-Za-z1-9?+~]+)(?P<rest>.*)", re.DOTALL)
_LABELS = {8: ("87654321", "abcdefgh"), 9: ("abcdefghi", "987654321")}
"""The rows and the columns of chess, and of shogi."""


def plain(text: str) -> str:
    """Without a terminal's colours."""
    return _COLOUR.sub("", text)


def picture(text: str) -> str:
    """The same text, but with the one-line notation of chess and its kin drawn as a grid."""
    if not (found := _FEN.fullmatch(text)):
        return text.rstrip()
    rows = [_squares(row) for row in found["rows"].split("/")]
    if any(len(row) != len(rows) for row in rows):
        return text.rstrip()
    down, across = _LABELS[len(rows)]
    width = 1 + max(len(square) for row in rows for square in row)
    lines = [
        f"{label} " + "".join(square.rjust(width) for square in row)
        for label, row in zip([*down, " "], [*rows, list(across)], strict=True)
    ]
    return "\n".join([*lines, "", found["rest"].strip()]).rstrip()


def picture_in(board: str) -> str:
    """Of the line that a bot is sent."""
    return picture(json.loads(board)["observation"])


def legal_in(board: str) -> list[str]:
    """The moves that such a line lists."""
    try:
        return [str(move) for move in json.loads(board)["legal"]]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise UserError(
            'Its board is not one of this game. A board is JSON with "player", "observation" '
            'and "legal".'
        ) from None


def _squares(row: str) -> list[str]:
    parts = _SQUARE.findall(row)
    return [square for part in parts for square in ("." * int(part) if part.isdigit() else [part])]
