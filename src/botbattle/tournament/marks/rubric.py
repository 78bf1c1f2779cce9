"""A rubric: which games a bot plays, and what their results are worth."""

import hashlib
import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from botbattle.errors import UserError
from botbattle.filetree import listing
from botbattle.gamekit.options import OptionValue
from botbattle.match.spec import MAX_SEED, Limits, check_seed
from botbattle.tournament.settings import whole_games

MAX_GAMES = 1000
MAX_PARTS = 20
MAX_POINTS = 1_000_000

_LIMITS = {each.name: each.encode_name for each in msgspec.structs.fields(Limits)}


class Part(msgspec.Struct, frozen=True, omit_defaults=True, kw_only=True):
    bot: str | None = None
    """The opponent. A game for one has none."""
    points: float
    none_at: float = 0
    full_at: float | None = None
    """None is 1. Both are shares of the game points, or in a game for one, mean scores."""

    @property
    def top(self) -> float:
        return 1 if self.full_at is None else self.full_at

    def points_for(self, figure: float) -> float:
        earned = (figure - self.none_at) / (self.top - self.none_at)
        return round(self.points * min(max(earned, 0.0), 1.0), 2)

    def check(self, *, is_solo: bool) -> None:
        if not 0 <= self.points <= MAX_POINTS:
            raise UserError(f"points must be from 0 to {MAX_POINTS:,}, not {self.points:g}.")
        if is_solo and self.bot is not None:
            raise UserError("A game for one has no opponent. Leave out the bot.")
        if is_solo and self.full_at is None:
            raise UserError("Give full_at: the mean score that earns all the points.")
        if not (is_solo or self.bot):
            raise UserError('Name the opponent, as in: bot = "builtin:random"')
        for name, value in (("none_at", self.none_at), ("full_at", self.top)):
            if not math.isfinite(value):
                raise UserError(f"{name} must be a number, not {value}.")
            if not (is_solo or 0 <= value <= 1):
                raise UserError(
                    f"{name} is a share from 0 to 1, such as 0.9 for 90%, not {value:g}."
                )
        if self.none_at >= self.top:
            raise UserError(f"full_at ({self.top:g}) must be above none_at ({self.none_at:g}).")


class Deal(NamedTuple):
    """What sets one game of a part apart from the others."""

    seed: int
    seat: int


class Rubric(msgspec.Struct, frozen=True, omit_defaults=True, kw_only=True):
    """Its fields are named as in its file."""

    seed: int
    games: int
    """In each part."""
    players: int | None = None
    """None is the fewest that have an opponent among them."""
    options: dict[str, OptionValue] = {}
    limits: dict[str, Any] = {}
    parts: list[Part] = msgspec.field(name="opponent")

    @property
    def out_of(self) -> float:
        return round(sum(part.points for part in self.parts), 2)

    @property
    def match_limits(self) -> Limits:
        if unknown := self.limits.keys() - _LIMITS.keys():
            raise UserError(f"There is no limit {listing(unknown)}. There are: {listing(_LIMITS)}.")
        try:
            return msgspec.convert({_LIMITS[key]: to for key, to in self.limits.items()}, Limits)
        except msgspec.ValidationError as error:
            raise UserError(f"One of the limits is wrong: {error}.") from None

    def with_terms(self, players: int, options: dict[str, OptionValue], limits: Limits) -> "Rubric":
        """With nothing left to a default, which a later release might change."""
        given = msgspec.json.decode(msgspec.json.encode(limits))
        table = {name: given[key] for name, key in _LIMITS.items() if given.get(key) is not None}
        return msgspec.structs.replace(self, players=players, options=options, limits=table)

    def deals(self) -> Iterator[Deal]:
        """Each seed once in each seat. They are the same for every bot and every opponent."""
        assert self.players
        for number in range(self.games):
            digest = hashlib.sha256(f"mark:{self.seed}:{number // self.players}".encode()).digest()
            yield Deal(int.from_bytes(digest[:8]) & MAX_SEED, number % self.players + 1)

    def check(self, seats: int) -> None:
        check_seed(self.seed)
        if not 1 <= self.games <= MAX_GAMES:
            raise UserError(f"games must be from 1 to {MAX_GAMES:,}, not {self.games}.")
        if self.games % seats:
            raise UserError(
                f"Each seed is played once in each of the {seats} seats, so games must be a "
                f"multiple of {seats}, such as {whole_games(self.games, seats)}, not {self.games}."
            )
        if not 1 <= len(self.parts) <= MAX_PARTS:
            raise UserError(f"There must be 1 to {MAX_PARTS} opponents, not {len(self.parts)}.")
        for number, part in enumerate(self.parts, 1):
            try:
                part.check(is_solo=seats == 1)
            except UserError as error:
                raise UserError(
                    f"{'Part' if seats == 1 else 'Opponent'} {number}: {error}"
                ) from None
        if not self.out_of:
            raise UserError("Nothing is worth any points.")
        _ = self.match_limits
