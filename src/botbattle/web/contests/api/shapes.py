"""What the routes give."""

from datetime import datetime
from typing import Literal

from ninja import Field, Schema
from pydantic import AliasGenerator, ConfigDict
from pydantic.alias_generators import to_camel

from botbattle.gamekit.options import OptionValue


class _Shape(Schema):
    model_config = ConfigDict(alias_generator=AliasGenerator(serialization_alias=to_camel))


class Entry(_Shape):
    id: int
    name: str
    deadline: datetime = Field(description="With any extension.")
    closes: datetime = Field(description="The end of the late days. With none, the deadline.")
    is_open: bool
    is_late: bool = Field(
        validation_alias="is_in_late_days", description="Open, but past the deadline."
    )
    disqualified: bool


class Contest(_Shape):
    id: int
    title: str
    game: str
    options: dict[str, OptionValue]
    players: int = Field(description="In each game. With 1, the bots are ranked by mean score.")
    bank_ms: int | None = Field(description="The time bank. Null leaves it to the game.")
    timeout_ms: int | None = Field(description="The time per move. Null leaves it to the game.")
    startup_ms: int
    memory_mb: int
    upload_mb: int
    packages: list[str] = Field(description="That Python bots may import.")
    shares_game: bool = Field(description="Whether its folder and its rules are open to bots.")
    format: str
    languages: list[str]
    deadline: datetime
    time_zone: str
    entry: Entry | None = Field(description="Yours, if you have one.")


class Submission(_Shape):
    id: int
    number: int
    arrived: datetime
    late: bool = Field(description="Whether a student sent it after the entry's deadline.")
    language: str
    start_file: str
    state: Literal["queued", "passed", "untried", "failed", "broken"]
    report: str = Field(description="How its trial went, or the compiler's message.")
    active: bool
    trial_replay: int | None


class SubmissionText(_Shape):
    number: int
    game: str
    language: str
    file_count: int
    text: str | None = Field(description="Null unless the version is one source file.")


class _Scored(_Shape):
    mean_score: float | None = Field(description="Only in a solo game, which has no ratings.")
    score_low: float | None = Field(description="Of the 95% interval, which needs two games.")
    score_high: float | None


class Standing(_Scored):
    rank: int
    name: str
    points: float
    wins: int
    draws: int
    losses: int
    rating: float | None
    rating_low: float | None
    rating_high: float | None
    reached: str | None = Field(description="How far it got in a knockout, which decides its rank.")


class Standings(_Shape):
    format: str = Field(description="As it was played. The contest's may have changed since.")
    seats: int
    published_rounds: int
    rounds: int
    standings: list[Standing]


class Forfeit(_Shape):
    player: int
    reason: str


class FinalsMatch(_Shape):
    number: int
    round: int
    players: list[str]
    seed: int
    outcome: str
    winner: int | None
    reason: str
    turns: int
    scores: list[float] | None
    ranks: list[int] | None = Field(description="By seat, as in 1, 1, 3. Null if it is void.")
    forfeits: list[Forfeit] = Field(description="In the order that they happened.")


class LadderRow(_Scored):
    rank: int
    name: str
    rating: float | None
    margin: float | None = Field(description="The 95% interval reaches this far each way.")
    games: int


class Loss(_Shape):
    id: int = Field(description="Of its replay.")
    opponent_name: str = Field(description="Those that finished ahead. Empty in a solo game.")
    seats: int
    rank: int
    score: float | None
    reason: str = Field(description="Why your bot forfeited, or else why the game ended.")
    played: datetime


class Ladder(_Shape):
    rungs: list[LadderRow]
    losses: list[Loss] = Field(description="Your entry's most recent.")
