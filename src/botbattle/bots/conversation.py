"""One bot's process for one match: send it a board, wait for its move, and watch its limits."""

import fcntl
import select
import termios
import time
from collections.abc import Iterable
from time import monotonic_ns

import msgspec

from botbattle.bots import runtime_threads, verdicts
from botbattle.bots.bot import Bot
from botbattle.bots.clock import MS, QUICK_NS, TurnClock
from botbattle.bots.framing import MoveLines
from botbattle.bots.languages import BY_ID
from botbattle.bots.log import BotLog
from botbattle.bots.parameters import as_variables
from botbattle.bots.verdicts import Failure
from botbattle.errors import HostError
from botbattle.filetree import MIB, as_text
from botbattle.sandbox import usage
from botbattle.sandbox.launch import CLOCK, MAX_SCRATCH_FILES, MAX_THREADS, SCRATCH_BYTES
from botbattle.sandbox.starting import start

_PIPE_BYTES = 64 * 1024
_MAX_UNREAD_BYTES = 4 * MIB
_LOOK_EVERY_NS = 10 * MS
_IDLE_NS = 3 * _LOOK_EVERY_NS
WALL_CAP_FACTOR = 10
WALL_CAP_EXTRA_NS = 5_000 * MS


class Answer(msgspec.Struct, gc=False):
    move: str | None
    log: list[str]
    ms: float
    failure: Failure | None = None


