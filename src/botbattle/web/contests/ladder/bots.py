"""Who is on the ladder, and having them play."""

from collections.abc import Iterator, Mapping, Sequence

from django.db import transaction

from botbattle.bots.source import BotSource
from botbattle.errors import HostError, UserError
from botbattle.execution.batches.base import BatchSettings, MissingOnWorkers
from botbattle.execution.batches.records import FinishedMatch, PlannedMatch
from botbattle.execution.queue import Priority
from botbattle.execution.service import Execution
from botbattle.gamekit import samples
from botbattle.web.contests.models import Contest, LadderBot
from botbattle.web.contests.replays import Seated, SeatsGame, from_seat


class LadderBots:
    """The active versions and the built-ins, for a short while: they change as students submit."""

    def __init__(self, execution: Execution, contest: Contest, settings: BatchSettings) -> None:
        self.contest = contest
        self.all = _current_bots(contest, samples.opponents(settings.game))
        self._execution, self._settings = execution, settings
        self._job = execution.job("ladder", Priority.WHEN_IDLE)
        self._sources: dict[int, BotSource] = {}

    def play(
        self, by_name: Mapping[str, LadderBot], planned: Iterator[PlannedMatch]
    ) -> list[FinishedMatch]:
        """No games if they cannot be played, or one of them is void. It waits for a cluster."""
        batch = self._execution.small_batch(self._job, self._settings)
        try:
            errors = batch.build({name: self._source_of(bot) for name, bot in by_name.items()})
            for name, error in errors.items():
                # A worker built it for its trial, so it keeps its games until that one is back.
                if isinstance(error, MissingOnWorkers) and by_name[name].submission_id:
                    raise HostError(error)
            if errors:
                return []
            games = list(batch.play(planned))
        except UserError:  # A bot cannot be read, or the game refuses the contest's options.
            return []
        return games if all(played.record.is_decided for played in games) else []

    def from_seat(self, seat: int, played: FinishedMatch, table: Sequence[LadderBot]) -> SeatsGame:
        seated = [Seated(bot.submission, bot.built_in) for bot in table]
        return from_seat(seat, played, seated, self._settings.game, is_trial=False)

    def _source_of(self, bot: LadderBot) -> BotSource:
        if bot.pk not in self._sources:
            self._sources[bot.pk] = (
                bot.submission.source()
                if bot.submission
                else samples.sample_bot(self._settings.game, bot.built_in)
            )
        return self._sources[bot.pk]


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
