"""Playing a run with the tournament runner, whose folder lets it carry on after a restart."""

import os
import re
import time
from collections import Counter
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING

import msgspec
from django.db import transaction
from django.db.models import F, QuerySet

from botbattle.errors import GameError, HostError, UserError
from botbattle.execution.batches.base import Batch
from botbattle.execution.batches.records import MatchRecord
from botbattle.execution.errors import UnreachableError
from botbattle.execution.queue import Priority
from botbattle.execution.service import Execution
from botbattle.gamekit import samples
from botbattle.tournament.entrants import Entrant
from botbattle.tournament.marks.marking import Marking, batch_settings
from botbattle.tournament.marks.receipt import Receipt, Terms
from botbattle.tournament.settings import Plan
from botbattle.web.contests.finals.counts import save_pairings
from botbattle.web.contests.marks import schemes
from botbattle.web.contests.marks.stored_games import StoredGames
from botbattle.web.contests.models import Entry, Finalist, Run, Submission
from botbattle.web.contests.runs import lifecycle
from botbattle.web.contests.runs.retrying import Failures, RetryingBatch
from botbattle.web.games.versions import kept_game

if TYPE_CHECKING:
    from botbattle.tournament.statistics.summary import Tournament

_PROGRESS_SECONDS = 0.3


class RunQueue:
    def __init__(self, execution: Execution) -> None:
        self._execution = execution
        self._is_tidy = False
        self._failures: dict[int, Failures] = {}
        """Of the run that was played last, by its id."""

    def play_next(self) -> bool:
        if not self._is_tidy:
            lifecycle.remove_spare_folders()
            self._is_tidy = True
        for run in Run.objects.filter(state__in=Run.UNFINISHED).order_by("pk"):
            if run.state == Run.State.PLAYING or _choose_finalists(run):
                self._is_tidy = False
                self._failures = {run.pk: self._failures.get(run.pk, Counter())}
                _Attempt(self._execution, run, self._failures[run.pk]).play()
                return True
        return False


@transaction.atomic
def _choose_finalists(run: Run) -> bool:
    """Not before every submission that came in time has been tried."""
    entries = lifecycle.entries_for(run.contest, run.kind)
    untried = Submission.objects.filter(state=Submission.State.QUEUED, entry__in=entries)
    if untried.filter(arrived__lte=run.requested).exists():
        return False
    if not Run.objects.filter(pk=run.pk, state=Run.State.WAITING).update(state=Run.State.PLAYING):
        return False
    _add_finalists(run, entries)
    if run.kind == Run.Kind.FINALS:
        terms = lifecycle.settings_of(run).for_finalists(run.finalists.count())
        run.terms = msgspec.to_builtins(terms)
        run.save(update_fields=["terms"])
    return True


def _add_finalists(run: Run, entries: QuerySet[Entry]) -> None:
    """In a few queries, since nobody else can write to SQLite meanwhile."""
    spare = _versions_to_build_again(entries) if run.kind == Run.Kind.MARKING else {}
    finalists = Finalist.objects.bulk_create(
        Finalist(run=run, submission_id=version, entry=entry, name=entry.name)
        for entry in entries.order_by("pk")
        if (version := entry.active_id or spare.get(entry.pk))
    )
    by_entry = {finalist.entry_id: finalist.pk for finalist in finalists}
    membership = Finalist.members.through
    membership.objects.bulk_create(
        membership(finalist_id=by_entry[entry_id], user_id=user_id)
        for entry_id, user_id in run.contest.enrolments.values_list("entry", "user")
        if entry_id in by_entry
    )


def _versions_to_build_again(entries: QuerySet[Entry]) -> dict[int, int]:
    """A marking gives no 0 on a trial's word, which may have been for want of a compiler."""
    broken = Submission.objects.filter(entry__in=entries, state=Submission.State.BROKEN)
    return dict(broken.order_by("number").values_list("entry", "pk"))


