"""A worker process: it plays one game's matches, one at a time, until its supervisor goes."""

import contextlib
import faulthandler
import os
import signal
import socket
import time

import msgspec

from botbattle.errors import GameError, UserError
from botbattle.gamekit.result import game_error
from botbattle.match.checks.dry_run import DryRun, dry_run
from botbattle.match.checks.positions.asking import PositionReferee
from botbattle.match.describing import describe
from botbattle.match.game_host import GameHost
from botbattle.match.history import require_reproducible
from botbattle.match.playing import Prompt
from botbattle.match.referee import Referee
from botbattle.match.spec import MatchSpec
from botbattle.match.stream.messages import MatchStart, Message, MidState, encode
from botbattle.match.workers import current_call
from botbattle.match.workers.channel import CountSeats, Describe, Ending, Kind, Received, WorkerEnd
from botbattle.sandbox import launcher, lifeline

_KINDS = {MatchStart: Kind.START, MidState: Kind.TURN}
_WARM_SECONDS = 1
"""How long the last matches' sandboxes wait for another."""
_JOBS = msgspec.json.Decoder(MatchSpec | CountSeats | Describe | DryRun)


class _Stopped(BaseException):
    """Not an Exception, so that it passes through a game's own handlers."""


class _Worker:
    def __init__(self, supervisor: WorkerEnd, call_marker: memoryview) -> None:
        self._channel = supervisor
        self._call_marker = call_marker
        self._host: GameHost | None = None
        self._prompts = 0

    def serve(self) -> None:
        self._channel.send(Kind.READY, os.getpid())
        while received := self._next_line():
            if received[0] != Kind.JOB:
                continue  # A move that came after its match had ended.
            job = _JOBS.decode(received[1])
            self._host = self._host or GameHost(job.game, self._call_marker)
            try:
                self._channel.send(*self._do(self._host, job))
            except UserError as error:
                self._channel.send(Kind.USER_ERROR, str(error))
            except GameError as error:
                self._channel.send(Kind.ENDING, Ending(game_error(error, 0)))

    def _next_line(self) -> Received | None:
        if launcher.has_idle() and (received := self._channel.receive(_WARM_SECONDS)):
            return received
        launcher.close_idle()
        return self._channel.receive()

    def _do(
        self, host: GameHost, job: MatchSpec | CountSeats | Describe | DryRun
    ) -> tuple[Kind, object]:
        if isinstance(job, DryRun):
            return Kind.REPLY, dry_run(host, job)
        if isinstance(job, MatchSpec) and job.position:
            asker = PositionReferee(job, job.position, host.new_rules, self)
            return Kind.ENDING, Ending(asker.play())
        if isinstance(job, MatchSpec) and job.history:
            with contextlib.closing(host.new_rules()) as rules:
                require_reproducible(rules, job, job.history)
        with contextlib.closing(host.new_rules()) as rules:
            if isinstance(job, CountSeats):
                return Kind.REPLY, rules.seat_range()
            if isinstance(job, Describe):
                return Kind.REPLY, describe(rules, job.options)
            referee = Referee(job, rules, self)
            ending = Ending(referee.play(), referee.bot_was_killed)
        if not job.keep_warm:
            launcher.close_idle()
        return Kind.ENDING, ending

    def emit(self, message: Message) -> None:
        self._channel.send_json(_KINDS.get(type(message), Kind.MESSAGE), encode(message))

    def take_break(self) -> None:
        self._channel.send(Kind.BREAK, None)
        while (received := self._channel.receive()) and received[0] != Kind.GO_ON:
            pass  # A person's move that came too late.

    def ask_person(
        self, player: int, board: str, limit_ms: int, legal: list[str] | None
    ) -> str | None:
        self._prompts += 1
        self._channel.send(Kind.PROMPT, Prompt(self._prompts, player, board, limit_ms, legal))
        deadline = time.monotonic() + limit_ms / 1000
        while (left := deadline - time.monotonic()) > 0:
            if received := self._channel.receive(min(left, 3600)):
                number, move = msgspec.json.decode(received[1], type=tuple[int, str])
                if number == self._prompts:
                    return move
        return None


def run(connection: int, pipe: int, lifeline_fd: int, marker_file: int) -> None:
    os.setpgid(0, 0)
    lifeline.tie(lifeline_fd, os.getpid())
    lifeline.adopt_orphans()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    signal.signal(signal.SIGTERM, _stop)
    call_marker = current_call.shared_marker(marker_file)
    # These write the stack even when Python code cannot run, as in a stuck C function.
    faulthandler.enable(marker_file, all_threads=False)
    faulthandler.register(signal.SIGTERM, marker_file, all_threads=False, chain=True)
    with contextlib.suppress(_Stopped, EOFError, ConnectionError):
        _Worker(WorkerEnd(socket.socket(fileno=connection), pipe), call_marker).serve()
    launcher.close_idle()


def _stop(*_: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    raise _Stopped
