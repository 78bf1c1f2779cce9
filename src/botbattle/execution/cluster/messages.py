"""What a worker is asked, and what it may answer."""

import functools
from importlib import metadata
from typing import Any

import msgspec

from botbattle.execution.batches.base import BatchSettings, BotWork
from botbattle.execution.batches.records import FinishedMatch, PlannedMatch
from botbattle.filetree import Files
from botbattle.sandbox.mode import SandboxMode


@functools.cache
def release() -> str:
    return metadata.version("botbattle")


class BotReference(msgspec.Struct, frozen=True):
    """A bot's source, with a content hash in place of its files."""

    name: str
    version: str
    language: str
    entry: str
    parameters: dict[str, str]


class Task(msgspec.Struct, frozen=True):
    """With no matches and no work, the bots are only built."""

    sandbox: SandboxMode
    settings: BatchSettings
    must_load: bool
    """Whether the game loads where it came from. A worker that cannot load it is then at fault."""
    bots: list[BotReference]
    matches: list[PlannedMatch] = []
    work: BotWork[Any] | None = None
    files: dict[str, Files] = {}
    """By version, those that the worker may not have yet."""
    common_modules: tuple[str, ...] = ()
    """What every Python bot may import where it came from."""

    @property
    def needs(self) -> set[str]:
        """What a worker may be unable to build: the bots' languages and versions."""
        return {need for bot in self.bots for need in (bot.language, bot.version)}


class Done(msgspec.Struct, frozen=True):
    played: list[FinishedMatch] = []
    seconds: float = 0
    """Spent on the games."""
    value: Any = None
    """Of the work."""
    build_error: str | None = None


class Raised(msgspec.Struct, frozen=True):
    """What any machine would have raised. Dask would write it to the worker's log."""

    error: Exception


class Lacking(msgspec.Struct, frozen=True):
    versions: list[str]


class Refusal(msgspec.Struct, frozen=True):
    """The worker is at fault, and another may do better."""

    reason: str
    needs: set[str] = set()
    """It can do no task that has all of these among its own."""
    lacks_toolchain: bool = False


class Reply(msgspec.Struct, frozen=True):
    worker: str
    answer: Done | Raised | Lacking | Refusal
    sandbox_problem: str | None = None
