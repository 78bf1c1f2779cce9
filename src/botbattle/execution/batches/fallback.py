"""A batch for someone who is watching, and so cannot wait for a cluster to come back."""

import contextlib
import itertools
import logging
from collections.abc import Generator, Iterator, Mapping

from botbattle.bots.source import AnyBot
from botbattle.errors import HostError
from botbattle.execution.batches.base import Batch
from botbattle.execution.batches.records import FinishedMatch, PlannedMatch
from botbattle.execution.errors import CancelledError
from botbattle.reasons import Reason


class FallbackBatch:
    """Whatever `first` fails to play, `second` plays. Both keep the matches' order."""

    def __init__(self, first: Batch, second: Batch) -> None:
        self._first, self._second = first, second

    def build(self, bots: Mapping[str, AnyBot]) -> dict[str, str]:
        return self._first.build(bots) | self._second.build(bots)

    def play(self, planned: Iterator[PlannedMatch]) -> Generator[FinishedMatch, None, None]:
        planned, unplayed = itertools.tee(planned)
        try:
            with contextlib.closing(self._first.play(planned)) as ended:
                for played in ended:
                    if played.record.reason == Reason.ABORTED:
                        raise HostError(played.record.detail)
                    next(unplayed)
                    yield played
        except CancelledError:
            raise
        except HostError as error:
            logging.getLogger(__name__).info("A series is played on this machine. %s", error)
        yield from self._second.play(unplayed)
