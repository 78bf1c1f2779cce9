"""Many games between the same bots, and the thread that plays them."""

import contextlib
import itertools
import logging
import secrets
import threading
import time
from collections.abc import Callable, Iterator, Sequence

from botbattle.bots.source import BotSource
from botbattle.errors import HostError, UserError
from botbattle.execution.batches.base import Batch, BatchSettings
from botbattle.execution.batches.records import FinishedMatch, PlannedMatch, table_matches
from botbattle.execution.queue import Priority
from botbattle.execution.service import Execution
from botbattle.match.seating import named_apart
from botbattle.match.spec import MatchSpec, Seat, random_seed
from botbattle.match.stream.replay import with_logs_erased
from botbattle.web.arena.matches.recording import MAX_STREAM_BYTES
from botbattle.web.arena.matches.series_results import SeriesResults
from botbattle.web.arena.matches.stream_file import StreamFile

MAX_GAMES = 100


def games_to_play(wanted: int | None, seats: int) -> int:
    """By default the most. Each seed is played once in each rotation of the seats."""
    most = MAX_GAMES - MAX_GAMES % seats
    if wanted is None or wanted in range(seats, most + 1, seats):
        return wanted or most
    kind = "from" if seats == 1 else f"a multiple of the {seats} seats, from"
    raise UserError(f"The number of games must be {kind} {seats} to {most}, not {wanted}.")


class Series:
    """Results are from the side of the bot that has the first seat in `spec`.

    A `baseline` plays each of that bot's games again, in its place. Those are numbered after them.
    """

    def __init__(
        self,
        execution: Execution,
        owner: str,
        spec: MatchSpec,
        baseline: Seat | None,
        games: int,
        sources: Callable[[], Sequence[BotSource]] | None = None,
    ) -> None:
        """`sources` reads those of the seats and then the baseline, to send to a cluster."""
        self.id = secrets.token_urlsafe(12)
        self.owner, self.game, self.games = owner, spec.game, games
        self.problem: str | None = None
        """Why it ended early."""
        self.finished = False
        self.watched_at = time.monotonic()
        bots = named_apart([*spec.seats, baseline]) if baseline else spec.seats
        self.players = [bot.name for bot in bots[: len(spec.seats)]]
        self.baseline = bots[-1].name if baseline else None
        self._private = {bot.name for bot in bots if bot.private}
        self._results = SeriesResults(self.players, self.baseline)
        self._kept: dict[int, int] = {}
        """By a game's number, its replay's place in the stream. There may be no room for some."""
        self._lock = threading.Lock()
        self._job = execution.job(owner, Priority.LATER)
        settings = BatchSettings(spec.game, spec.options, spec.limits, MAX_STREAM_BYTES)
        admitted = contextlib.ExitStack()
        batch = admitted.enter_context(execution.visitors_batch(self._job, settings, bots, sources))
        self.stream = StreamFile()
        """The games' replays, gzipped."""
        self._thread = threading.Thread(target=self._play_all, args=[batch, admitted], daemon=True)
        self._thread.start()

    @contextlib.contextmanager
    def results(self) -> Iterator[SeriesResults]:
        """No game is added to them meanwhile."""
        with self._lock:
            yield self._results

    def stop(self, reason: str) -> None:
        if not self.finished:
            self.problem = self.problem or reason
        self._job.cancel(reason)

    def discard(self) -> None:
        with self._lock:
            self.stop("It was replaced.")
            self.stream.close()

    def join(self, seconds: float) -> None:
        self._thread.join(seconds)

    def replay_of(self, number: int) -> bytes:
        """Gzipped. Empty if that game was not kept."""
        kept = self._kept.get(number)
        return b"" if kept is None else self.stream.line(kept)

    def _play_all(self, batch: Batch, admitted: contextlib.ExitStack) -> None:
        games_per_seed = len(self.players) * (2 if self.baseline else 1)
        try:
            with admitted, contextlib.closing(batch.play(self._planned())) as ended:
                decided = map(self._checked, ended)
                while games := list(itertools.islice(decided, games_per_seed)):
                    self._count(games)
        except (UserError, HostError) as error:
            self.stop(str(error))
        except Exception:
            logging.getLogger(__name__).exception("A series of games could not go on.")
            self.stop("Something went wrong in the server.")
        finally:
            self.finished = True

    def _planned(self) -> Iterator[PlannedMatch]:
        for number in range(1, self.games + 1, len(self.players)):
            seeds = [random_seed()]
            yield from table_matches(self.players, seeds, number)
            if self.baseline:
                table = [self.baseline, *self.players[1:]]
                yield from table_matches(table, seeds, self.games + number)

    def _checked(self, game: FinishedMatch) -> FinishedMatch:
        """Without the logs of shared bots. Raises HostError if it has no result."""
        record = game.record
        if not record.is_decided:
            raise HostError(record.detail)
        shared = [seat for seat, name in enumerate(record.players, 1) if name in self._private]
        if shared and game.replay:
            return FinishedMatch(record, with_logs_erased(game.replay, shared))
        return game

    def _count(self, games: list[FinishedMatch]) -> None:
        """One seed's."""
        records, seats = [game.record for game in games], len(self.players)
        with self._lock:
            self._job.check()
            self._results.add_seed(records[:seats], records[seats:])
            for game in games:
                self._keep(game)

    def _keep(self, game: FinishedMatch) -> None:
        record, own = game.record, self.players[0]
        is_loss = own in record.players and record.result_of(record.seat_of(own)) == "lost"
        # Losses teach the most, so half of the room is theirs alone.
        room = MAX_STREAM_BYTES // (1 if is_loss or self._results.is_solo else 2)
        if game.replay and self.stream.size + len(game.replay) <= room:
            self.stream.append(game.replay)
            self._kept[record.number] = self.stream.count - 1
