"""A finished tournament's standings, totals and games, as `run_tournament` returns them."""

from collections.abc import Sequence

import msgspec

from botbattle.execution.batches.records import MatchRecord
from botbattle.tournament.formats.base import Pairing, Schedule
from botbattle.tournament.statistics.standings import Standing, ranking, standings


class ExcludedBot(msgspec.Struct, frozen=True):
    name: str
    message: str
    """Why the bot could not play."""


class SeatResults(msgspec.Struct, frozen=True):
    wins: int
    draws: int
    losses: int


class Tournament(msgspec.Struct, frozen=True, rename="camel"):
    format: str
    seed: int
    standings: list[Standing]
    errors: list[ExcludedBot]
    ranked_by: list[str]
    games: int
    """Those in seeds with no void game, which are what the ratings rest on."""
    distinct_games: int
    void_games: int
    first_player: SeatResults
    pairings: list[Pairing]
    matches: Sequence[MatchRecord]
    seats: int
    rounds: int
    bye_points: float
    struck_out: list[str]
    """Bots that sat in some of the games, but count for nothing in the others' points."""
    seat_shares: list[float]
    """Each seat's share of the points that it played for. 0.5 is even."""


def summarise(
    schedule: Schedule, matches: Sequence[MatchRecord], *, is_rated: bool = True
) -> Tournament:
    settings, tally = schedule.settings, schedule.tally
    first = tally.first_seat
    return Tournament(
        format=settings.plan.format.value,
        seed=settings.seed,
        standings=standings(schedule, is_rated=is_rated),
        errors=[ExcludedBot(name, message) for name, message in sorted(settings.errors.items())],
        ranked_by=ranking(schedule),
        games=sum(len(table.fingerprints) for table in tally.tables.values()),
        distinct_games=sum(table.distinct_games for table in tally.tables.values()),
        void_games=tally.void_games,
        first_player=SeatResults(first["won"], first["drawn"], first["lost"]),
        pairings=schedule.pairings,
        matches=matches,
        seats=schedule.seats,
        rounds=max((pairing.round for pairing in schedule.pairings), default=0),
        bye_points=schedule.bye_points,
        struck_out=sorted(
            {
                name
                for each in schedule.pairings
                for name in each.players
                if name in tally.struck_out
            }
        ),
        seat_shares=[points / first.total() for points in tally.points_by_seat.values()],
    )