class Conversation:
    def __init__(self, bot: Bot, memory_mb: int, variables: dict[str, str], clock_ms: int) -> None:
        self.language = BY_ID[bot.language]
        self._memory_mb, self._packages = memory_mb, bot.packages
        self._lines = MoveLines()
        self._log = BotLog()
        self._clock = TurnClock()
        self._report = b"" if self.language.reports_threads else None
        self._unsent = bytearray()
        self._output_ended = False
        self._paused = self._was_paused_starting = False
        self._awake_at = self._measured_at = 0
        program, *arguments = bot.launch.command
        self._process = start(
            msgspec.structs.replace(
                bot.launch,
                command=[program, *self.language.memory_flags(memory_mb), *arguments],
                environment=bot.launch.environment | {"BOTBATTLE_CLOCK": CLOCK},
                match_variables=variables | as_variables(bot.parameters),
                clock_ms=clock_ms,
                memory_bytes=memory_mb * MIB,
            )
        )
        assert self._process.clock
        self.show_clock = self._process.clock.show
        self._stdin = self._process.stdin.fileno()
        self._stdout = self._process.stdout.fileno()
        self._poll = select.poll()
        self._poll.register(self._stdout, select.POLLIN)
        self._poll.register(self._process.stderr, select.POLLIN)

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self._process.close()

    def pause(self, *, even_if_starting: bool = False) -> None:
        """Keep the bot from thinking on someone else's time."""
        if self._is_held():
            return  # None of its code can run yet, so its runtime may as well go on starting.
        if not self._paused and (self._find_process() or even_if_starting):
            self._process.pause()
            self._clock.note_pause()
            self._paused = True
            self._was_paused_starting |= self._clock.pid is None

    def ask(self, board: str, limit_ms: int, table: "Iterable[Conversation]") -> Answer:
        """`table` is all the match's bots. The others are paused if this one takes a while."""
        clock, limit = self._clock, limit_ms * MS
        if clock.pid is None:
            self._find_process()
        is_due = clock.prepare() and monotonic_ns() - self._measured_at >= _LOOK_EVERY_NS
        if is_due and (failure := self._overuse()):
            return self._failed(failure, 0)
        for bot in table if is_due else ():
            if self._measured_at - bot._measured_at > _IDLE_NS:
                bot.pause()  # One that the game has stopped asking is not watched either.
        if len(self._unsent) > _MAX_UNREAD_BYTES:
            return self._failed(verdicts.NEVER_READS, 0)
        if self._paused:
            self._process.resume()
            self._paused = False
        self._unsent += board.encode() + b"\n"
        self._write()
        clock.start()
        self._awake_at = clock.started_at
        give_up_at = clock.started_at + WALL_CAP_FACTOR * limit + WALL_CAP_EXTRA_NS
        next_look = clock.started_at + min(QUICK_NS, limit)
        charged = clock.debt_ns
        # Time is up only if no answer is waiting after the clock has said so.
        time_is_up = capped = False
        while clock.debt_ns < limit:
            if (move := self._lines.next_move()) is not None:
                return self._answered(move, limit)
            if self._lines.overflowed:
                return self._failed(verdicts.flooded(self._lines), min(clock.read(), limit))
            if self._output_ended:
                return self._failed(self._death(), min(clock.read(), limit))
            if time_is_up:
                break
            if capped:
                raise HostError("This machine was too busy to give a bot its time.")
            if (now := monotonic_ns()) >= next_look:
                for bot in table:
                    if bot is not self:
                        bot.pause()
                charged = self._look()
                if failure := self._overuse():
                    return self._failed(failure, min(charged, limit))
                time_is_up = charged >= limit
                capped = now - clock.engine_stalled_ns > give_up_at
                next_look = now + min(_LOOK_EVERY_NS, limit - charged)
            if not self._output_ended:
                self._exchange(next_look)
        failure = verdicts.timed_out(limit_ms, self._lines, self._has_unread(), self.language)
        self._lines.give_up_waiting()
        return self._failed(failure, charged)

    def _answered(self, move: str, limit: int) -> Answer:
        clock = self._clock
        spent = monotonic_ns() - clock.started_at
        slow = spent >= QUICK_NS
        if slow and self._find_process():
            spent = clock.read(answered=True)
        else:
            spent += clock.debt_ns
        if slow or self._log.tail:  # Otherwise the poll that found the move found no log.
            self._read_log()
            self._let_log_settle()
        if slow:
            if failure := self._overuse():
                return self._failed(failure, min(spent, limit))
            self.pause()
        return Answer(move, self._log.end_turn(), round(min(spent, limit) / MS, 3))

    def _failed(self, failure: Failure, charged: int) -> Answer:
        self.pause()
        self._read_log()
        return Answer(None, self._log.end_turn(last=failure.fatal), round(charged / MS, 3), failure)

    def _find_process(self) -> bool:
        if self._clock.pid is None:
            self._clock.pid = self._process.program_pid()
        return self._clock.pid is not None

    def _look(self) -> int:
        """Check on a bot that has not answered yet. Returns the time to charge it so far."""
        if self._was_paused_starting:
            # A process that was being forked meanwhile can get the pause, and miss the resume.
            self._was_paused_starting = not self._find_process()
            self._process.resume()
        if self._process.ending():
            # Something that it started still holds the pipe open.
            self._exchange(0)
            self._end_output()
        elif not self._find_process():
            self._clock.start()  # Setting up the sandbox is on our time.
        return self._clock.read()

    def _overuse(self) -> Failure | None:
        if (pid := self._clock.pid) is None:
            return None
        used, self._measured_at = usage.footprint(pid), monotonic_ns()
        if used.memory_bytes > self._memory_mb * MIB:
            return verdicts.out_of_memory(self._memory_mb)
        if used.threads > MAX_THREADS:
            return verdicts.TOO_MANY_THREADS
        scratch = self._process.scratch_use(pid)
        if scratch.files > MAX_SCRATCH_FILES:
            return verdicts.TOO_MANY_FILES
        return verdicts.SCRATCH_IS_FULL if scratch.size > SCRATCH_BYTES else None

    def _death(self) -> Failure:
        give_up_at = time.monotonic() + 2
        while (ending := self._process.ending(0.02)) is None:
            self._read_log()  # It may still be writing its traceback.
            if time.monotonic() > give_up_at:
                return verdicts.CLOSED_OUTPUT
        self._read_log()
        if not ending.started:
            raise HostError(f"The sandbox did not start: {as_text(self._log.tail).strip()}")
        return verdicts.died(ending, self._log.tail, self.language, self._memory_mb, self._packages)

    def _exchange(self, until: int) -> None:
        """Wait for any of the bot's pipes, until that time at the latest, and serve them."""
        wait_ms = max(0, -((monotonic_ns() - until) // MS))
        ready = self._poll.poll(wait_ms)
        now = monotonic_ns()
        if (overslept := now - self._awake_at - wait_ms * MS) > QUICK_NS:
            self._clock.engine_stalled_ns += overslept
        self._awake_at = now
        for pipe, _ in ready:
            if pipe == self._stdout:
                if chunk := self._process.stdout.read(_PIPE_BYTES):
                    self._lines.feed(chunk if self._report is None else self._after_report(chunk))
                elif chunk is not None:
                    self._end_output()
            elif pipe == self._stdin:
                self._clock.held_up = True
                self._poll.unregister(pipe)
                self._write()
            elif self._read_log() == b"":
                self._poll.unregister(pipe)

    def _after_report(self, chunk: bytes) -> bytes:
        """Take the runtime's report off the start of the output, and return the rest."""
        output, self._report = (self._report or b"") + chunk, None
        line, is_whole, rest = output.partition(b"\n")
        if not line.startswith(runtime_threads.MARK):
            return output
        if not is_whole and len(line) < _PIPE_BYTES:
            self._report = line
        elif self._find_process() and (pid := self._clock.pid):
            if self.language.waits_to_be_seen:
                self._clock.runtime_threads = runtime_threads.of_java(pid)
                self._unsent[:0] = b"\n"
                self._write()
            else:
                self._clock.runtime_threads = runtime_threads.of_node(line, pid)
        return rest

    def _is_held(self) -> bool:
        return self._report is not None and self.language.waits_to_be_seen

    def _write(self) -> None:
        if self._is_held():
            return
        try:
            del self._unsent[: self._process.stdin.write(self._unsent) or 0]
        except BrokenPipeError:
            self._unsent.clear()  # It may still have answers to give, or an exit status.
        if self._unsent:
            self._poll.register(self._stdin, select.POLLOUT)

    def _end_output(self) -> None:
        self._output_ended = True
        self._lines.finish()

    def _read_log(self) -> bytes | None:
        chunk = self._process.stderr.read(_PIPE_BYTES)
        if chunk:
            self._log.feed(chunk)
            # Short writes fill a pipe's pages only in part.
            self._clock.held_up |= len(chunk) >= _PIPE_BYTES // 2
        return chunk

    def _let_log_settle(self) -> None:
        """Give a line that is logged just after the move a moment to arrive with its turn."""
        until = monotonic_ns() + QUICK_NS
        pid, not_its_own = self._clock.pid, self._clock.runtime_threads.background
        while pid and usage.is_busy(pid, not_its_own) and monotonic_ns() < until:
            time.sleep(0.0001)
        self._read_log()

    def _has_unread(self) -> bool:
        waiting = fcntl.ioctl(self._stdin, termios.FIONREAD, bytes(4))
        return bool(self._unsent) or any(waiting)
