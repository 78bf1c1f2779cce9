"""The final table: places, the tie-breaks that decided them, and ratings."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import NamedTuple

import msgspec

from botbattle.tournament.formats.base import Schedule
from botbattle.tournament.statistics.means import mean_estimate
from botbattle.tournament.statistics.ratings import Rating, rate
from botbattle.tournament.statistics.tally import PARTS, BotTotals


class Standing(msgspec.Struct, frozen=True, rename="camel"):
    rank: int
    """Shared by bots that no tie-break separates."""
    name: str
    points: float
    wins: int
    draws: int
    losses: int
    rating: float | None
    """None in a game for one."""
    rating_low: float | None
    rating_high: float | None
    byes: int
    forfeits: dict[str, int]
    tie_breaks: dict[str, float]
    """What decided the place, besides points, wins and the mean score."""
    games: int
    """Those that were not void."""
    mean_score: float | None
    """Only in a game for one."""
    score_low: float | None
    score_high: float | None


class Criterion(NamedTuple):
    heading: str
    meaning: str
    measure: Callable[[Schedule], dict[str, float]]


def _each(figure: Callable[[BotTotals], float]) -> Callable[[Schedule], dict[str, float]]:
    return lambda schedule: {name: figure(schedule.tally.bots[name]) for name in schedule.players}


def _share(totals: BotTotals) -> float:
    return round(100 * totals.points / totals.games, 9) if totals.games else 50.0


def _mean_score(totals: BotTotals) -> float:
    return mean_estimate(totals.scores).mean if totals.scores else -math.inf


def _head_to_head(schedule: Schedule) -> dict[str, float]:
    bots, leads = schedule.tally.bots, dict.fromkeys(schedule.players, 0.0)
    for (winner, loser), wins in schedule.tally.wins_over.items():
        if bots[winner].parts == bots[loser].parts:
            leads[winner] += wins
            leads[loser] -= wins
    return leads


def _opponent_points(schedule: Schedule) -> dict[str, float]:
    parts = Counter[str]()
    for pairing in schedule.pairings:
        for name, opponent in itertools.permutations(pairing.players, 2):
            parts[name] += schedule.tally.bots[opponent].parts
    return {name: parts[name] / PARTS for name in schedule.players}


def _ahead_of(schedule: Schedule) -> dict[str, float]:
    behind: dict[str, float] = defaultdict(float)
    for pairing in schedule.pairings:
        table = schedule.tally.table(pairing.players)
        points = {name: table.half_points(name) for name in pairing.players}
        behind |= {name: sum(other < points[name] for other in points.values()) for name in points}
    return behind


def _reached(schedule: Schedule) -> dict[str, float]:
    rounds: dict[str, float] = defaultdict(float)
    for pairing in schedule.pairings:
        for name in pairing.players:
            rounds[name] = pairing.round - (name not in pairing.through)
    return rounds


CRITERIA = {
    "points": Criterion("Points", "points", _each(lambda totals: totals.points)),
    "wins": Criterion("Wins", "wins", _each(lambda totals: totals.results["won"])),
    "share": Criterion("Share", "share of the points played for, in percent", _each(_share)),
    "meanScore": Criterion(
        "Mean score", "mean score, on the same seeds for all", _each(_mean_score)
    ),
    "reached": Criterion("Reached", "rounds survived", _reached),
    "lastTable": Criterion("Ahead", "bots with fewer points at its last table", _ahead_of),
    "opponentPoints": Criterion("Opp.", "the sum of the opponents' points", _opponent_points),
    "headToHead": Criterion(
        "H2H", "wins less losses against bots on the same points", _head_to_head
    ),
    "scoreDifference": Criterion(
        "Score",
        "the game's scores, for less against",
        _each(lambda totals: round(totals.score_difference, 9)),
    ),
}
_OWN_COLUMNS = ("points", "wins", "meanScore")
_NO_FIGURES = (None, None, None)


def ranking(schedule: Schedule) -> list[str]:
    """The criteria that apply, in order."""
    has_scores = schedule.tally.has_scores
    return [key for key in schedule.ranking if has_scores or key != "scoreDifference"]


def explain_ranking(keys: list[str]) -> str:
    parts = [
        CRITERIA[key].meaning + ("" if key in _OWN_COLUMNS else f" ({CRITERIA[key].heading})")
        for key in keys
    ]
    return f"Ranked by {', then '.join(parts)}."


def standings(schedule: Schedule, *, is_rated: bool = True) -> list[Standing]:
    if not schedule.players:
        return []
    tally = schedule.tally
    measures = {key: CRITERIA[key].measure(schedule) for key in ranking(schedule)}
    # After only some rounds, one that has sat out must not pass a loser on a tie-break.
    paired = {name for pairing in schedule.pairings for name in pairing.players}
    merit = {
        name: [name not in paired, *(-values[name] for values in measures.values())]
        for name in schedule.players
    }
    ratings = _ratings(schedule) if is_rated else {}
    table: list[Standing] = []
    for place, name in enumerate(sorted(merit, key=lambda name: (merit[name], name)), 1):
        totals = tally.bots[name]
        is_level = table and merit[table[-1].name] == merit[name]
        rating, rating_low, rating_high = ratings.get(name, _NO_FIGURES)
        mean, low, high = mean_estimate(totals.scores) if totals.scores else _NO_FIGURES
        table.append(
            Standing(
                rank=table[-1].rank if is_level else place,
                name=name,
                points=totals.points,
                wins=totals.results["won"],
                draws=totals.results["drawn"],
                losses=totals.results["lost"],
                rating=rating,
                rating_low=rating_low,
                rating_high=rating_high,
                byes=totals.byes,
                forfeits=dict(sorted(totals.forfeits.items())),
                tie_breaks={
                    k: values[name] for k, values in measures.items() if k not in _OWN_COLUMNS
                },
                games=totals.games,
                mean_score=mean,
                score_low=low,
                score_high=high,
            )
        )
    return table


def _ratings(schedule: Schedule) -> dict[str, Rating]:
    if schedule.seats == 1:
        return {}
    tables = schedule.tally.tables
    # A disqualified bot may still have games that count, though it has no place.
    names = list({*schedule.players, *itertools.chain(*tables)})
    return rate(names, [table.results() for table in tables.values()])
