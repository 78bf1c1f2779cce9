"""Playing one match at a terminal: telling it, asking a person for moves, and saving it."""

import contextlib
import io
import os
import signal
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import msgspec
import typer

from botbattle.cli.commentary import Commentary
from botbattle.cli.terminal import harmless_json, indented, note, say
from botbattle.gamekit.openspiel import is_openspiel
from botbattle.gamekit.openspiel.pictures import picture_in
from botbattle.gamekit.result import MatchResult
from botbattle.match.playing import PlayingMatch, Prompt
from botbattle.match.stream.messages import MatchStart, Message, decode, encode
from botbattle.match.stream.replay import FILE_LIMITS, open_for_writing
from botbattle.match.stream.visibility import restricted_seats, seen_from
from botbattle.match.typed_moves import TypedMoves

_LINE_WIDTH = 70


class TerminalMatch:
    def __init__(self, output: Path | None, *, as_json: bool, keep: bool) -> None:
        self.kept: list[Message] = []
        self.was_interrupted = False
        self._output, self._keep = output, keep
        self._commentary = None if as_json else Commentary()
        self._has_started = self._is_filtered = self._is_openspiel = False
        self._replay: io.BufferedIOBase | None = None
        self._size = self._longest = self._count = 0
        self._restricted_seats: list[int] = []
        self._screen_error: OSError | None = None
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
        self._typed = TypedMoves(sys.stdin)

    def play(
        self, match: PlayingMatch, whole_stream: Callable[[], Iterable[bytes]] = tuple
    ) -> MatchResult:
        """A server keeps a game's secrets until the end. Then `whole_stream` is what is saved."""

        def interrupt(*_: object) -> None:
            # Not an exception, so that the stream and the replay still end with their result.
            self.was_interrupted = True
            match.stop("The match was stopped with Ctrl-C.")
            self._typed.cancel()

        with contextlib.ExitStack() as cleanup:
            for number in (signal.SIGINT, signal.SIGTERM):
                cleanup.callback(signal.signal, number, signal.signal(number, interrupt))
            for event in cleanup.enter_context(contextlib.closing(match.raw_events())):
                if isinstance(event, bytes) and not self._has_started:
                    self._begin(decode(event), cleanup)
                if isinstance(event, bytes) and not self._is_filtered:
                    self._save(event)
                self._show(event)
                if isinstance(event, Prompt):
                    self._typed.answer(match, event)
            for line in whole_stream() if self._is_filtered and self._output else ():
                self._save(line)
        if passed := FILE_LIMITS.passed_by(self._size, self._longest, self._count):
            note(f"{self._output} is whole, but past {passed}, so botbattle cannot open it.")
        if self._screen_error and not isinstance(self._screen_error, BrokenPipeError):
            raise self._screen_error
        assert match.result
        return match.result

    def _begin(self, start: Message, cleanup: contextlib.ExitStack) -> None:
        self._has_started = True
        self._is_filtered = isinstance(start, MatchStart) and start.seed is msgspec.UNSET
        self._is_openspiel = isinstance(start, MatchStart) and is_openspiel(start.game.id)
        self._restricted_seats = [] if self._is_filtered else restricted_seats(start)
        if self._output:
            # Opened only now, so that a refused option does not wipe an earlier replay.
            self._replay = cleanup.enter_context(open_for_writing(self._output))

    def _save(self, line: bytes) -> None:
        if self._replay:
            self._size += self._replay.write(line + b"\n")
            self._longest, self._count = max(self._longest, len(line) + 1), self._count + 1
        if self._keep:
            self.kept.append(decode(line))

    def _show(self, event: bytes | Prompt) -> None:
        """A match that is being saved goes on when nobody reads it any more, as after `| head`."""
        try:
            if isinstance(event, Prompt):
                self._ask(event)
            else:
                self._tell(event)
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if not (self._output or self._keep):
                raise
            self._screen_error = error

    def _tell(self, line: bytes) -> None:
        if self._restricted_seats:
            line = encode(seen_from(self._restricted_seats, decode(line)))
        if self._commentary:
            self._commentary.tell(decode(line))
        else:
            sys.stdout.buffer.write(harmless_json(line) + b"\n")
            sys.stdout.buffer.flush()

    def _ask(self, prompt: Prompt) -> None:
        if self._commentary:
            # With no list of moves, a person needs the one in the bot's line.
            is_drawn = self._is_openspiel and prompt.legal
            board = indented(picture_in(prompt.board) if is_drawn else prompt.board, " " * 6)
            say(f"\n      Player {prompt.player}, your board is:\n{board}")
            if prompt.legal:
                say(indented(_listed(prompt.legal), " " * 6))
            typer.secho("      Your move: ", bold=True, nl=not sys.stdin.isatty())


def _listed(moves: list[str]) -> str:
    """In lines that never break a move, which may itself have spaces and commas."""
    lines = ["Legal moves:"]
    for move in moves:
        if len(lines[-1]) + len(move) > _LINE_WIDTH:
            lines.append("")
        lines[-1] += f"  {move}"
    return "\n".join(lines)
