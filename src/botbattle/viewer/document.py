"""Assembling the player, a game's viewer and its resources into one HTML document."""

import base64
import functools
import html
import json
import mimetypes
from importlib import util
from pathlib import Path
from string import Template
from typing import Any

from botbattle import filetree
from botbattle.errors import UserError
from botbattle.gamekit.folder import GameFolder

STATIC = Path(__file__).resolve().parent / "static"
THEME_CSS = STATIC / "theme.css"
"""Colours and type as CSS variables, for any page that should match the player."""

_STYLES = ("theme", "layout", "stage", "controls", "panels", "inspector")
# Each script uses only those before it.
_SCRIPTS = (
    "dom",
    "clock",
    "lists",
    "faults",
    "resources",
    "stage",
    "drawables",
    "text-viewer",
    "game-calls",
    "timeline",
    "commentary",
    "human-input",
    "presenter",
    "playback",
    "time-chart",
    "inspector",
    "controls",
    "globals",
    "main",
)
# Held before game.js runs: it may define its own `Map` or `parent`, and is given a virtual clock.
_BUILT_INS = (
    "Blob, Date, Image, Map, Promise, Set, URL, history, parent, "
    "requestAnimationFrame, setInterval, setTimeout, clearTimeout"
)
_JQUERY = "contrib/admin/static/admin/js/vendor/jquery/jquery.min.js"


@functools.lru_cache(maxsize=4)  # A class asks for the same one at once.
def player_document(game: GameFolder) -> str:
    """The player with no match in it, for a page that feeds it through `postMessage`."""
    return _document(game, title=game.id, messages=None)


def export_html(game: GameFolder, messages: list[dict[str, Any]]) -> str:
    """The player with a match in it, which plays when opened and needs no network."""
    return _document(game, title=_match_title(game, messages), messages=messages)


def _document(game: GameFolder, title: str, messages: list[dict[str, Any]] | None) -> str:
    contents = {
        "script": _game_script(game),
        "resources": {path: _data_url(path, data) for path, data in game.resources().items()},
        "messages": messages,
    }
    return Template(_static("player.html")).substitute(
        # A name taken from a file may hold bytes that are not UTF-8.
        title=html.escape(title.encode(errors="replace").decode()),
        styles="\n".join(_static(f"{name}.css") for name in _STYLES),
        # ASCII with no "<", so that no text can end the element or open a comment in it.
        contents=json.dumps(contents, separators=(",", ":")).replace("<", "\\u003c"),
        jquery=_jquery(),
        player=_player_script(),
    )


def _player_script() -> str:
    """Every script in a scope of its own. They share `viewer`, which game.js cannot see."""
    scopes = "".join(f"(() => {{\n{_static(f'{name}.js')}}})();\n" for name in _SCRIPTS)
    return f'((viewer) => {{\n"use strict";\nconst {{ {_BUILT_INS} }} = window;\n{scopes}}})({{}});'


def _game_script(game: GameFolder) -> str | None:
    path = game.viewer_script
    return filetree.as_text(filetree.read_upload(path)) if path else None


def _match_title(game: GameFolder, messages: list[dict[str, Any]]) -> str:
    start = next((m for m in messages if m.get("messageType") == "matchStart"), {})
    names = " vs ".join(str(player.get("name")) for player in start.get("players", ()))
    game_name = str(start.get("game", {}).get("name", game.id))
    return f"{names} · {game_name}" if names else game_name


def _data_url(path: str, data: bytes) -> str:
    media_type = mimetypes.guess_type(path)[0] or "application/octet-stream"
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def _jquery() -> str:
    django = util.find_spec("django")
    path = Path(django.origin).parent / _JQUERY if django and django.origin else None
    if path is None or not path.is_file():
        raise UserError("The player needs the jQuery that comes with Django. Reinstall botbattle.")
    return path.read_text(encoding="utf-8")


def _static(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")
