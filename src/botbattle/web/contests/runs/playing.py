"""Playing the runs that are not over, oldest first."""

from collections import Counter

from botbattle.execution.service import Execution
from botbattle.web.contests.models import Run
from botbattle.web.contests.runs import lifecycle
from botbattle.web.contests.runs.attempt import Attempt
from botbattle.web.contests.runs.finalists import choose_finalists
from botbattle.web.contests.runs.finals import FinalsAttempt
from botbattle.web.contests.runs.grading import GradingAttempt
from botbattle.web.contests.runs.marking import MarkingAttempt
from botbattle.web.contests.runs.retrying import Failures

_ATTEMPTS: dict[str, type[Attempt]] = {
    Run.Kind.FINALS: FinalsAttempt,
    Run.Kind.GRADING: GradingAttempt,
    Run.Kind.MARKING: MarkingAttempt,
}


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
            if run.state == Run.State.PLAYING or choose_finalists(run):
                self._is_tidy = False
                self._failures = {run.pk: self._failures.get(run.pk, Counter())}
                _ATTEMPTS[run.kind](self._execution, run, self._failures[run.pk]).play()
                return True
        return False
