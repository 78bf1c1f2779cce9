"""The threads that do what the database says is still to do: trials, runs and the ladder."""

import logging
import threading
import time
from collections.abc import Callable
from pathlib import Path

from django.db import connection

from botbattle.execution.errors import CancelledError
from botbattle.execution.service import Execution
from botbattle.web.common.locks import file_lock
from botbattle.web.contests.ladder.playing import Ladder
from botbattle.web.contests.models import Submission
from botbattle.web.contests.runs.playing import RunQueue
from botbattle.web.contests.submissions.carrying_over import CarryingOver
from botbattle.web.contests.submissions.trials import Trials
from botbattle.web.games.catalog import Catalog

Task = Callable[[], bool]
"""Does one piece of work, and says whether there was any."""

_RETRY_SECONDS = 5.0
_LOOK_SECONDS = 1.0
_STOP_SECONDS = 3


class ContestWorker:
    def __init__(self, execution: Execution, games: Catalog, *more: Task) -> None:
        self._trials = Trials(execution, games)
        self._trial_threads: list[threading.Thread] = []
        tasks = [self._start_trial, RunQueue(execution).play_next]
        tasks += [Ladder(execution, games).play_some, CarryingOver().look, *more]
        self._wake_ups = [threading.Event() for _ in tasks]
        self._threads = [
            threading.Thread(target=self._keep_doing, args=each, daemon=True)
            for each in zip(tasks, self._wake_ups, strict=True)
        ]
        self._closed = threading.Event()

    def start(self, lock_file: Path) -> None:
        threading.Thread(target=self._work_under, args=[lock_file], daemon=True).start()

    def wake(self) -> None:
        for wake_up in self._wake_ups:
            wake_up.set()

    def close(self) -> None:
        """Wait for the threads to end. Call it after `Execution.stop_work`."""
        self._closed.set()
        self.wake()
        deadline = time.monotonic() + _STOP_SECONDS
        for thread in filter(threading.Thread.is_alive, [*self._threads, *self._trial_threads]):
            thread.join(max(0, deadline - time.monotonic()))

    def _work_under(self, lock_file: Path) -> None:
        """Of several servers on one folder, one does the work, until it stops."""
        with file_lock(lock_file):
            for thread in self._threads:
                thread.start()
            for thread in self._threads:
                thread.join()
            for thread in self._trial_threads:
                thread.join()

    def _start_trial(self) -> bool:
        if (submission := self._trials.claim()) is None:
            return False
        thread = threading.Thread(target=self._try_out, args=[submission], daemon=True)
        thread.start()
        self._trial_threads = [*filter(threading.Thread.is_alive, self._trial_threads), thread]
        return True

    def _try_out(self, submission: Submission) -> None:
        self._trials.try_out(submission)
        self._wake_ups[0].set()  # There is room for the next.
        connection.close()

    def _keep_doing(self, task: Task, wake_up: threading.Event) -> None:
        last_problem = None
        while not self._closed.is_set():
            wake_up.clear()
            try:
                if not task():
                    wake_up.wait(_LOOK_SECONDS)
                last_problem = None
            except CancelledError:
                self._closed.wait(0.1)  # If the server is stopping, `close` comes next.
            except Exception as error:  # A full disk or a lost database. The row is still there.
                if str(error) != last_problem and not self._closed.is_set():
                    logging.getLogger(__name__).error("A contest's work must wait: %r", error)
                last_problem = str(error)
                connection.close()
                self._closed.wait(_RETRY_SECONDS)
        connection.close()
