"""Building each submission, and playing it once in each seat."""

import contextlib
import logging
import threading
import time
from collections import Counter
from typing import NamedTuple

from django.db import connection, transaction

from botbattle.bots.source import BotSource
from botbattle.errors import HostError, UserError
from botbattle.execution.batches.base import Batch, MissingOnWorkers, MissingToolchain
from botbattle.execution.batches.records import MatchRecord, table_matches
from botbattle.execution.disk import require_disk_space
from botbattle.execution.errors import CancelledError
from botbattle.execution.service import Execution
from botbattle.gamekit import samples
from botbattle.gamekit.folder import GameFolder
from botbattle.match.checks.runner import CheckedMatch
from botbattle.match.spec import random_seed
from botbattle.match.stream.replay import decompress
from botbattle.reasons import Reason
from botbattle.tournament.statistics.wording import score_text
from botbattle.web.contests.games import batch_settings_of
from botbattle.web.contests.models import Entry, Submission, Upload
from botbattle.web.contests.replays import Seated, SeatsGame, from_seat
from botbattle.web.contests.submissions.versions import forget_builds, settle_active
from botbattle.web.games.catalog import Catalog

State = Submission.State
_PUT_OFF_SECONDS = 15
_MOST_PUT_OFF_SECONDS = 120
_TRIES_IF_ABORTED = 3
_MOST_AT_ONCE_HERE = 8
_MOST_AT_ONCE_ON_A_CLUSTER = 128
_OWN = "your bot"
_UNTRIED = "That is not its fault, so tell your teacher. It is tried again before the finals."
_NO_WORKER = "It is waiting for a machine that has {}. That is not its fault, so tell your teacher."


class _Verdict(NamedTuple):
    state: State
    report: str
    shown: SeatsGame | None = None


class _AbortedError(HostError):
    """A game began and could not be finished, as when the machine has too little memory for it."""


class _PutOff(NamedTuple):
    until: float
    seconds: float


class Trials:
    """One thread claims submissions, and gives each to a thread of its own to `try_out`."""

    def __init__(self, execution: Execution, games: Catalog) -> None:
        self._execution, self._games = execution, games
        self._lock = threading.Lock()
        self._busy_entries: set[int] = set()
        self._put_off: dict[int, _PutOff] = {}
        self._workers: set[str] = set()
        self._aborted: Counter[int] = Counter()

    def claim(self) -> Submission | None:
        """The oldest that may be tried now, if there is room. An entry has one trial at a time."""
        workers = set(cluster.workers if (cluster := self._execution.cluster_state()) else ())
        with self._lock:
            if not workers <= self._workers:  # A new one may have what the others lack.
                self._put_off.clear()
            self._workers = workers
            busy, now = [*self._busy_entries], time.monotonic()
            put_off = [pk for pk, each in self._put_off.items() if each.until > now]
        if len(busy) >= self._room():
            return None
        queued = Submission.objects.filter(state=State.QUEUED)
        if not queued.exists():  # It is asked each second, and this is the cheap way.
            with self._lock:
                self._put_off.clear()
            return None
        free = queued.exclude(entry__in=busy).exclude(pk__in=put_off)
        if submission := free.select_related("entry__contest").order_by("arrived").first():
            with self._lock:
                self._busy_entries.add(submission.entry_id)
        return submission

    def try_out(self, submission: Submission) -> None:
        """After a fault of ours it stays queued, and lets those behind it go first for a while."""
        try:
            with contextlib.suppress(Upload.DoesNotExist, CancelledError):  # Deleted; stopping.
                try:
                    _record(submission, self._judge(submission))
                finally:
                    if not Submission.objects.filter(pk=submission.pk).exists():
                        forget_builds([submission.digest])  # It may have been built since it went.
        except Exception as error:  # A full disk, a lost database, or no worker that can do it.
            with self._lock:
                last = self._put_off.get(submission.pk)
                seconds = min(2 * last.seconds, _MOST_PUT_OFF_SECONDS) if last else _PUT_OFF_SECONDS
                self._put_off[submission.pk] = _PutOff(time.monotonic() + seconds, seconds)
            if not last:
                logging.getLogger(__name__).error("A trial must wait: %s", error)
        finally:
            with self._lock:
                self._busy_entries.remove(submission.entry_id)

    def _room(self) -> int:
        """More than there are cores, so that a few slow bots hold up nobody else's trial."""
        most = _MOST_AT_ONCE_ON_A_CLUSTER if self._execution.cluster_state() else _MOST_AT_ONCE_HERE
        return min(2 * self._execution.batch_cores(), most)

    def _judge(self, submission: Submission) -> _Verdict:
        settings = batch_settings_of(self._games, submission.entry.contest, private=False)
        job = self._execution.job(f"entry {submission.entry_id}")
        batch, source = self._execution.small_batch(job, settings), submission.source()
        connection.close()  # A cluster plays more trials at once than PostgreSQL's pool holds.
        try:
            if (error := batch.build({_OWN: source}).get(_OWN)) is None:
                return _play_each_seat(submission, batch, settings.game, source)
        except UserError as refusal:  # The game refuses the contest's options.
            return _Verdict(State.UNTRIED, f"{_UNTRIED} {refusal}")
        except _AbortedError as fault:
            require_disk_space()
            self._aborted[submission.pk] += 1
            if self._aborted[submission.pk] < _TRIES_IF_ABORTED:
                raise
            del self._aborted[submission.pk]  # The finals would otherwise wait for it for ever.
            return _Verdict(State.UNTRIED, f"{_UNTRIED} {fault}")
        if isinstance(error, MissingOnWorkers):
            queued = Submission.objects.filter(pk=submission.pk, state=State.QUEUED)
            queued.update(report=_NO_WORKER.format(submission.language_title))
            raise HostError(error)
        if isinstance(error, MissingToolchain):
            logging.getLogger(__name__).error("A version could not be tried: %s", error)
            return _Verdict(State.UNTRIED, f"{_UNTRIED} {error}")
        return _Verdict(State.BROKEN, str(error))


