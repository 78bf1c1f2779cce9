"""What every kind of run has in common: its bots, its progress, and what a failure means."""

import abc
import re
import time
from pathlib import Path
from typing import TYPE_CHECKING

from botbattle.errors import GameError, HostError, UserError
from botbattle.execution.batches.base import Batch
from botbattle.execution.errors import UnreachableError
from botbattle.execution.queue import Priority
from botbattle.execution.service import Execution
from botbattle.tournament.entrants import Entrant
from botbattle.tournament.settings import Plan
from botbattle.web.contests.models import Finalist, Run
from botbattle.web.contests.runs import lifecycle
from botbattle.web.contests.runs.retrying import Failures, RetryingBatch
from botbattle.web.games.versions import kept_game

if TYPE_CHECKING:
    from botbattle.tournament.statistics.summary import Tournament

_PROGRESS_SECONDS = 0.3


class Attempt(abc.ABC):
    """Plays a run until it ends, the server stops, or the machine fails."""

    def __init__(self, execution: Execution, run: Run, failures: Failures) -> None:
        self.execution, self.run, self.failures = execution, run, failures
        self.terms = lifecycle.settings_of(run)
        self.row = Run.objects.filter(pk=run.pk, state=Run.State.PLAYING)
        self.job = execution.job(lifecycle.owner_of(run), Priority.LATER)
        self.game = kept_game(run.contest.game, run.game_version_id)
        self.finalists = list(
            run.finalists.select_related("submission").defer("receipt").order_by("pk")
        )
        self.played_before, self.expected = 0, 0
        self._reported_at = 0.0

    @abc.abstractmethod
    def _play(self) -> None: ...

    def play(self) -> None:
        try:
            self._play()
        except (UserError, GameError, HostError, OSError) as error:
            self.job.check()
            may_pass = isinstance(error, HostError | UnreachableError | OSError)
            if may_pass or isinstance(error.__context__, OSError):
                self.note(f"Waiting to carry on, with no game lost. {error}")
                raise
            self.row.update(state=Run.State.FAILED, notice=self._in_words(error))

    def _in_words(self, error: Exception) -> str:
        names = {f.key: f.label for f in self.finalists}
        named = re.sub(r"entry-\d+", lambda key: names.get(key[0], key[0]), str(error))
        return named.replace("\0", "")

    def play_tournament(self, entrants: list[Entrant], plan: Plan, out: Path) -> "Tournament":
        from botbattle.tournament.run import TournamentRun  # SciPy is slow to load.

        run, terms = self.run, self.terms
        tournament = TournamentRun(
            game=self.game,
            entrants=entrants,
            plan=plan,
            seed=run.seed,
            options=terms.options,
            limits=terms.limits,
            out=out,
            on_notice=self.note,
            on_progress=self.report,
            private=True,
            wrap_batch=self._begin,
        )
        run.folder.parent.mkdir(mode=0o700, exist_ok=True)
        return tournament.play(self.execution, self.job)

    def _begin(self, batch: Batch) -> Batch:
        self.note("")  # Whatever it was waiting for is there.
        return RetryingBatch(batch, self.failures)

    def note(self, text: str) -> None:
        self.row.update(notice=text)

    def report(self, played: int, expected: int) -> None:
        if time.monotonic() - self._reported_at < _PROGRESS_SECONDS:
            return
        self._reported_at = time.monotonic()
        played += self.played_before
        if not self.row.update(played=played, expected=self.expected or expected):
            self.job.cancel()  # By a request to another server on this data folder.
            self.job.check()


def entrant_of(finalist: Finalist) -> Entrant:
    if finalist.submission is None:
        return Entrant(finalist.key, None, "Its entry was deleted.")
    return Entrant(finalist.key, finalist.submission.stored(finalist.key))
