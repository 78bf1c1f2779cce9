"""Waiting so that Ctrl-C and SIGTERM are always noticed.

The kernel can give a signal to any thread, and often does while others start processes. Python
acts on it only in the main thread, which it does not wake. So a long wait there must wake itself.
"""

from concurrent import futures
from typing import Any, TypeVar

T = TypeVar("T")

WAKE_SECONDS = 0.25


def wait_for_any(*outcomes: futures.Future[Any]) -> None:
    while not futures.wait(outcomes, WAKE_SECONDS, futures.FIRST_COMPLETED).done:
        pass


def result_of(outcome: futures.Future[T]) -> T:
    wait_for_any(outcome)
    return outcome.result()
