"""Running slow work, such as a build, so that closing the service need not wait for it."""

import contextlib
import threading
from collections.abc import Callable
from concurrent import futures
from typing import Any, TypeVar

from botbattle.execution.errors import SHUTTING_DOWN, CancelledError
from botbattle.execution.waiting import wait_for_any

T = TypeVar("T")


class Background:
    """Each task has a daemon thread, where an executor's would be waited for at exit.

    The processes that a task started die with this one.
    """

    def __init__(self) -> None:
        self._closed: futures.Future[Any] = futures.Future()

    def start(self, work: Callable[[], T]) -> futures.Future[T]:
        outcome: futures.Future[T] = futures.Future()

        def run() -> None:
            try:
                outcome.set_result(work())
            except Exception as error:
                outcome.set_exception(error)

        threading.Thread(target=run, daemon=True).start()
        return outcome

    def wait(self, outcome: futures.Future[T]) -> T:
        wait_for_any(outcome, self._closed)
        if not outcome.done():
            raise CancelledError(SHUTTING_DOWN)
        return outcome.result()

    def run(self, work: Callable[[], T]) -> T:
        return self.wait(self.start(work))

    def close(self) -> None:
        with contextlib.suppress(futures.InvalidStateError):
            self._closed.set_result(None)
