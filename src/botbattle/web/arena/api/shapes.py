"""What the routes take and give."""

from datetime import datetime
from typing import Annotated, Any, Literal

from ninja import Field, Schema

from botbattle.bots.parameters import MAX_PARAMETERS_LENGTH

Word = Annotated[str, Field(max_length=300)]
Player = Annotated[str, Field(max_length=300 + MAX_PARAMETERS_LENGTH)]
Name = Annotated[str, Field(pattern=r"^[\w .-]{1,60}$")]


class Bot(Schema):
    id: str = Field(description="It can follow `upload:`.")
    name: str
    language: str
    start_file: str = Field(serialization_alias="startFile")
    uploaded_at: str = Field(serialization_alias="uploadedAt", description="ISO 8601.")


class WantedFiles(Schema):
    paths: list[str]


class Lineup(Schema):
    game: Word
    players: list[Player] = Field(
        description="By seat, as many as the game allows. "
        "Each `human`, `builtin:NAME`, `upload:ID` or `shared:CODE`. "
        "A built-in or an upload may end in `@NAME=VALUE,NAME=VALUE`.",
    )
    options: dict[Word, bool | int | float | Word] = Field(default_factory=dict)
    names: list[Name | None] | None = Field(
        default=None,
        description="What to call each player that is an upload, in place of its own name.",
    )
    contest: int | None = Field(
        None, description="One of yours, of this game. Bots may import what it allows."
    )


class Continuation(Schema):
    match: Word = Field(description="One of your finished matches. Its seed and options are used.")
    turn: int = Field(description="How many of its turns stand.")


class LowerLimits(Schema):
    """Each is the server's if it is left out, and may be no higher."""

    timeout_ms: int | None = Field(None, alias="timeoutMs")
    startup_ms: int | None = Field(None, alias="startupMs")
    memory_mb: int | None = Field(None, alias="memoryMb")
    bank_ms: int | None = Field(None, alias="bankMs")


class NewMatch(Lineup):
    continues: Continuation | None = None
    seed: int | None = Field(None, description="Random if left out.")
    limits: LowerLimits | None = None
    background: bool = Field(False, description="It queues as a series' games do.")


class Match(Schema):
    id: str
    game: str
    version: str = Field(description="Of the game that it is shown with.")
    message_count: int = Field(serialization_alias="messageCount")
    finished: bool
    warning: str | None
    secret_seats: list[int] = Field(
        serialization_alias="secretSeats",
        description="In a game with hidden information, the people. Each has a view of their own.",
    )
    bot_was_killed: bool = Field(
        serialization_alias="botWasKilled",
        description="Whether a bot forfeited because something outside the match killed it.",
    )
    expires: datetime | None = Field(
        default=None, description="For one opened from a link, the link's end."
    )


class Move(Schema):
    prompt: int = Field(description="The `number` of the prompt that this answers.")
    move: str


class NewSeries(Lineup):
    games: int | None = Field(
        None, description="A multiple of the seats, up to 100. By default the largest."
    )
    baseline: Player | None = Field(
        None, description="A bot that plays each game again, in the first player's place."
    )
    baseline_name: Name | None = Field(None, alias="baselineName", description="As `names`.")


class PlayedGame(Schema):
    """From the side of the series' first player, or of the baseline in its place."""

    number: int
    players: list[str] = Field(description="By seat.")
    seat: int
    rank: int
    score: int | float | None
    reason: str = Field(description="Why the game ended.")
    forfeit: str | None = Field(description="Why this player forfeited, if it did.")
    baseline: "PlayedGame | None" = None


class Series(Schema):
    """From the first player's side."""

    id: str
    game: str
    players: list[str]
    baseline: str | None
    games: int = Field(description="How many the first player will play.")
    played: int
    finished: bool
    problem: str | None = Field(description="Why it ended early, if it did.")
    wins: int = Field(
        description="Games that it won alone. With one seat, seeds on which it beat the baseline."
    )
    draws: int
    losses: int
    places: list[int] = Field(description="How often it came 1st, 2nd and so on.")
    distinct_games: int = Field(serialization_alias="distinctGames", description="Not repeats.")
    rate: float | None = Field(None, description="The share of opponents beaten; a tie is half.")
    low: float = Field(0, description="With `high`, the rate's 95% interval.")
    high: float = 1
    mean_score: float | None = Field(None, serialization_alias="meanScore")
    score_low: float | None = Field(None, serialization_alias="scoreLow")
    score_high: float | None = Field(None, serialization_alias="scoreHigh")
    baseline_rate: float | None = Field(None, serialization_alias="baselineRate")
    baseline_score: float | None = Field(None, serialization_alias="baselineScore")
    difference: float | None = Field(None, description="Its lead over the baseline.")
    difference_low: float | None = Field(None, serialization_alias="differenceLow")
    difference_high: float | None = Field(None, serialization_alias="differenceHigh")
    verdict: str = Field(
        "undecided",
        description="`better`, `worse` or `undecided`, against the baseline or else the opponents.",
    )
    forfeits: list[int] = Field(description="How many games each of `players` forfeited.")
    baseline_forfeits: int = Field(serialization_alias="baselineForfeits")
    forfeit_notes: list[str] = Field(serialization_alias="forfeitNotes", description="And why.")
    lost: list[PlayedGame]
    drawn: list[PlayedGame]
    won: list[PlayedGame]
    worst: list[PlayedGame] = Field(description="This and `best` are for a game for one.")
    best: list[PlayedGame]


class SharedReplay(Schema):
    url: str
    link: str
    """The same, with the address by which other people reach the server."""
    expires: datetime


class SharedBot(Schema):
    code: str = Field(description="It can follow `shared:`.")
    name: str
    game: str | None = Field(description="The one that it plays, if its owner said.")
    expires: datetime


class Share(Schema):
    key: str = Field(description="A link's token, or a bot's code.")
    kind: Literal["replay", "bot"]
    name: str
    expires: datetime


class Place(Schema):
    place: int | None = Field(description="1 is next. Null if nothing of yours is waiting.")


class Draft(Schema):
    source: str | None
    revision: int
    replaced: str | None = Field(description="The last code that was replaced whole.")


class EditedDraft(Schema):
    source: str
    revision: int = Field(description="The one that it was edited from.")
    replaced: str | None = Field(None, description="Code that this takes the place of, to keep.")


class SavedDraft(Schema):
    revision: int
    replaced: str | None = Field(description="What another computer had saved in between.")


class Code(Schema):
    language: Word
    source: str


class CodeVersion(Code):
    number: int
    made_at: datetime = Field(serialization_alias="madeAt")
    forfeits: bool = Field(description="Whether it forfeited when it last played.")


class CodeOutcome(Schema):
    forfeits: bool


Position = Annotated[dict[str, Any], Field(description="As in a file of positions.")]


class PinChange(Schema):
    add: list[Position] = Field(default_factory=list)
    remove: list[Position] = Field(default_factory=list)


class PositionCheck(Schema):
    game: Word
    player: Word = Field(description="`upload:ID` or `builtin:NAME`.")
    positions: list[Position]
    contest: int | None = Field(None, description="As for a match.")


class PositionResult(Schema):
    state: Literal["passed", "failed", "unusable", "untried"]
    detail: str
    log: list[str] = Field(description="The end of what the bot logged on its last board.")
