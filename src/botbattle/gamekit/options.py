"""A game's variants: from what was typed to values of the declared types."""

import json
import math
from collections.abc import Iterable, Mapping

from botbattle.errors import GameError, UserError

OptionValue = bool | int | float | str

_KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}
_YES_NO = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def parse_assignments(assignments: Iterable[str]) -> dict[str, OptionValue]:
    chosen: dict[str, OptionValue] = {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise UserError(f"An option is written NAME=VALUE, as in size=6, not {assignment!r}.")
        chosen[name.strip()] = value.strip()
    return chosen


def resolve_options(defaults: object, chosen: Mapping[str, OptionValue]) -> dict[str, OptionValue]:
    if not isinstance(defaults, dict) or any(
        not isinstance(name, str) or type(value) not in _KINDS for name, value in defaults.items()
    ):
        raise GameError(
            'Game.options must map names to numbers, strings, True or False, as in {"size": 8}.'
        )
    options = dict(defaults)
    for name, value in chosen.items():
        if name not in defaults:
            known = ", ".join(sorted(defaults)) or "none"
            raise UserError(f"This game has no option {name!r}. Its options: {known}.")
        kind = type(defaults[name])
        try:
            options[name] = _converted(value, kind)
        except (ValueError, OverflowError, RecursionError):
            raise UserError(f"The option {name} takes {_KINDS[kind]}, not {value!r}.") from None
    return options


def checked_options(options: Mapping[str, OptionValue] | None) -> dict[str, OptionValue]:
    """Those that a program gave."""
    checked: dict[str, OptionValue] = {}
    for name, value in dict(options or {}).items():
        kind = next((kind for kind in _KINDS if isinstance(value, kind)), None)
        if kind is None or not isinstance(name, str):
            raise UserError(
                f"Options must be numbers, strings, True or False, not {name!r}: {value!r}."
            )
        checked[name] = str.__str__(value) if isinstance(value, str) else kind(value)
    return checked


def _converted(value: object, kind: type) -> OptionValue:
    if isinstance(value, str):
        if kind is str:
            return value
        value = _YES_NO[value.lower()] if value.lower() in _YES_NO else json.loads(value)
    if kind is bool and type(value) in (bool, int) and value in (0, 1):
        return bool(value)
    if isinstance(value, int | float) and type(value) is not bool:
        if kind is int and value == int(value):
            return int(value)
        if kind is float and math.isfinite(value):
            return float(value)
    raise ValueError(value)
