"""Visitors' bots: built on upload, then remembered for a while."""

import contextlib
import os
import secrets
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass

from botbattle.bots.build import Bot, build
from botbattle.filetree import Files
from botbattle.web.arena.errands import Errands
from botbattle.web.arena.uploads import source_of
from botbattle.web.refusals import BusyError, NotFoundError

KEPT_HOURS = 24
MAX_BOTS_PER_VISITOR = 10
MAX_BOTS = 10_000
MAX_UPLOADS_PER_VISITOR = 2
MAX_UPLOADS = 40
"""Being built, or waiting to be."""
_BUILDS_AT_ONCE = min(os.cpu_count() or 1, 4)


@dataclass(frozen=True)
class UploadedBot:
    id: str
    owner: str
    bot: Bot
    uploaded_at: float


class Shelf:
    def __init__(self, errands: Errands, *, sandboxed: bool) -> None:
        self._errands = errands
        self._sandboxed = sandboxed
        self._lock = threading.Lock()
        self._bots: list[UploadedBot] = []
        self._uploading: list[str] = []
        self._builders = threading.Semaphore(_BUILDS_AT_ONCE)

    def add(self, owner: str, files: Files) -> UploadedBot:
        """Raises BuildError, with the compiler's message, if the bot does not build."""
        with self._place_in_line(owner):
            bot = self._errands.run(lambda: self._build(files))
        uploaded = UploadedBot(secrets.token_urlsafe(12), owner, bot, time.time())
        with self._lock:
            self._bots.append(uploaded)
            own = [each for each in self._bots if each.owner == owner]
            if len(own) > MAX_BOTS_PER_VISITOR:
                self._bots.remove(own[0])
            del self._bots[:-MAX_BOTS]
        return uploaded

    def owned_by(self, owner: str) -> list[UploadedBot]:
        """Newest first."""
        cutoff = time.time() - KEPT_HOURS * 3600
        with self._lock:
            self._bots = [each for each in self._bots if each.uploaded_at > cutoff]
            return [each for each in reversed(self._bots) if each.owner == owner]

    def find(self, owner: str, bot_id: str) -> Bot:
        for uploaded in self.owned_by(owner):
            if uploaded.id == bot_id:
                return uploaded.bot
        raise NotFoundError(
            f"That bot is no longer here: your last {MAX_BOTS_PER_VISITOR} uploads are kept for "
            f"{KEPT_HOURS} hours, or until the server restarts. Upload it again."
        )

    def _build(self, files: Files) -> Bot:
        with self._builders:
            return build(source_of(files), sandboxed=self._sandboxed)

    @contextlib.contextmanager
    def _place_in_line(self, owner: str) -> Iterator[None]:
        with self._lock:
            if self._uploading.count(owner) >= MAX_UPLOADS_PER_VISITOR:
                raise BusyError("Your other uploads are still being built. Try again after them.")
            if len(self._uploading) >= MAX_UPLOADS:
                raise BusyError("The server is busy building bots. Please try again in a minute.")
            self._uploading.append(owner)
        try:
            yield
        finally:
            with self._lock:
                self._uploading.remove(owner)
