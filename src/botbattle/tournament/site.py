"""The static site: one page, one player, and the replays as scripts, since file:// has no fetch."""

import base64
import html
from collections.abc import Sequence
from pathlib import Path
from string import Template

import msgspec

from botbattle.errors import UserError
from botbattle.gamekit.folder import GameFolder
from botbattle.tournament.comparison import repeats_note
from botbattle.tournament.outcome import Tournament
from botbattle.tournament.records import MatchRecord
from botbattle.tournament.settings import Settings
from botbattle.tournament.standings import CRITERIA, explain_ranking
from botbattle.tournament.store import replacing, replay_path
from botbattle.viewer.document import THEME_CSS, player_document

_STATIC = Path(__file__).resolve().parent / "static"
_STYLES = ("page", "tables", "rounds")
# Each script uses only those before it.
_SCRIPTS = (
    "dom",
    "results",
    "watch",
    "game-list",
    "standings",
    "cross-table",
    "rounds",
    "presentation",
    "main",
)
_REPLAYS_PER_SCRIPT = 20


def write_site(
    out: Path, game: GameFolder, settings: Settings, result: Tournament, verdict: list[str]
) -> None:
    """`verdict` is a comparison's summary, or empty."""
    site = out / "site"
    (site / "replays").mkdir(parents=True, exist_ok=True)
    with replacing(site / "player.html") as file:
        file.write(_player(game).encode())
    _write_games(site / "games.js", result)
    for start in range(0, len(result.matches), _REPLAYS_PER_SCRIPT):
        numbers = range(start + 1, min(start + _REPLAYS_PER_SCRIPT, len(result.matches)) + 1)
        replays = {number: _packed(replay_path(out, number)) for number in numbers}
        with replacing(site / f"replays/{start // _REPLAYS_PER_SCRIPT}.js") as file:
            file.write(b"receiveReplays(%b);\n" % msgspec.json.encode(replays))
    with replacing(out / "index.html") as file:
        file.write(_page(settings, result, verdict).encode())


def _player(game: GameFolder) -> str:
    try:
        return player_document(game)
    except UserError as error:
        # A game's damaged pictures should not cost anyone the standings.
        return f'<!doctype html><meta charset="utf-8"><p>{html.escape(str(error))}</p>'


def _packed(replay: Path) -> str | None:
    try:
        return base64.b64encode(replay.read_bytes()).decode()
    except FileNotFoundError:
        return None


def _write_games(path: Path, result: Tournament) -> None:
    """A line of JSON for each game, in one string, which a browser reads faster than code."""
    places = {row.name: place for place, row in enumerate(result.standings)}

    def row(game: MatchRecord) -> Sequence[object]:
        told = game.detail if game.is_void or game.is_forfeit else ""
        seats = [places[name] for name in game.players]
        winner = None if game.is_void else game.winner or 0
        return [game.round, *seats, winner, game.reason, game.turns, game.seed, game.scores, told]

    with replacing(path) as file:
        file.write(b'window.GAME_ROWS = "[\\\n')
        for index, game in enumerate(result.matches):
            text = msgspec.json.encode(msgspec.json.encode(row(game)).decode())[1:-1]
            file.write(b"%b%b\\\n" % (b"," if index else b"", text))
        file.write(b']";\n')


def _page(settings: Settings, result: Tournament, verdict: list[str]) -> str:
    has_repeats = result.distinct_games < result.games
    contents = msgspec.to_builtins(msgspec.structs.replace(result, matches=[])) | {
        "game": settings.game,
        "gamesPerPairing": settings.plan.games,
        "headings": {key: CRITERIA[key].heading for key in result.ranked_by},
        "rankingNote": explain_ranking(result.ranked_by),
        "repeatsNote": repeats_note(result.games, result.distinct_games) if has_repeats else "",
        "verdict": verdict,
        "replaysPerScript": _REPLAYS_PER_SCRIPT,
    }
    scopes = "".join(f"(() => {{\n{_static(f'{name}.js')}}})();\n" for name in _SCRIPTS)
    return Template(_static("index.html")).substitute(
        title=html.escape(settings.game.name),
        styles=THEME_CSS.read_text("utf-8") + "".join(_static(f"{name}.css") for name in _STYLES),
        # With no "<", so that no name can end the element.
        contents=msgspec.json.encode(contents).decode().replace("<", "\\u003c"),
        script=f'((site) => {{\n"use strict";\n{scopes}}})({{}});',
    )


def _static(name: str) -> str:
    return (_STATIC / name).read_text("utf-8")
