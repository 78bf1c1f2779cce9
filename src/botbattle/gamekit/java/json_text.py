"""The JSON that a Java game is handed, and the JSON that it hands back."""

import json
import re
from typing import Any, NoReturn

from botbattle.errors import GameError

# What json-simple escapes beyond the minimum. A game may take the text apart by hand.
_ALSO_ESCAPED = re.compile(r"[/\x7f-\x9f\u2000-\u20ff]|\\(?:u....|.)")
_STRING_OR_NON_NUMBER = re.compile(r'"(?:\\.|[^"\\])*"|(NaN|-?Infinity)')
_SHOWN_EITHER_SIDE = 40


def as_json_simple(value: str | list[str]) -> str:
    """The very text that json-simple's `JSONValue.toJSONString` gives."""
    return _ALSO_ESCAPED.sub(_escape, json.dumps(value, ensure_ascii=False, separators=(",", ":")))


def parse_state(method: str, text: str | None) -> dict[str, Any]:
    def refuse_non_number(word: str) -> NoReturn:
        first = next(found for found in _STRING_OR_NON_NUMBER.finditer(text or "") if found[1])
        raise json.JSONDecodeError(f"JSON has no {word}", first.string, first.start())

    if text is None:
        raise GameError(f"{method} returned null, but must return a JSON object.")
    try:
        state = json.loads(text, parse_constant=refuse_non_number)
    except json.JSONDecodeError as error:
        raise GameError(f"{method} returned text that is not JSON. {_located(error)}") from None
    if not isinstance(state, dict):
        raise GameError(f"{method} returned {text.strip()[:200]}, but must return a JSON object.")
    if "\\ud" in text or "\\uD" in text:  # Half a surrogate pair could not be written as UTF-8.
        state = json.loads(json.dumps(state, ensure_ascii=False).encode(errors="replace"))
    return dict(state)


def _escape(found: re.Match[str]) -> str:
    text = found[0]
    if text.startswith("\\"):
        return text[:2] + text[2:].upper()
    return "\\/" if text == "/" else f"\\u{ord(text):04X}"


def _located(error: json.JSONDecodeError) -> str:
    line = re.sub(r"[\x00-\x1f]", " ", error.doc.split("\n")[error.lineno - 1])
    column = error.colno - 1
    start = max(0, column - _SHOWN_EITHER_SIDE)
    return (
        f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}:\n"
        f"    {line[start : column + _SHOWN_EITHER_SIDE]}\n"
        f"    {' ' * (column - start)}^"
    )
