"""Assembling the player, a game's viewer and its resources into one HTML document."""

import base64
import functools
import html
import mimetypes
import re
from pathlib import Path
from string import Template

import msgspec
from xstatic.pkg import jquery

from botbattle import filetree
from botbattle.gamekit.folder import GameFolder
from botbattle.match.stream.messages import MatchStart, decode
from botbattle.viewer.modules import folder_modules, module_scripts, module_url, script_json

STATIC = Path(__file__).resolve().parent / "static"
THEME_CSS = STATIC / "theme.css"
"""Colours and type as CSS variables, for any page that should match the player."""
SHARED = STATIC / "shared"
"""Modules that other pages use too."""

_STYLES = ("layout", "stage", "controls", "panels", "inspector", "drawings", "legal-moves")
# A classic script cannot begin with an import, so no older game.js is taken for a module.
_BEGINS_WITH_IMPORT = re.compile(r"""(?:\s|//[^\n]*|/\*.*?\*/)*+import\b\s*[\w{*"']""", re.DOTALL)


@functools.lru_cache(maxsize=4)  # A class asks for the same one at once.
def player_document(game: GameFolder) -> str:
    """The player with no match in it, for a page that feeds it through `postMessage`.

    Its frame needs `sandbox="allow-scripts allow-downloads" allow="fullscreen"`, and the page's
    content security policy must allow 'unsafe-inline', 'unsafe-eval', data: and blob:.
    """
    return _document(game, title=game.id, messages=None)


def export_html(game: GameFolder, replay: bytes) -> str:
    """The player with a match's JSON Lines in it, which plays when opened and needs no network."""
    lines = replay.splitlines()
    return _document(game, _match_title(game, lines), msgspec.Raw(b"[%b]" % b",".join(lines)))


def _document(game: GameFolder, title: str, messages: msgspec.Raw | None) -> str:
    script = game_script(game)
    sources = game_sources(game, script or "")
    game_modules = {f"#{name}": module_url(name, text) for name, text in sources.items()}
    modules = folder_modules("player", STATIC) | game_modules
    modules["botbattle"] = modules["#player/kit/index.js"]
    styles = [_static("theme.css"), *(_static(f"styles/{name}.css") for name in _STYLES)]
    contents = {
        "script": script,
        "isModule": bool(game_modules),
        "resources": {path: _data_url(path, data) for path, data in game.resources().items()},
        "messages": messages,
    }
    return Template(_static("player.html")).substitute(
        # A name taken from a file may hold bytes that are not UTF-8.
        title=html.escape(title.encode(errors="replace").decode()),
        styles="\n".join(styles),
        contents=script_json(contents),
        jquery=Path(jquery.BASE_DIR, "jquery.min.js").read_text(encoding="utf-8"),
        player=module_scripts(modules, entry="#player/main.js"),
    )


def game_script(game: GameFolder) -> str | None:
    path = game.viewer_script
    return filetree.as_text(filetree.read_upload(path)) if path else None


def game_sources(game: GameFolder, script: str) -> dict[str, str]:
    """A game.js that is a module, and the files that it may import. Otherwise none."""
    if not _BEGINS_WITH_IMPORT.match(script):
        return {}
    files = game.viewer_modules().items()
    return {f"viewer/{path}": filetree.as_text(data) for path, data in files} | {"game.js": script}


def _match_title(game: GameFolder, lines: list[bytes]) -> str:
    if not (lines and isinstance(start := decode(lines[0]), MatchStart)):
        return game.id
    return f"{' vs '.join(player.name for player in start.players)} · {start.game.name or game.id}"


def _data_url(path: str, data: bytes) -> str:
    media_type = mimetypes.guess_type(path)[0] or "application/octet-stream"
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def _static(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")
