"""Who is on the ladder, and having them play."""

import functools
import logging
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent import futures
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from botbattle.bots.source import AnyBot
from botbattle.errors import UserError
from botbattle.execution.batches.base import BatchSettings, MissingToolchain
from botbattle.execution.batches.records import FinishedMatch, PlannedMatch
from botbattle.execution.job import Job
from botbattle.execution.queue import Priority
from botbattle.execution.service import Execution
from botbattle.gamekit import samples
from botbattle.web.contests.models import Contest, LadderBot, Submission
from botbattle.web.contests.replays import Seated, SeatsGame, from_seat

_MOST_TABLES_AT_ONCE = 32
_RUSH_VERSIONS_A_MINUTE = 100
_RUSH_PAUSE_SECONDS = 1.0
"""After each table. Recording one takes time from the process that the students wait for."""

_Played = tuple[list[FinishedMatch], dict[str, str]]
"""The games, and the errors of the bots that did not build."""


class Table(NamedTuple):
    by_name: Mapping[str, LadderBot]
    planned: list[PlannedMatch]
    record: Callable[[list[FinishedMatch]], object]
    """Is given the games, or none if they cannot be played."""


class LadderBots:
    """The active versions and the built-ins, for a short while: they change as students submit."""

    def __init__(self, execution: Execution, contest: Contest, settings: BatchSettings) -> None:
        self.contest = contest
        self.all = self.able = _current_bots(contest, samples.opponents(settings.game))
        """`able` leaves out those whose language has turned out to be missing."""
        self._execution, self._settings = execution, settings
        self._is_rush = _is_rush(contest)

    def play(self, next_table: Callable[[], Table | None]) -> None:
        """Until none is being played, and there is no next one. It waits for a cluster.

        Tables are chosen and recorded in this thread.
        """
        job = self._execution.job("ladder", Priority.WHEN_IDLE)
        playing: dict[futures.Future[_Played], Table] = {}
        with futures.ThreadPoolExecutor(_MOST_TABLES_AT_ONCE) as threads:
            try:
                while True:
                    while len(playing) < self._room() and (table := next_table()):
                        playing[threads.submit(self._play, job, table)] = table
                    if not playing:
                        return
                    for ended in futures.wait(playing, return_when=futures.FIRST_COMPLETED).done:
                        self._settle(playing.pop(ended), *ended.result())
                    if self._is_rush:
                        time.sleep(_RUSH_PAUSE_SECONDS)
            finally:
                job.cancel()

    def from_seat(self, seat: int, played: FinishedMatch, table: Sequence[LadderBot]) -> SeatsGame:
        seated = [Seated(bot.submission, bot.built_in) for bot in table]
        return from_seat(seat, played, seated, self._settings.game, is_trial=False)

    def _room(self) -> int:
        """One core here. On a cluster, all but the thread that idle work leaves free."""
        cluster = None if self._is_rush else self._execution.cluster_state()
        return max(1, min(cluster.threads - 1, _MOST_TABLES_AT_ONCE)) if cluster else 1

    def _play(self, job: Job, table: Table) -> _Played:
        batch = self._execution.small_batch(job, self._settings)
        try:
            errors = batch.build(
                {name: self._source_of(bot) for name, bot in table.by_name.items()}
            )
            return [] if errors else list(batch.play(iter(table.planned))), errors
        except UserError:  # A bot cannot be read, or the game refuses the contest's options.
            return [], {}

    def _settle(self, table: Table, games: list[FinishedMatch], errors: dict[str, str]) -> None:
        """A bot whose language is missing keeps its tries until that is back, and holds up none."""
        missing = {name: why for name, why in errors.items() if isinstance(why, MissingToolchain)}
        for name, why in missing.items():
            need = _need_of(table.by_name[name])
            self.able = [bot for bot in self.able if _need_of(bot) != need]
            if table.by_name[name].submission:
                _log_once(why)
        if not missing:
            table.record(games)

    def _source_of(self, bot: LadderBot) -> AnyBot:
        if bot.submission:
            return bot.submission.stored()
        return samples.sample_bot(self._settings.game, bot.built_in)


def _is_rush(contest: Contest) -> bool:
    since = timezone.now() - timedelta(minutes=1)
    fresh = Submission.objects.filter(entry__contest=contest, arrived__gt=since)
    return fresh.count() >= _RUSH_VERSIONS_A_MINUTE


def _need_of(bot: LadderBot) -> str | int:
    """What the bots that sit out together share. A built-in sits out alone."""
    return bot.submission.language if bot.submission else bot.pk


@functools.lru_cache(maxsize=64)
def _log_once(why: str) -> None:
    logging.getLogger(__name__).error("The ladder leaves some bots out: %s", why)


def restart_ladder(contest: Contest) -> None:
    """For when its games were played under other conditions."""
    contest.ladder_bots.all().delete()
    contest.ladder_tables.all().delete()


def _current_bots(contest: Contest, built_ins: list[str]) -> list[LadderBot]:
    """A version that is no longer active leaves the ladder."""
    playing = contest.entries.filter(disqualified=False, active__isnull=False)
    wanted: set[tuple[int | None, str]] = {(None, name) for name in built_ins}
    wanted |= {(pk, "") for pk in playing.values_list("active", flat=True)}
    rows = contest.ladder_bots.values_list("pk", "submission", "built_in")
    present = {(version, name): pk for pk, version, name in rows}
    with transaction.atomic():  # Only the writing, since it keeps every other writer waiting.
        now = Contest.objects.select_for_update().filter(pk=contest.pk).first()
        if now is None or now.conditions != contest.conditions:
            return []  # They changed just now, and the ladder has been restarted for that.
        LadderBot.objects.filter(pk__in=[present[key] for key in present.keys() - wanted]).delete()
        LadderBot.objects.bulk_create(
            LadderBot(contest=contest, submission_id=pk, built_in=name)
            for pk, name in wanted - present.keys()
        )
    bots = contest.ladder_bots.select_related("submission").defer("submission__report")
    return list(bots.order_by("pk"))
