"""A batch on this machine: a thread for each match at once, each waiting on one worker."""

import contextlib
import itertools
import queue
from collections.abc import Generator, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor

from botbattle.bots.bot import Bot
from botbattle.bots.source import AnyBot
from botbattle.errors import BuildError, MissingToolchainError
from botbattle.execution.batches.base import ATTEMPTS, BatchSettings, MissingToolchain
from botbattle.execution.batches.records import FinishedMatch, PlannedMatch, Recorder
from botbattle.execution.job import Job
from botbattle.execution.waiting import WAKE_SECONDS, result_of
from botbattle.match.spec import MatchSpec, Seat


class LocalBatch:
    def __init__(
        self, job: Job, settings: BatchSettings, at_once: int = 1, seats: Sequence[Seat] = ()
    ) -> None:
        self._job, self._settings, self._at_once = job, settings, at_once
        self._seats = {seat.name: seat for seat in seats}
        self._sources: dict[str, AnyBot] = {}

    def build(self, bots: Mapping[str, AnyBot]) -> dict[str, str]:
        self._sources |= bots
        errors: dict[str, str] = {}
        threads = ThreadPoolExecutor(self._at_once)
        try:
            builds = {name: threads.submit(_build, self._job, bot) for name, bot in bots.items()}
            for name, building in builds.items():
                try:
                    self._seats[name] = Seat(
                        name, result_of(building), self._settings.is_private(name)
                    )
                except MissingToolchainError as error:
                    errors[name] = MissingToolchain(error)
                except BuildError as error:
                    errors[name] = str(error)
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
        self._job.check()
        return errors

    def play(self, planned: Iterator[PlannedMatch]) -> Generator[FinishedMatch, None, None]:
        ended: queue.SimpleQueue[Future[FinishedMatch]] = queue.SimpleQueue()
        job = self._job.child(self._job.owner, self._job.priority)
        threads, pending = ThreadPoolExecutor(self._at_once), 0
        try:
            while True:
                # Twice as many as play, so that no thread waits while a result is being stored.
                for match in itertools.islice(planned, 2 * self._at_once - pending):
                    threads.submit(self._play, job, match).add_done_callback(ended.put)
                    pending += 1
                if not pending:
                    return
                try:
                    outcome = ended.get(timeout=WAKE_SECONDS)
                except queue.Empty:
                    continue
                finished = outcome.result()
                self._job.check()
                yield finished
                pending -= 1
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
            job.cancel()
            threads.shutdown()

    def _play(self, job: Job, planned: PlannedMatch) -> FinishedMatch:
        settings, seats = self._settings, tuple(self._seat(job, name) for name in planned.players)
        spec = MatchSpec(
            settings.game, seats, planned.seed, settings.options, settings.limits, keep_warm=True
        )
        for _ in range(ATTEMPTS):
            match, recorder = job.match(spec), Recorder(planned, settings.max_replay_bytes)
            with contextlib.closing(match.raw_events()) as events:
                for line in events:
                    if isinstance(line, bytes):
                        recorder.add(line)
            assert match.result
            finished = recorder.finish(match.result)
            if not (match.bot_was_killed or finished.record.is_void):
                break
        return finished

    def _seat(self, job: Job, name: str) -> Seat:
        """Built again if a full cache has let its build go since it last played."""
        seat = self._seats[name]
        if seat.bot and not seat.bot.mark_in_use() and name in self._sources:
            seat = self._seats[name] = Seat(name, _build(job, self._sources[name]), seat.private)
        return seat


def _build(job: Job, bot: AnyBot) -> Bot:
    return job.unpack_and_build(bot.read)[1]
