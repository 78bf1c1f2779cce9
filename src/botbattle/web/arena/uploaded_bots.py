"""Visitors' bots: built on upload, then remembered for a while."""

import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from botbattle import filetree
from botbattle.bots.bot import Bot
from botbattle.bots.source import BotSource
from botbattle.cache import UPLOADS, cached_folder, mark_in_use
from botbattle.execution.service import Execution
from botbattle.web.common.refusals import NotFoundError

KEPT_HOURS = 24
MAX_BOTS_PER_VISITOR = 10
MAX_BOTS = 10_000


@dataclass(frozen=True)
class UploadedBot:
    id: str
    owner: str
    bot: Bot
    zipped: Path
    """Its source, in case it is shared."""
    draft: bool
    """From the editor. Counted apart, so that running code often pushes out no upload."""
    uploaded_at: float

    def source(self) -> BotSource:
        bot, data = self.bot, self.zipped.read_bytes()
        files = filetree.read_zip(bot.name, data, filetree.HIGHEST_UPLOAD_MB, as_zipped=True)
        return BotSource(bot.name, files, bot.language, bot.entry)


class UploadedBots:
    def __init__(self, execution: Execution) -> None:
        self._execution = execution
        self._lock = threading.Lock()
        self._bots: list[UploadedBot] = []

    def add(self, owner: str, unpack: Callable[[], BotSource], *, draft: bool) -> UploadedBot:
        """Raises BuildError, with the compiler's message, if the bot does not build."""
        job = self._execution.visitors_job(owner)
        source, bot = job.unpack_and_build(unpack)
        uploaded = UploadedBot(
            secrets.token_urlsafe(12), owner, bot, _kept_source(owner, source), draft, time.time()
        )
        with self._lock:
            self._bots.append(uploaded)
            own = [each for each in self._bots if (each.owner, each.draft) == (owner, draft)]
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

    def find(self, owner: str, bot_id: str) -> UploadedBot:
        for uploaded in self.owned_by(owner):
            # A cache that is full lets the oldest builds go.
            if (
                uploaded.id == bot_id
                and uploaded.bot.mark_in_use()
                and mark_in_use(uploaded.zipped.parent)
            ):
                return uploaded
        raise NotFoundError(
            f"That bot is no longer here: your last {MAX_BOTS_PER_VISITOR} uploads are kept for "
            f"{KEPT_HOURS} hours, or until the server restarts. Upload it again."
        )


def _kept_source(owner: str, source: BotSource) -> Path:
    def fill(folder: Path) -> None:
        (folder / "source.zip").write_bytes(filetree.zipped(source.files))

    return cached_folder(UPLOADS, owner, fill, label=source.version) / "source.zip"
