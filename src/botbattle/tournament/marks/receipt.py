"""A mark, and the receipt that shows how it was reached."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Annotated

import msgspec

from botbattle.errors import UserError
from botbattle.execution.batches.records import Forfeit, game_result, half_points
from botbattle.gamekit.result import MatchResult
from botbattle.gamekit.seats import MAX_SEATS
from botbattle.match.stream.messages import Message, forfeits_in, turns_in
from botbattle.reasons import Reason
from botbattle.tournament.marks.rubric import Deal, Part, Rubric

FORMAT = 1
RECEIPT = "receipt.json"


class _Record(msgspec.Struct, frozen=True, rename="camel", kw_only=True):
    pass


class GameLine(_Record, frozen=True, kw_only=True):
    replay: Annotated[str, msgspec.Meta(pattern=r"^([\w-]+\.jsonl\.gz)?\Z")] = ""
    """The name of a file beside the receipt."""
    seed: int
    seat: int
    """The marked bot's."""
    points: float
    """The share of its opponents that it beat, a tie being half. In a game for one, its score."""
    ranks: tuple[int, ...]
    scores: tuple[float, ...] | None
    reason: Reason
    forfeits: tuple[Forfeit, ...]
    turns: int
    moves: str
    """The hash of every board and move."""

    @property
    def result(self) -> str:
        return game_result(self.ranks, self.ranks[self.seat - 1])

    @property
    def own_forfeit(self) -> Reason | None:
        return next((each.reason for each in self.forfeits if each.player == self.seat), None)


class PartMark(_Record, frozen=True, kw_only=True):
    opponent: str | None
    share: float | None
    mean_score: float | msgspec.UnsetType = msgspec.UNSET
    """In a game for one, in place of the share."""
    points: float

    @property
    def figure(self) -> float:
        return self.share or 0 if self.mean_score is msgspec.UNSET else self.mean_score


class Mark(_Record, frozen=True, kw_only=True):
    name: str
    mark: float | None
    """None if a fault that was not the bot's kept it from being marked."""
    out_of: float
    parts: list[PartMark]
    error: str | msgspec.UnsetType = msgspec.UNSET


class MarkedGameInfo(_Record, frozen=True, kw_only=True):
    id: str
    version: str


class Opponent(_Record, frozen=True, kw_only=True):
    name: str
    version: str


class Terms(_Record, frozen=True, kw_only=True):
    """All that a mark depends on, but for the bot."""

    game: MarkedGameInfo
    rubric: Rubric
    opponents: list[Opponent | None]
    """For each part of the rubric."""

    def check(self) -> None:
        """Of terms that were read from a file."""
        seats = self.rubric.players or 0
        if not 1 <= seats <= MAX_SEATS or len(self.opponents) != len(self.rubric.parts):
            raise UserError("Its players or its opponents do not fit its rubric.")
        self.rubric.check(seats)

    def keys_for(self, bot_version: str) -> list[dict[str, Deal]]:
        """For each part, its games, by the hash of all that decides each."""
        rubric, deals = self.rubric, list(self.rubric.deals())
        shared = [self.game.version, rubric.players, rubric.options, rubric.limits, bot_version]
        opening = msgspec.json.encode(shared, order="sorted")
        return [
            {
                _digest(opening + msgspec.json.encode([opponent and opponent.version, deal])): deal
                for deal in deals
            }
            for opponent in self.opponents
        ]


class Receipt(Mark, frozen=True, kw_only=True):
    format: int
    bot: str | None
    """Its hash. None if its files could not be read."""
    terms: Terms
    games: list[list[GameLine]]
    """For each part."""

    @property
    def summary(self) -> Mark:
        return Mark(**{name: getattr(self, name) for name in Mark.__struct_fields__})

    def keyed_games(self) -> dict[str, GameLine]:
        keyed: dict[str, GameLine] = {}
        for keys, lines in zip(self.terms.keys_for(self.bot or ""), self.games, strict=False):
            by_deal = {Deal(line.seed, line.seat): line for line in lines}
            keyed |= {key: by_deal[deal] for key, deal in keys.items() if deal in by_deal}
        return keyed

    def names_at(self, part: int, seat: int) -> list[str]:
        """By seat."""
        opponent, seats = self.terms.opponents[part], range(1, (self.terms.rubric.players or 0) + 1)
        return [opponent.name if opponent and each != seat else self.name for each in seats]

    def as_json(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self), indent=1) + b"\n"


def game_line(deal: Deal, messages: Sequence[Message], result: MatchResult) -> GameLine:
    """Of a game that was decided."""
    ranks = result.ranking
    assert ranks
    if len(ranks) == 1 and result.scores:
        points = float(result.scores[0])
    else:
        points = half_points(ranks, ranks[deal.seat - 1]) / (2 * len(ranks) - 2)
    steps = [(turn.player, turn.board, turn.move) for turn in turns_in(messages)]
    return GameLine(
        seed=deal.seed,
        seat=deal.seat,
        points=points,
        ranks=ranks,
        scores=result.scores and tuple(map(float, result.scores)),
        reason=result.reason,
        forfeits=tuple(Forfeit(each.player, each.reason) for each in forfeits_in(messages)),
        turns=result.turns,
        moves=_digest(msgspec.json.encode(steps)),
    )


def part_marks(terms: Terms, games: Sequence[Sequence[GameLine]]) -> list[PartMark]:
    return [
        _part_mark(part, opponent, fmean(line.points for line in lines))
        for part, opponent, lines in zip(terms.rubric.parts, terms.opponents, games, strict=True)
    ]


def total(points: Iterable[float]) -> float:
    return round(float(sum(points)), 2)


def replay_name(opponent: Opponent | None, number: int, key: str) -> str:
    """With a little of the key, so that a game that is played again never replaces another."""
    words = re.sub(r"[^A-Za-z0-9]+", "-", opponent.name if opponent else "").strip("-")
    return f"{words[:40] or 'game'}-{number:02}-{key[:6]}.jsonl.gz"


def _part_mark(part: Part, opponent: Opponent | None, mean: float) -> PartMark:
    points = part.points_for(mean)
    if opponent is None:
        return PartMark(opponent=None, share=None, mean_score=mean, points=points)
    return PartMark(opponent=opponent.name, share=mean, points=points)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
