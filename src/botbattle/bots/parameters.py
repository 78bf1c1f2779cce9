"""A bot's parameters: what follows its name in BOT@NAME=VALUE,NAME=VALUE."""

import hashlib
import os
import re

from botbattle.errors import UserError
from botbattle.filetree import content_hash

Parameters = dict[str, str]
"""By name, in lower case, and sorted, so that equal choices are stored alike."""

MAX_PARAMETERS_LENGTH = 4_000
_MAX_SHOWN_LENGTH = 48
_NAME = re.compile(r"[a-z_][a-z0-9_]*", re.ASCII | re.IGNORECASE)
_FORM = "Write NAME=VALUE, with commas between, as in: my_bot.py@depth=3,style=bold"


def split_path(word: str) -> tuple[str, Parameters]:
    """A file or a folder that really has an @ in its name wins."""
    if "@" not in word:
        return word, {}
    ends = [len(word), *(found.start() for found in re.finditer("[@:]", word))]
    end = max((end for end in ends if os.path.exists(word[:end])), default=None)  # noqa: PTH110
    if end is not None and not word.startswith(":", end):
        return word[:end], parse_parameters(word[end + 1 :]) if end < len(word) else {}
    # It names the file to start in, or else nothing that is there.
    found = re.compile(r"@(?=[^@=/]*=)").search(word, end or 0)
    return (word[: found.start()], parse_parameters(word[found.end() :])) if found else (word, {})


def split_name(word: str) -> tuple[str, Parameters]:
    """For a bot that is not named by a path."""
    name, _, text = word.partition("@")
    return (name, parse_parameters(text)) if "=" in text else (word, {})


def parse_parameters(text: str) -> Parameters:
    if len(text) > MAX_PARAMETERS_LENGTH:
        raise UserError(
            f"A bot's parameters can be {MAX_PARAMETERS_LENGTH:,} characters long, not "
            f"{len(text):,}. Put the rest in a file in its folder."
        )
    parameters = {}
    for part in text.split(","):
        name, equals, value = (each.strip() for each in part.partition("="))
        if not (equals and value.isprintable()):
            raise UserError(f"{part!r}, after the @, is not a parameter. {_FORM}")
        if not _NAME.fullmatch(name):
            raise UserError(
                f"A parameter's name has letters, digits and _, and no digit first, so {name!r} "
                f"will not do. {_FORM}"
            )
        if name.lower() in parameters:
            raise UserError(f"The parameter {name} is given twice. Capitals make no difference.")
        parameters[name.lower()] = value
    return dict(sorted(parameters.items()))


def as_suffix(parameters: Parameters) -> str:
    """As they are typed, with the @. Empty if there are none."""
    return "@" * bool(parameters) + ",".join(map("=".join, parameters.items()))


def short_suffix(parameters: Parameters) -> str:
    """For a bot's name. Other parameters give another."""
    if len(suffix := as_suffix(parameters)) <= _MAX_SHOWN_LENGTH:
        return suffix
    return f"{suffix[: _MAX_SHOWN_LENGTH - 7]}~{hashlib.sha256(suffix.encode()).hexdigest()[:6]}"


def version_with(files_version: str, parameters: Parameters) -> str:
    """With other parameters it is another bot."""
    suffix = as_suffix(parameters).encode()
    return content_hash({files_version: suffix}) if suffix else files_version


def as_variables(parameters: Parameters) -> dict[str, str]:
    return {f"BOTBATTLE_PARAM_{name.upper()}": value for name, value in parameters.items()}