class _Attempt:
    """Plays a run until it ends, the server stops, or the machine fails."""

    def __init__(self, execution: Execution, run: Run, failures: Failures) -> None:
        self._execution, self._run, self._failures = execution, run, failures
        self._terms = lifecycle.settings_of(run)
        self._row = Run.objects.filter(pk=run.pk, state=Run.State.PLAYING)
        self._job = execution.job(lifecycle.owner_of(run), Priority.LATER)
        self._game = kept_game(run.contest.game, run.game_version_id)
        self._finalists = list(
            run.finalists.select_related("submission").defer("receipt").order_by("pk")
        )
        self._played_before, self._expected = 0, 0
        self._reported_at = 0.0

    def play(self) -> None:
        try:
            if self._run.kind == Run.Kind.FINALS:
                self._finals()
            elif self._terms.marking:
                self._marking(self._terms.marking)
            elif self._terms.plan.seats == 1:
                self._solo_grading()
            else:
                self._grading()
        except (UserError, GameError, HostError, OSError) as error:
            self._job.check()
            may_pass = isinstance(error, HostError | UnreachableError | OSError)
            if may_pass or isinstance(error.__context__, OSError):
                self._note(f"Waiting to carry on, with no game lost. {error}")
                raise
            self._row.update(state=Run.State.FAILED, notice=self._in_words(error))

    def _in_words(self, error: Exception) -> str:
        names = {f.key: f.label for f in self._finalists}
        named = re.sub(r"entry-\d+", lambda key: names.get(key[0], key[0]), str(error))
        return named.replace("\0", "")

    def _finals(self) -> None:
        entrants = [_entrant(finalist) for finalist in self._finalists]
        for key, name in self._terms.guests.items():
            entrants.append(Entrant(key, samples.sample_bot(self._game, name)))
        result = self._play_tournament(entrants, self._terms.played_plan, self._run.folder)
        save_pairings(self._run, result.pairings)
        _flush(self._run.folder)
        games, rounds = len(result.matches), result.rounds
        notice = f"Void games, which nobody lost: {result.void_games}." if result.void_games else ""
        self._row.update(
            state=Run.State.FINISHED, played=games, expected=games, rounds=rounds, notice=notice
        )

    def _marking(self, terms: Terms) -> None:
        contest = self._run.contest
        opponents = schemes.opponents_of(contest, self._game, terms.rubric)
        store, settings = (
            StoredGames(contest, self._game.version),
            batch_settings(self._game, terms.rubric),
        )
        by_key = {finalist.key: finalist for finalist in self._finalists}
        entrants = [
            Entrant(key, finalist.submission.source())
            for key, finalist in by_key.items()
            if finalist.submission
        ]
        with self._execution.batch(self._job, settings, self._note) as opened:
            self._note("")
            batch = RetryingBatch(opened, self._failures, all_must_build=False)
            marking = Marking(terms, opponents, store, batch, self._report)
            for receipt in marking.receipts(entrants):
                _keep_receipt(by_key[receipt.name], receipt)
        with transaction.atomic():
            self._run.finalists.filter(receipt=None).delete()
            if self._row.update(state=Run.State.FINISHED, played=F("expected"), notice=""):
                # Nothing rests on those: a released mark is a copy.
                contest.runs.filter(kind=Run.Kind.MARKING, pk__lt=self._run.pk).delete()

    def _grading(self) -> None:
        """A gauntlet for each entry. They share a seed and opponents, so also each game's seed."""
        rivals = self._built_ins()
        self._expected = len(rivals) * self._terms.plan.games * len(self._finalists)
        for finalist in self._finalists:
            games = self._gauntlet(_entrant(finalist), finalist.key, *rivals.values()).matches
            finalist.grades = {
                name: _share(finalist.key, [game for game in games if rival.name in game.players])
                for name, rival in rivals.items()
            }
        self._finish_grading()

    def _solo_grading(self) -> None:
        """Each bot plays by itself, so that no mark depends on who else is marked."""
        built_ins = self._built_ins()
        self._expected = self._terms.plan.games * (len(built_ins) + len(self._finalists))
        scores = {
            name: _mean_score(self._gauntlet(bot, f"built-in-{number}"))
            for number, (name, bot) in enumerate(built_ins.items())
        }
        for finalist in self._finalists:
            finalist.mean_score = _mean_score(self._gauntlet(_entrant(finalist), finalist.key))
        self._row.update(built_in_scores=scores)
        self._finish_grading()

    def _built_ins(self) -> dict[str, Entrant]:
        return {
            name: Entrant(samples.BUILT_IN_PREFIX + name, samples.sample_bot(self._game, name))
            for name in self._terms.built_ins
        }

    def _gauntlet(self, challenger: Entrant, folder: str, *rivals: Entrant) -> "Tournament":
        plan = msgspec.structs.replace(self._terms.plan, challenger=challenger.name)
        result = self._play_tournament([challenger, *rivals], plan, self._run.folder / folder)
        self._played_before += len(result.matches)
        return result

    @transaction.atomic
    def _finish_grading(self) -> None:
        Finalist.objects.bulk_update(self._finalists, ["grades", "mean_score"])
        games = self._expected
        self._row.update(state=Run.State.FINISHED, played=games, expected=games, notice="")

    def _play_tournament(self, entrants: list[Entrant], plan: Plan, out: Path) -> "Tournament":
        from botbattle.tournament.run import TournamentRun  # SciPy is slow to load.

        run, terms = self._run, self._terms
        tournament = TournamentRun(
            game=self._game,
            entrants=entrants,
            plan=plan,
            seed=run.seed,
            options=terms.options,
            limits=terms.limits,
            out=out,
            on_notice=self._note,
            on_progress=self._report,
            private=True,
            wrap_batch=self._begin,
        )
        run.folder.parent.mkdir(mode=0o700, exist_ok=True)
        return tournament.play(self._execution, self._job)

    def _begin(self, batch: Batch) -> Batch:
        self._note("")  # Whatever it was waiting for is there.
        return RetryingBatch(batch, self._failures)

    def _note(self, text: str) -> None:
        self._row.update(notice=text)

    def _report(self, played: int, expected: int) -> None:
        if time.monotonic() - self._reported_at < _PROGRESS_SECONDS:
            return
        self._reported_at = time.monotonic()
        played += self._played_before
        if not self._row.update(played=played, expected=self._expected or expected):
            self._job.cancel()  # By a request to another server on this data folder.
            self._job.check()


