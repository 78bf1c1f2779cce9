"""Running a plain command line without Typer's parser, which takes longer to load than a match.

Flags are read from the command's own signature. Help, mistakes and rarer spellings go to Typer.
"""

import enum
import inspect
import os
import sys
from collections.abc import Callable
from pathlib import Path
from types import UnionType
from typing import Any, get_args

import typer
from typer.models import ArgumentInfo


def run_if_plain(command: Callable[..., None], words: list[str]) -> None:
    """Run the command and exit as Typer would, or return having done nothing."""
    try:
        arguments = read_plain(command, words)
    except (LookupError, ValueError):
        return
    try:
        command(**arguments)
    except typer.Exit as ending:
        sys.exit(ending.exit_code)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Python flushes once more as it exits.
        sys.exit(1)
    sys.exit(0)


def read_plain(command: Callable[..., None], words: list[str]) -> dict[str, Any]:
    """The command's arguments. Raises LookupError or ValueError if the line is not plain."""
    places: list[tuple[str, Any]] = []
    flags: dict[str, tuple[str, Any]] = {}
    for name, parameter in inspect.signature(command).parameters.items():
        kind, info = get_args(parameter.annotation)
        kind = get_args(kind)[0] if isinstance(kind, UnionType) else kind
        if isinstance(info, ArgumentInfo):
            places.append((name, kind))
        else:
            # Inside Annotated, Typer keeps a flag's first spelling as its `default`.
            first = info.default if isinstance(info.default, str) else f"--{name.replace('_', '-')}"
            flags |= dict.fromkeys([first, *info.param_decls], (name, kind))
    arguments: dict[str, Any] = {}
    left = list(words)
    while left:
        name, kind = flags[left.pop(0)] if left[0].startswith("-") else places.pop(0)
        if kind is bool:
            arguments[name] = True
        elif kind == list[str]:
            arguments.setdefault(name, []).append(left.pop(0))
        else:
            arguments[name] = _value(kind, left.pop(0))
    if places:
        raise LookupError(places)
    return arguments


def _value(kind: type, word: str) -> object:
    is_number = kind is int and word.isascii() and word.isdigit()
    if is_number or kind in (str, Path) or issubclass(kind, enum.StrEnum):
        return kind(word)
    raise ValueError(word)
