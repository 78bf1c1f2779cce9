"""One match in the Arena: a thread that plays it, and what its watchers need."""

import contextlib
import logging
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import NamedTuple

import msgspec

from botbattle.filetree import MIB
from botbattle.match.channel import Prompt
from botbattle.match.messages import restricted_seat
from botbattle.match.supervisor import Match
from botbattle.web.arena.spool import Spool
from botbattle.web.refusals import ConflictError

MAX_STREAM_BYTES = 64 * MIB


class Question(NamedTuple):
    prompt: Prompt
    deadline: float


class LiveMatch:
    def __init__(self, owner: str, match: Match) -> None:
        self.id = secrets.token_urlsafe(12)
        self.owner = owner
        self.spec = match.spec
        self.spool = Spool()
        self.begun: Future[None] = Future()
        """Done at the first message. It fails if the game refuses its options or seats."""
        self.finished = False
        self.restricted_seat: int | None = None
        self.question: Question | None = None
        self.watched_at = time.monotonic()
        self._match = match
        self._lock = threading.Lock()
        self._watchers: set[Callable[[], None]] = set()
        self._thread = threading.Thread(target=self._play, daemon=True)
        self._thread.start()

    def move(self, prompt_number: int, move: str) -> None:
        with self._lock:
            if self.question is None or self.question.prompt.number != prompt_number:
                raise ConflictError("The match is no longer waiting for that move.")
            self._match.send_move(self.question.prompt, move)
            self.question = None
        self._wake_watchers()

    def stop(self, reason: str) -> None:
        self._match.stop(reason)

    def join(self, seconds: float) -> None:
        self._thread.join(seconds)

    def mark_watched(self) -> None:
        self.watched_at = time.monotonic()

    @contextlib.contextmanager
    def watching(self, wake: Callable[[], None]) -> Iterator[None]:
        """`wake` is called, from any thread, after each change."""
        with self._lock:
            self._watchers.add(wake)
        try:
            yield
        finally:
            with self._lock:
                self._watchers.remove(wake)
            self.mark_watched()

    def _play(self) -> None:
        try:
            with contextlib.closing(self._match.events()) as events:
                for event in events:
                    self._record(event)
                    self._wake_watchers()
        except Exception as error:
            if self.begun.done():
                logging.getLogger(__name__).exception("A match could not be recorded.")
            else:
                self.begun.set_exception(error)
        finally:
            self.question, self.finished = None, True
            self._wake_watchers()

    def _record(self, event: bytes | Prompt) -> None:
        with self._lock:
            if isinstance(event, Prompt):
                self.question = Question(event, time.monotonic() + event.limit_ms / 1000)
                return
            self.question = None
        self.spool.append(event)
        if not self.begun.done():
            self.restricted_seat = restricted_seat(msgspec.json.decode(event))
            self.mark_watched()  # Nobody could watch while the game was loading.
            self.begun.set_result(None)
        if self.spool.size > MAX_STREAM_BYTES:
            self.stop(f"The match's record passed the limit of {MAX_STREAM_BYTES // MIB} MiB.")

    def _wake_watchers(self) -> None:
        with self._lock:
            for wake in self._watchers:
                wake()
