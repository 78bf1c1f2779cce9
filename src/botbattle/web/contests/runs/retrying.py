"""Keeping the server's faults out of a run's results."""

import contextlib
from collections import Counter
from collections.abc import Generator, Iterator, Mapping

from botbattle.bots.source import AnyBot
from botbattle.errors import HostError, UserError
from botbattle.execution.batches.base import Batch, MissingOnWorkers
from botbattle.execution.batches.records import FinishedMatch, PlannedMatch
from botbattle.execution.disk import require_disk_space
from botbattle.reasons import Reason

_ATTEMPTS_BEFORE_VOID = 3

Failures = Counter[tuple[tuple[str, ...], int]]
"""Of one run, by players and seed: a marking gives every student the same seeds."""


class RetryingBatch:
    """A game that the machine failed stops the run for a while, and is then played again.

    `failures` counts such games, from one attempt at the run to the next.
    """

    def __init__(self, batch: Batch, failures: Failures, *, all_must_build: bool = True) -> None:
        self._batch, self._failures, self._all_must_build = batch, failures, all_must_build

    def build(self, bots: Mapping[str, AnyBot]) -> dict[str, str]:
        """Each has built before, so leaving one out would make the server's fault its loss."""
        if (errors := self._batch.build(bots)) and self._all_must_build:
            for error in errors.values():
                if isinstance(error, MissingOnWorkers):  # The worker that has it may come back.
                    raise HostError(error)
            raise UserError(
                "Nothing was played, because these no longer build. Mend the server, or upload "
                "another version for them, and run this again.\n"
                + "\n".join(f"{name}: {error[:1000]}" for name, error in errors.items())
            )
        return errors

    def play(self, planned: Iterator[PlannedMatch]) -> Generator[FinishedMatch, None, None]:
        with contextlib.closing(self._batch.play(planned)) as ended:
            for played in ended:
                if played.record.reason == Reason.ABORTED:
                    require_disk_space()
                    game = played.record.players, played.record.seed
                    self._failures[game] += 1
                    if self._failures[game] < _ATTEMPTS_BEFORE_VOID:
                        raise HostError(played.record.detail)
                yield played
