"""/api/games"""

from typing import Literal

import msgspec
from django.urls import reverse
from ninja import Field, Router, Schema

from botbattle.bots.languages import SOURCE_LANGUAGES
from botbattle.errors import GameError, UserError
from botbattle.gamekit import samples
from botbattle.gamekit.folder import GameFolder
from botbattle.gamekit.options import OptionValue
from botbattle.match.stream.messages import GameInfo
from botbattle.web.games.catalog import GamesRequest
from botbattle.web.games.rules import is_pdf

router = Router(tags=["games"], by_alias=True)


class GameName(Schema):
    id: str
    name: str


class Rules(Schema):
    url: str
    format: Literal["html", "pdf"]


class Starter(Schema):
    language: str
    title: str
    url: str


class Game(GameName):
    version: str
    error: str | None = Field(description="Why the game cannot be played just now, if it cannot.")
    options: dict[str, OptionValue]
    players: tuple[int, int] | None = Field(
        description="The fewest and the most. Null while the game has an `error`."
    )
    bank_ms: int | None = Field(
        serialization_alias="bankMs", description="Each bot's time bank in the Arena, if any."
    )
    timeout_ms: int | None = Field(
        serialization_alias="timeoutMs", description="A bot's time per move in the Arena, if known."
    )
    limits: dict[str, int | None] = Field(description="The server's, as a replay has them.")
    opponents: list[str] = Field(description="Each can follow `builtin:`.")
    rules_in_bots: bool = Field(
        serialization_alias="rulesInBots", description="Whether a Python bot may import the rules."
    )
    human_seats: list[int] = Field(serialization_alias="humanSeats")
    player_url: str = Field(serialization_alias="playerUrl")
    rules: Rules | None
    starters: list[Starter]


class BuiltInBot(Schema):
    name: str
    version: str


@router.get("", response=list[GameName])
def list_games(request: GamesRequest) -> list[GameName]:
    """The first is the one that the Arena opens on."""
    names = request.games.names()
    return [GameName(id=game_id, name=name) for game_id, name in names.items()]


@router.get("/{game_id}", response=Game)
def get_game(request: GamesRequest, game_id: str) -> Game:
    """The game as its files are now."""
    games = request.games
    game = games.folder(game_id)
    try:
        game.resources()  # A damaged resources.zip would leave the game with no player.
        info, error = games.info(game), None
    except (GameError, UserError) as problem:
        info, error = GameInfo(game.id, {}), str(problem)
    return Game(
        id=game.id,
        name=info.name,
        version=game.version,
        error=error,
        options=info.options,
        players=None if error else info.players,
        bank_ms=games.limits.bank_for(info.bank_ms) or None,
        timeout_ms=games.limits.timeout_ms or info.timeout_ms,
        limits=msgspec.to_builtins(games.limits),
        opponents=samples.opponents(game),
        rules_in_bots=info.rules_in_bots,
        human_seats=[2] if game.is_java else list(range(1, info.players[1] + 1)),
        player_url=reverse("player", args=[game.id]),
        rules=_rules(game),
        starters=_starters(game),
    )


@router.get("/{game_id}/bots", response=BuiltInBot)
def get_built_in_bot(request: GamesRequest, game_id: str, name: str) -> BuiltInBot:
    """What a replay will call the player `builtin:NAME`."""
    source = samples.sample_bot(request.games.folder(game_id), name)
    return BuiltInBot(name=source.name, version=source.version)


def _rules(game: GameFolder) -> Rules | None:
    if (page := game.rules_page) is None:
        return None
    url = reverse("rules", args=[game.id])
    return Rules(url=url, format="pdf" if is_pdf(page) else "html")


def _starters(game: GameFolder) -> list[Starter]:
    offered = samples.starters(game)
    return [
        Starter(
            language=language.id,
            title=language.title,
            url=reverse("starter", args=[game.id, language.id]),
        )
        for language in SOURCE_LANGUAGES
        if language.id in offered
    ]
