"""The ladder's ratings or mean scores, and each entry's history of them."""

import threading
import time
from collections import Counter
from datetime import datetime, timedelta
from operator import attrgetter
from statistics import fmean
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, F, Max, Q
from django.utils import timezone

from botbattle.gamekit.result import ranks_by
from botbattle.tournament.statistics.means import mean_estimate
from botbattle.tournament.statistics.tables import TableResults
from botbattle.web.contests.models import Contest, Entry, LadderBot, RatingPoint, built_in_label

BUILT_IN_AVERAGE = 1500
"""The built-ins hold the scale still, so a class that improves together is seen to."""
_CHANGE_WORTH_A_POINT = 5
_TIME_WORTH_A_POINT = timedelta(minutes=10)
_MAX_POINTS_PER_VERSION = 60
_SAVED_AT_ONCE = 50
_LONG_LADDER, _LONG_LADDER_SECONDS = 100, 5


class LadderRow(NamedTuple):
    """It has a rating, or in a solo game a mean score."""

    rank: int
    name: str
    entry: int | None
    games: int
    rating: float | None = None
    margin: float | None = None
    mean_score: float | None = None
    score_low: float | None = None
    score_high: float | None = None


_reading = threading.Lock()
_long_ladders: dict[int, tuple[float, list[LadderRow]]] = {}
"""By contest, with until when."""


def ladder_rows(contest: Contest) -> list[LadderRow]:
    """Every student's page asks, so a long ladder is read only every few seconds."""
    with _reading:
        now = time.monotonic()
        for stale in [pk for pk, (until, _) in _long_ladders.items() if until < now]:
            del _long_ladders[stale]
        if kept := _long_ladders.get(contest.pk):
            return kept[1]
        if len(rows := _read_rows(contest)) > _LONG_LADDER:
            _long_ladders[contest.pk] = time.monotonic() + _LONG_LADDER_SECONDS, rows
        return rows


def _read_rows(contest: Contest) -> list[LadderRow]:
    is_playing = Q(submission__entry__active=F("submission"), submission__entry__disqualified=False)
    bots = contest.ladder_bots.filter(Q(submission=None) | is_playing, games__gt=0).order_by("pk")
    fields = ("submission__entry__name", "built_in", "submission__entry", "games")
    if contest.is_solo:
        rows = [
            LadderRow(
                0, name or built_in_label(built_in), entry, games, None, None, *mean_estimate(given)
            )
            for name, built_in, entry, games, scores in bots.values_list(*fields, "scores")
            if (given := _given(scores))
        ]
    else:
        rows = [
            LadderRow(0, name or built_in_label(built_in), *rest)
            for name, built_in, *rest in bots.values_list(*fields, "rating", "margin")
        ]
    ranks = ranks_by([-(row.rating or row.mean_score or 0) for row in rows])
    return sorted(
        (LadderRow(rank, *row[1:]) for rank, row in zip(ranks, rows, strict=True)),
        key=attrgetter("rank"),
    )


def _given(scores: list[float | None]) -> list[float]:
    return [score for score in scores if score is not None]


def history_of(entry: Entry) -> list[tuple[datetime, float, int]]:
    """Each with the number of the version that was rated."""
    points = RatingPoint.objects.filter(submission__entry=entry, is_score=entry.contest.is_solo)
    return list(points.order_by("time", "pk").values_list("time", "rating", "submission__number"))


def note_mean_score(bot: LadderBot) -> None:
    if bot.submission and (scores := _given(bot.scores)):
        mean = mean_estimate(scores).mean
        bot.submission.ratings.create(time=timezone.now(), rating=mean, is_score=True)


def rate_tables(contest: Contest) -> None:
    from botbattle.tournament.statistics.ratings import rate  # SciPy is slow to load.

    present = contest.ladder_bots.defer("scores").in_bulk()
    games: Counter[int] = Counter()
    tables = []
    for seated, totals, fingerprints in contest.ladder_tables.values_list(
        "bots", "totals", "fingerprints"
    ):
        if totals and all(pk in present for pk in seated):
            games.update(dict.fromkeys(seated, len(seated) * len(totals)))
            players = tuple(map(str, seated))
            tables.append(TableResults(players, Counter(map(tuple, totals)), len(fingerprints)))
    if not tables:
        return
    ratings = rate([str(pk) for pk in games], tables)
    bots = [present[pk] for pk in games]
    anchors = [ratings[str(bot.pk)].elo for bot in bots if bot.built_in]
    offset = BUILT_IN_AVERAGE - fmean(anchors or [0])
    for bot in bots:
        elo, _, high = ratings[str(bot.pk)]
        bot.games, bot.rating, bot.margin = games[bot.pk], elo + offset, high - elo
    # A few at a time, since SQLite keeps every other writer waiting meanwhile.
    for first in range(0, len(bots), _SAVED_AT_ONCE):
        _save(bots[first : first + _SAVED_AT_ONCE])


@transaction.atomic
def _save(bots: list[LadderBot]) -> None:
    for bot in bots:
        LadderBot.objects.filter(pk=bot.pk).update(
            games=bot.games, rating=bot.rating, margin=bot.margin
        )
    ratings = {bot.submission_id: bot.rating for bot in bots if bot.submission_id}
    points = RatingPoint.objects.filter(is_score=False).order_by("pk")
    so_far = list(
        points.filter(submission__in=ratings)
        .order_by()
        .values_list("submission")
        .annotate(Max("pk"), Count("pk"))
    )
    now = timezone.now()
    for last in points.filter(
        pk__in=[pk for _, pk, _ in so_far], time__gt=now - _TIME_WORTH_A_POINT
    ):
        if abs(last.rating - ratings[last.submission_id]) < _CHANGE_WORTH_A_POINT:
            del ratings[last.submission_id]
    RatingPoint.objects.bulk_create(
        RatingPoint(submission_id=pk, time=now, rating=rating) for pk, rating in ratings.items()
    )
    for submission in (pk for pk, _, count in so_far if count >= _MAX_POINTS_PER_VERSION):
        kept = list(points.filter(submission=submission).values_list("pk", flat=True))
        points.filter(pk__in=kept[1:-1:2]).delete()
