"""/api/series: many games between the same bots."""

import io
from typing import Any

from ninja import Router, Status

from botbattle.execution.batches.records import MatchRecord
from botbattle.web.arena.api import shapes
from botbattle.web.arena.api.matches import shown_match
from botbattle.web.arena.matches.recording import STREAM_LIMITS
from botbattle.web.arena.matches.series import Series
from botbattle.web.arena.matches.series_results import PlayedGame, SeriesResults
from botbattle.web.arena.service import ArenaRequest
from botbattle.web.arena.visitors import VisitorCookie
from botbattle.web.common.refusals import NotFoundError

router = Router(tags=["series"], auth=VisitorCookie(), by_alias=True)

_RATE_KEYS = ("rate", "low", "high")
_SCORE_KEYS = ("mean_score", "score_low", "score_high")


@router.post("", response={201: shapes.Series})
def start_series(request: ArenaRequest, series: shapes.NewSeries) -> Status[shapes.Series]:
    """It replaces this visitor's earlier one. Results are from the first player's side."""
    arena = request.arena
    spec = arena.match_spec(request.auth, series.game, series.players, series.options, series.names)
    spec = arena.for_contest(spec, request, series.contest)
    baseline, players = None, [*series.players]
    if series.baseline is not None:
        baseline = arena.seat(request.auth, spec.game, series.baseline, series.baseline_name)
        players.append(series.baseline)
    started = arena.start_series(request.auth, spec, baseline, series.games, players)
    return Status(201, _shown(started))


@router.get("/{series_id}", response=shapes.Series)
def get_series(request: ArenaRequest, series_id: str) -> shapes.Series:
    """Ask at least once a minute, or it is stopped."""
    return _shown(request.arena.matches.find_series(request.auth, series_id))


@router.post("/{series_id}/stop", response={204: None})
def stop_series(request: ArenaRequest, series_id: str) -> Status[None]:
    series = request.arena.matches.find_series(request.auth, series_id)
    series.stop("You stopped it.")
    series.join(5)
    return Status(204, None)


@router.post("/{series_id}/games/{number}/open", response={201: shapes.Match})
def open_game(request: ArenaRequest, series_id: str, number: int) -> Status[shapes.Match]:
    arena = request.arena
    replay = arena.matches.find_series(request.auth, series_id).replay_of(number)
    if not replay:
        raise NotFoundError("That game has not been played, or was too large to keep.")
    opened = arena.open_replay(request.auth, "game.jsonl.gz", io.BytesIO(replay), STREAM_LIMITS)
    return Status(201, shown_match(opened))


@router.post("/{series_id}/lost/{number}/open", response={201: shapes.Match})
def open_lost_game(request: ArenaRequest, series_id: str, number: int) -> Status[shapes.Match]:
    """As the route above, for a game that was lost."""
    if number not in [game.number for game in get_series(request, series_id).lost]:
        raise NotFoundError("That game was not lost.")
    return open_game(request, series_id, number)


def _shown(series: Series) -> shapes.Series:
    finished = series.finished  # Read first, so that a finished series has all its games.

    def listed(games: list[PlayedGame]) -> list[shapes.PlayedGame]:
        return [_shown_game(game.own, series.players[0], game.baselines) for game in games]

    with series.results() as results:
        own, baseline = results.sides[0], results.baseline
        lost, drawn, won = (results.games_that_were(each) for each in ("lost", "drawn", "won"))
        worst, best = results.worst_and_best()
        return shapes.Series(
            id=series.id,
            game=series.game.id,
            players=series.players,
            baseline=series.baseline,
            games=series.games,
            played=own.games,
            finished=finished,
            problem=series.problem,
            wins=len(won),
            draws=len(drawn),
            losses=len(lost),
            places=own.places,
            distinct_games=own.distinct_games,
            forfeits=[side.forfeits.total() for side in results.sides],
            baseline_forfeits=baseline.forfeits.total() if baseline else 0,
            forfeit_notes=results.forfeit_notes(),
            lost=listed(lost),
            drawn=listed(drawn),
            won=listed(won),
            worst=listed(worst),
            best=listed(best),
            **_figures(results),
        )


def _figures(results: SeriesResults) -> dict[str, Any]:
    """Those that there are so far. A bot alone has scores, and one with opponents has rates."""
    figures: dict[str, Any] = {}
    if estimate := results.sides[0].estimate():
        figures |= zip(_SCORE_KEYS if results.is_solo else _RATE_KEYS, estimate, strict=True)
    if comparison := results.comparison():
        figures["verdict"] = comparison.verdict
    if comparison and results.baseline:
        figures |= {
            "baseline_rate": comparison.old_share,
            "baseline_score": comparison.old_mean_score,
            "difference": comparison.difference,
            "difference_low": comparison.difference_low,
            "difference_high": comparison.difference_high,
        }
    return {key: value for key, value in figures.items() if value is not None}


def _shown_game(
    record: MatchRecord, name: str, baselines: MatchRecord | None = None
) -> shapes.PlayedGame:
    seat = record.seat_of(name)
    assert record.ranks
    return shapes.PlayedGame(
        number=record.number,
        players=list(record.players),
        seat=seat,
        rank=record.ranks[seat - 1],
        score=record.scores[seat - 1] if record.scores else None,
        reason=record.reason,
        forfeit=record.forfeit_of(seat),
        baseline=_shown_game(baselines, baselines.players[seat - 1]) if baselines else None,
    )