def _play_each_seat(
    submission: Submission, batch: Batch, game: GameFolder, source: BotSource
) -> _Verdict:
    seats = submission.entry.contest.seats
    label, opponent = _build_opponent(batch, game, source) if seats > 1 else ("", source)
    own, records = Seated(submission), []
    rival = own if opponent is source else Seated(None, opponent.name)
    for planned in table_matches([_OWN, *[label] * (seats - 1)], [random_seed()]):
        [played] = batch.play(iter([planned]))
        record, seat = played.record, planned.seat_of(_OWN)
        if record.reason == Reason.ABORTED:
            raise _AbortedError(record.detail)
        table = [own if name == _OWN else rival for name in planned.players]
        shown = from_seat(seat, played, table, game, is_trial=True)
        if record.is_void:
            return _Verdict(State.UNTRIED, f"{_UNTRIED} {record.detail}", shown)
        for forfeit in record.forfeits:
            if forfeit.player == seat or opponent is source:
                report = CheckedMatch(record.seed, decompress(played.replay)).report(forfeit.player)
                return _Verdict(State.FAILED, report, shown)
        records.append(record)
    return _Verdict(State.PASSED, _how_it_went(records, label), shown)


def _how_it_went(records: list[MatchRecord], opponent: str) -> str:
    seats, scores = len(records), records[0].scores
    if seats == 1 and scores:
        return f"It played a game with no fault, and scored {score_text(scores[0])}."
    wins = sum(record.winner == record.seat_of(_OWN) for record in records)
    where = "both seats" if seats == 2 else f"all {seats} seats"
    return f"It played {where} against {opponent} with no fault, and won {wins} of {seats}."


def _build_opponent(batch: Batch, game: GameFolder, own: BotSource) -> tuple[str, BotSource]:
    """The game's first that builds here, or else the bot itself. Returns its label too."""
    for name in samples.opponents(game):
        with contextlib.suppress(UserError):
            source = samples.sample_bot(game, name)
            if not batch.build({(label := samples.BUILT_IN_PREFIX + source.name): source}):
                return label, source
    batch.build({"itself": own})
    return "itself", own


@transaction.atomic
def _record(submission: Submission, verdict: _Verdict) -> None:
    # It may have joined a team since it was taken from the queue.
    entry = Entry.objects.select_for_update().filter(submissions=submission).first()
    # It is said whatever the verdict, since the wrong file can explain any of them.
    report = f"It starts in {submission.start_file}.\n{verdict.report}"
    report = report.replace("\0", "\ufffd")  # PostgreSQL's text cannot hold a NUL.
    queued = Submission.objects.filter(pk=submission.pk, state=State.QUEUED)
    if entry and queued.update(state=verdict.state, report=report):
        submission.replays.filter(is_trial=True).delete()
        if verdict.shown:
            verdict.shown.save()
        settle_active(entry)
