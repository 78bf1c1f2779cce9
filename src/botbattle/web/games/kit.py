"""A zip with all that it takes to work on a bot away from the browser."""

import re
import shlex
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec
from django.http import FileResponse, HttpRequest
from django.template.loader import render_to_string
from django.utils import timezone

from botbattle import filetree
from botbattle.bots.languages import SOURCE_LANGUAGES
from botbattle.bots.languages.base import Language
from botbattle.gamekit import openspiel, samples
from botbattle.gamekit.folder import BUILT_IN_GAMES, GameFolder, find_game, installed_games
from botbattle.gamekit.options import OptionValue
from botbattle.gamekit.scaffold import general_starter, starter_name
from botbattle.match.spec import Limits
from botbattle.web.common.downloads import Member, download_zip
from botbattle.web.common.refusals import NotFoundError
from botbattle.web.common.students_address import students_address
from botbattle.web.games.rules import rules_files

_NOT_IN_A_NAME = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
"""On Windows."""


class KitContest(NamedTuple):
    id: int
    title: str
    token_path: str
    options: Mapping[str, OptionValue]
    limits: Limits
    requirements: Sequence[str]
    """Its packages, as pip takes them."""
    languages: Sequence[str]
    shares_game: bool


def download_kit(
    request: HttpRequest, game: GameFolder, seats: int, contest: KitContest | None = None
) -> FileResponse:
    """It holds the game's own files only if a contest shares them."""
    allowed = [each for each in SOURCE_LANGUAGES if not contest or each.id in contest.languages]
    files = _starters(game, allowed, request.GET.get("language"))
    bot, others = next(iter(files)), len(files) > 1
    rules, folder = rules_files(game), _NOT_IN_A_NAME.sub("-", game.id)
    is_shared = bool(contest and contest.shares_game)
    if is_shared:
        files |= {
            f"{folder}/{path}": data for path, data in filetree.read_folder(game.path).items()
        }
    at_home = game.id if comes_with_botbattle(game) else f"./{folder}" if is_shared else None
    server = students_address(request).url
    context = {
        "game": game.id,
        "contest": contest,
        "token_page": contest and server + contest.token_path.lstrip("/"),
        "bot": bot,
        "has_others": others,
        "rules": next(iter(rules), None),
        "folder": is_shared and folder,
        "commands": _commands(game, at_home, bot, seats, server, contest),
    }
    readme = render_to_string("games/kit.md", context)
    files = (
        rules | files | {"README.md": re.sub(r"\n{3,}", "\n\n", readme).strip().encode() + b"\n"}
    )
    now = timezone.now()
    members = (Member(f"{folder}-kit/{path}", data, now) for path, data in files.items())
    return download_zip(f"{folder}-kit.zip", members)


def _starters(game: GameFolder, allowed: list[Language], wanted: str | None) -> filetree.Files:
    """The first is the one to begin from."""
    own = samples.starters(game)
    by_preference = sorted(allowed, key=lambda each: (each.id not in own, each.id != "python"))
    chosen = next((each for each in by_preference if wanted in (None, each.id)), None)
    if chosen is None:
        known = filetree.listing(each.id for each in allowed)
        raise NotFoundError(f"There are kits in: {known}.")
    first = own.get(chosen.id) or general_starter(chosen)
    others = [own[each.id] for each in allowed if each.id in own and each is not chosen]
    paths = {starter_name(first): first} | {f"other-languages/{starter_name(p)}": p for p in others}
    return {name: filetree.read_upload(path) for name, path in paths.items()}


def comes_with_botbattle(game: GameFolder) -> bool:
    """An upload may have taken a built-in game's place."""
    if openspiel.is_openspiel(game.id):
        return True
    is_built_in = installed_games().get(game.id) == BUILT_IN_GAMES / game.id
    return is_built_in and find_game(game.id).version == game.version


def _commands(
    game: GameFolder,
    at_home: str | None,
    bot: str,
    seats: int,
    server: str,
    contest: KitContest | None,
) -> dict[str, str]:
    """`at_home` is what names the game on a student's own computer, if anything does."""
    rival = next((samples.BUILT_IN_PREFIX + name for name in samples.opponents(game)), bot)
    table = [bot, *[rival] * (seats - 1)]
    chosen = contest.options.items() if contest else ()
    options = [word for name, value in chosen for word in ("--option", f"{name}={value}")]
    token = ["--token", "YOUR-TOKEN"]
    remote = ["--server", server, *(["--contest", str(contest.id), *token] if contest else [])]
    commands = {
        "on_server": ["play", game.id, *table, *options, *remote],
        "submit": ["submit", bot, *remote, *([] if contest else token)],
    }
    if at_home:
        terms = [*options, *(_limit_flags(contest.limits) if contest else [])]
        commands |= {
            "play": ["play", at_home, *table, *terms, "-o", "match.jsonl"],
            "watch": ["view", "match.jsonl", "--game", at_home, "--html", "match.html"],
            "check": ["check", at_home, bot, *terms],
        }
    return {name: shlex.join(["botbattle", *words]) for name, words in commands.items()}


def _limit_flags(limits: Limits) -> list[str]:
    """Those that differ from a command's own."""
    flags, usual = [], Limits()
    for name in ("timeout_ms", "startup_ms", "memory_mb", "bank_ms"):
        if (value := getattr(limits, name)) not in (getattr(usual, name), msgspec.UNSET):
            flags += [f"--{name.replace('_', '-')}", str(value)]
    if limits.package_names:
        flags += ["--package", ",".join(limits.package_names)]
    return flags + ["--rules-in-bots"] * bool(limits.rules_in_bots)
