"""A match as the terminal, the Arena and tournaments see it: one stream, always with a result."""

import contextlib
import threading
from collections.abc import Callable, Generator
from typing import TYPE_CHECKING, TypeVar

import msgspec

from botbattle.bots.packages.folder import with_packages
from botbattle.errors import GameError, HostError, UserError
from botbattle.gamekit.result import MatchResult, Outcome, aborted, game_error, host_error
from botbattle.match.playing import Prompt, checked_move
from botbattle.match.spec import MatchSpec
from botbattle.match.stream.messages import (
    GameInfo,
    MatchStart,
    Message,
    decode,
    encode,
    match_start,
)
from botbattle.match.workers.channel import CountSeats, Describe, Ending, Kind
from botbattle.match.workers.pool import Worker, WorkerPool

if TYPE_CHECKING:  # Only a worker needs to load the game loop.
    from botbattle.match.checks.dry_run import DryRun

Reply = TypeVar("Reply")
_STREAM = (Kind.TURN, Kind.MESSAGE, Kind.START)


class Match:
    """One thread reads `events()` or `raw_events()`. Any thread may call `send_move` and `stop`."""

    def __init__(
        self, pool: WorkerPool, spec: MatchSpec, on_break: Callable[[], object] | None = None
    ) -> None:
        """`on_break` is called at each of the spec's breaks. The match waits until it returns."""
        self._on_break = on_break
        self.spec = spec
        self.result: MatchResult | None = None
        self.bot_was_killed = False
        """Whether the result is a forfeit by a bot that was killed from outside."""
        self._pool = pool
        self._lock = threading.RLock()  # Re-entrant, so that a signal handler may call stop().
        self._worker: Worker | None = None
        self._stop_reason: str | None = None
        self._start_line: bytes | None = None
        self._turns = 0

    def events(self) -> Generator[Message | Prompt, None, None]:
        """The stream's messages, and a Prompt whenever a person must move.

        Raises UserError, before any line, if the game refuses its options or seats.
        Closing the generator early ends the match.
        """
        with contextlib.closing(self.raw_events()) as events:
            for event in events:
                yield event if isinstance(event, Prompt) else decode(event)

    def raw_events(self) -> Generator[bytes | Prompt, None, None]:
        """With each message as its line, for a reader that only stores it or passes it on."""
        reusable = False
        try:
            result = yield from self._relay()
            reusable = result.outcome != Outcome.VOID
        except (GameError, HostError) as error:
            if self._stop_reason:
                result = aborted(self._stop_reason, self._turns)
            elif isinstance(error, GameError):
                result = game_error(error, self._turns)
            else:
                result = host_error(error, self._turns)
        finally:
            with self._lock:
                worker, self._worker = self._worker, None
            if worker and reusable and not self._stop_reason:
                self._pool.release(worker)
            elif worker:
                worker.close()
        start_line = self._start_line or self._start_of_unknown_game()
        if result.outcome == Outcome.VOID and _format_of(start_line) > 1:
            result = msgspec.structs.replace(result, ranks=None)
        self.result = result
        if not self._start_line:
            yield start_line
        yield encode(result)

    @property
    def worker_pid(self) -> int | None:
        return worker.pid if (worker := self._worker) else None

    def send_move(self, prompt: Prompt, move: str) -> None:
        self._tell(Kind.MOVE, (prompt.number, checked_move(move)))

    def stop(self, reason: str = "The match was stopped.") -> None:
        """End the match as `aborted`. The stream still gets its result."""
        with self._lock:
            self._stop_reason = self._stop_reason or reason
            if self._worker:
                self._worker.interrupt()

    def _start_of_unknown_game(self) -> bytes:
        """For a game that failed before it said what it is: the oldest format that fits."""
        info, stream_format = GameInfo(self.spec.game.id, {}), 1 if len(self.spec.seats) == 2 else 2
        return encode(match_start(self.spec, info, stream_format))

    def _tell(self, kind: Kind, value: object) -> None:
        with self._lock:
            if self._worker:
                self._worker.channel.send(kind, value)

    def _relay(self) -> Generator[bytes | Prompt, None, MatchResult]:
        spec = _with_packages(self.spec)
        worker = self._pool.acquire(spec.game)
        with self._lock:
            self._worker = worker
            if self._stop_reason:
                worker.interrupt()
        self._tell(Kind.JOB, spec)
        while True:
            kind, line = worker.receive()
            if kind in _STREAM:
                self._start_line = self._start_line or line
                self._turns += kind is Kind.TURN
                yield line
            elif kind == Kind.ENDING:
                ending = msgspec.json.decode(line, type=Ending)
                self.bot_was_killed = ending.bot_was_killed
                return ending.result
            elif kind == Kind.USER_ERROR:
                raise UserError(msgspec.json.decode(line))
            elif kind == Kind.PROMPT:
                yield msgspec.json.decode(line, type=Prompt)
            elif kind == Kind.BREAK:
                if self._on_break:
                    self._on_break()
                self._tell(Kind.GO_ON, None)


def _with_packages(spec: MatchSpec) -> MatchSpec:
    """Here and not in the worker, whose import path a game has changed."""
    replace, names = msgspec.structs.replace, spec.limits.package_names
    seats = (replace(seat, bot=seat.bot and with_packages(seat.bot, names)) for seat in spec.seats)
    return replace(spec, seats=tuple(seats))


def _format_of(start_line: bytes) -> int:
    return msgspec.json.decode(start_line, type=MatchStart).format


def ask_game(pool: WorkerPool, job: "CountSeats | Describe | DryRun", reply: type[Reply]) -> Reply:
    """Have a worker run a game's code with no players."""
    worker = pool.acquire(job.game)
    with contextlib.ExitStack() as on_failure:
        on_failure.callback(worker.close)
        worker.channel.send(Kind.JOB, job)
        kind, line = worker.receive()
        if kind == Kind.USER_ERROR:
            raise UserError(msgspec.json.decode(line))
        if kind == Kind.ENDING:
            raise GameError(msgspec.json.decode(line, type=Ending).result.detail)
        on_failure.pop_all()
    pool.release(worker)
    return msgspec.json.decode(line, type=reply)
