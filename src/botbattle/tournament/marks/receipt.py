"""A mark, and the receipt that shows how it was reached."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from typing import Annotated

import msgspec

from botbattle.errors import UserError
from botbattle.execution.batches.records import Forfeit, game_result, half_points
from botbattle.gamekit.result import MatchResult
from botbattle.gamekit.seats import MAX_SEATS
from botbattle.match.seating import distinct_names
from botbattle.match.stream.messages import Message, forfeits_in, turns_in
from botbattle.reasons import Reason
from botbattle.tournament.marks.final_mark import FinalMark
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
    opponent_forfeits: int | msgspec.UnsetType = msgspec.UNSET
    """In how many games it did, if any. A broken opponent would give everyone full marks."""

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
    final: FinalMark | msgspec.UnsetType = msgspec.UNSET
    """Where a server went on from `mark`, which is for the games alone."""

    @property
    def summary(self) -> Mark:
        return Mark(**{name: getattr(self, name) for name in Mark.__struct_fields__})

    def listed_games(self) -> Iterator[tuple[str, GameLine, list[str]]]:
        """Each with its key, and its players' names by seat. Two parts may share a game."""
        parts = zip(
            self.terms.opponents, self.terms.keys_for(self.bot or ""), self.games, strict=False
        )
        for opponent, deals, lines in parts:
            keys = {deal: key for key, deal in deals.items()}
            for line in lines:
                names = [opponent.name if opponent else ""] * len(line.ranks)
                names[line.seat - 1 : line.seat] = [self.name]
                if key := keys.get(Deal(line.seed, line.seat)):
                    yield key, line, distinct_names(names)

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
        _part_mark(part, opponent, lines)
        for part, opponent, lines in zip(terms.rubric.parts, terms.opponents, games, strict=True)
    ]


def opponent_warnings(marks: Iterable[Mark]) -> list[str]:
    forfeits: Counter[str | None] = Counter()
    for part in (part for mark in marks for part in mark.parts):
        forfeits[part.opponent] += part.opponent_forfeits or 0
    return [
        f"The opponent {name} forfeited {count:,} game{'s' * (count > 1)}, which raised the marks. "
        "Watch one to see why."
        for name, count in forfeits.items()
        if count
    ]


def replay_name(opponent: Opponent | None, number: int, key: str) -> str:
    """With a little of the key, so that a game that is played again never replaces another."""
    words = re.sub(r"[^A-Za-z0-9]+", "-", opponent.name if opponent else "").strip("-")
    return f"{words[:40] or 'game'}-{number:02}-{key[:6]}.jsonl.gz"


def _part_mark(part: Part, opponent: Opponent | None, lines: Sequence[GameLine]) -> PartMark:
    mean = fmean(line.points for line in lines)
    points = part.points_for(mean)
    if opponent is None:
        return PartMark(opponent=None, share=None, mean_score=mean, points=points)
    forfeits = sum(any(each.player != line.seat for each in line.forfeits) for line in lines)
    return PartMark(
        opponent=opponent.name,
        share=mean,
        points=points,
        opponent_forfeits=forfeits or msgspec.UNSET,
    )


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