def _entrant(finalist: Finalist) -> Entrant:
    if finalist.submission is None:
        return Entrant(finalist.key, None, "Its entry was deleted.")
    return Entrant(finalist.key, finalist.submission.source(finalist.key))


def _keep_receipt(finalist: Finalist, receipt: Receipt) -> None:
    receipt = msgspec.structs.replace(receipt, name="")
    has_built = finalist.submission and finalist.submission.state != Submission.State.BROKEN
    if receipt.error and has_built:  # If it no longer does, that is the server's doing.
        receipt = msgspec.structs.replace(receipt, mark=None)
    row = Finalist.objects.filter(pk=finalist.pk)
    kept = {"grades": msgspec.to_builtins(receipt.summary), "receipt": msgspec.to_builtins(receipt)}
    version = finalist.submission
    if version and not (version.by_staff or version.carried_from_id):  # Those are never late.
        kept |= {"arrived": version.arrived, "extension": version.entry.extension}
    row.update(**kept)


def _share(name: str, games: list[MatchRecord]) -> float | None:
    points = [game.points(game.seat_of(name)) for game in games if not game.is_void]
    return fmean(points) if points else None


def _mean_score(alone: "Tournament") -> float | None:
    return alone.standings[0].mean_score if alone.standings else None


def _flush(folder: Path) -> None:
    """Once the database says that a run is finished, a power cut must not take its results."""
    for path in [*folder.iterdir(), folder]:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
