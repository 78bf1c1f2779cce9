"""The Batch protocol and its settings."""

from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Protocol, TypeVar

import msgspec

from botbattle.bots.source import AnyBot, BotSource
from botbattle.execution.batches.records import FinishedMatch, PlannedMatch
from botbattle.gamekit.folder import GameFolder
from botbattle.gamekit.options import OptionValue
from botbattle.match.spec import Limits
from botbattle.match.stream.messages import GameInfo

if TYPE_CHECKING:
    from botbattle.execution.job import Job  # Needs POSIX.

ATTEMPTS = 3
"""How often a match is tried before it stands as void, or as lost by a bot that was killed."""

JobType = TypeVar("JobType")
T = TypeVar("T")
OnNotice = Callable[[str], object]
"""Is given what a command would print as a warning."""


class BatchSettings(msgspec.Struct, frozen=True):
    """What all of a batch's matches have in common."""

    game: GameFolder
    options: dict[str, OptionValue]
    limits: Limits
    max_replay_bytes: int | None = None
    """A longer stream is played, but its replay is not kept. None keeps them all."""
    private: bool = False
    """Whether the bots' logs are kept only where they can be removed."""
    private_bots: frozenset[str] = frozenset()
    """Those that are private even if the others are not."""

    def is_private(self, name: str) -> bool:
        return self.private or name in self.private_bots


BotWork = Callable[["Job", BatchSettings, list[BotSource]], T]
"""Builds and plays by itself. It may be pickled and sent to a worker, so it needs no database."""


class MissingToolchain(str):
    """A build's error that is not the bot's fault: the machine lacks its language.

    Make it a plain `str` before it is stored, since msgspec refuses a subclass.
    """


class MissingOnWorkers(MissingToolchain):
    """No worker has its language now. One that does may still join."""


class Batch(Protocol):
    """Both methods raise CancelledError once the batch's job is cancelled."""

    def build(self, bots: Mapping[str, AnyBot]) -> dict[str, str]:
        """Add bots, by name. Returns the errors of those that do not build."""

    def play(self, planned: Iterator[PlannedMatch]) -> Generator[FinishedMatch, None, None]:
        """Matches as they end. It takes more only as it has room, and closing it drops the rest."""


class BatchRunner(Protocol[JobType]):
    """What a tournament needs of this machine's execution service, or of a server's Arena."""

    def seat_range(self, game: GameFolder) -> tuple[int, int]: ...

    def set_up(self, game: GameFolder, options: Mapping[str, OptionValue]) -> GameInfo: ...

    def job(self) -> JobType: ...

    def batch(
        self, job: JobType, settings: BatchSettings, on_notice: OnNotice
    ) -> AbstractContextManager[Batch]: ...
