"""A rubric as TOML."""

import re
import tomllib
from typing import Any

import msgspec

from botbattle.errors import UserError
from botbattle.filetree import MIB, as_text, listing
from botbattle.tournament.marks.rubric import Part, Rubric

MAX_BYTES = MIB
_HINTS = {
    "seed": "seed = and 15 random digits, since a bot can guess a short number",
    "games": "games = 20",
    "opponent": "a part that begins with the line [[opponent]]",
    "points": "points = 40",
}


def parse_rubric(name: str, data: bytes) -> Rubric:
    if len(data) > MAX_BYTES:
        raise UserError(f"{name} is larger than the limit of 1 MiB for a rubric.")
    if b"\0" in data:
        raise UserError(f"{name} is not plain text. Save it again as UTF-8.")
    text = as_text(data)
    try:
        table = _keys_of(Rubric, tomllib.loads(text), name)
        parts = table["opponent"]
        table["opponent"] = [
            _keys_of(Part, part, f"Opponent {number} of {name}") if isinstance(part, dict) else part
            for number, part in enumerate(parts if isinstance(parts, list) else [parts], 1)
        ]
        return msgspec.convert(table, Rubric, strict=False)
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{name} is not TOML: {error}.{_line_of(error, text)}") from None
    except (msgspec.ValidationError, RecursionError) as error:
        raise UserError(f"{name} has a value of the wrong kind: {error}.") from None


def rubric_text(rubric: Rubric) -> bytes:
    return msgspec.toml.encode(rubric)


def _keys_of(kind: type[Rubric | Part], table: dict[str, Any], place: str) -> dict[str, Any]:
    """A misspelt key would otherwise change marks without a word."""
    fields = {each.encode_name: each for each in msgspec.structs.fields(kind)}
    lowered: dict[str, Any] = {}
    for written, value in table.items():
        key = written.lower()
        if key not in fields:
            is_astray = kind is Part and key in Rubric.__struct_encode_fields__
            advice = "Move it above the first [[opponent]]" if is_astray else None
            advice = advice or f"It can have: {listing(fields)}"
            raise UserError(f"{place} cannot have {written!r}. {advice}.")
        if key in lowered:
            raise UserError(f"{place} spells {key} in two ways. Choose one.")
        lowered[key] = value
    for key, field in fields.items():
        if field.required and key not in lowered:
            raise UserError(f"{place} has no {key}. Add {_HINTS[key]}.")
    return lowered


def _line_of(error: tomllib.TOMLDecodeError, text: str) -> str:
    found = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(found[1]) - 1 if found else -1].strip()
    return (
        f"\n    {line[:200]}\n"
        'Write numbers as 0.5, text in straight "quotes", and paths with / between folders.'
    )
