"""What the routes take and give."""

from typing import Annotated, Literal

from ninja import Field, Schema

from botbattle.gamekit.options import OptionValue

Word = Annotated[str, Field(max_length=300)]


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
    opponents: list[str] = Field(description="Each can follow `builtin:`.")
    human_seats: list[int] = Field(serialization_alias="humanSeats")
    player_url: str = Field(serialization_alias="playerUrl")
    rules: Rules | None
    starters: list[Starter]


class Bot(Schema):
    id: str = Field(description="It can follow `upload:`.")
    name: str
    language: str
    uploaded_at: str = Field(serialization_alias="uploadedAt", description="ISO 8601.")


class NewMatch(Schema):
    game: Word
    players: list[Word] = Field(
        min_length=2, max_length=2, description="Each `human`, `builtin:NAME` or `upload:ID`."
    )
    options: dict[Word, bool | int | float | Word] = Field(default_factory=dict)


class Match(Schema):
    id: str
    game: str
    message_count: int = Field(serialization_alias="messageCount")
    finished: bool


class Move(Schema):
    prompt: int = Field(description="The `number` of the prompt that this answers.")
    move: str
