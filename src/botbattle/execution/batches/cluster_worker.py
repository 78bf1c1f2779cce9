"""Dask tasks, and a worker's cache of the files that it is sent, since it shares no disk."""

import functools
import threading
import time
from importlib import metadata
from pathlib import Path

import msgspec
from distributed import get_worker

from botbattle import filetree
from botbattle.bots import packages
from botbattle.bots.source import BotSource
from botbattle.cache import cached_folder
from botbattle.errors import HostError, UserError
from botbattle.execution.batches.base import BatchSettings
from botbattle.execution.batches.records import FinishedMatch, PlannedMatch
from botbattle.execution.service import kept_execution
from botbattle.sandbox.mode import SandboxMode
from botbattle.sandbox.probe import sandbox_problem, use_sandbox

_CACHE_KIND = "received"
_START_LOCK = threading.Lock()


class MissingFilesError(Exception):
    """Its argument is the address of a worker that has yet to be sent the game or a bot."""


class BotReference(msgspec.Struct, frozen=True):
    """A bot's source, with a content hash in place of its files."""

    name: str
    version: str
    language: str
    entry: str
    parameters: dict[str, str]


class Task(msgspec.Struct, frozen=True):
    release: str
    sandbox: SandboxMode
    settings: BatchSettings
    bots: list[BotReference]
    matches: list[PlannedMatch]
    """With none, the bots are only built."""


class Reply(msgspec.Struct, frozen=True):
    played: list[FinishedMatch]
    build_errors: dict[str, str]
    seconds: float
    """Spent on the games."""
    worker: str
    sandbox_problem: str | None


@functools.cache
def release() -> str:
    return metadata.version("botbattle")


def lacking(versions: list[str]) -> list[str]:
    return [version for version in versions if _cached(version) is None]


def receive(files: filetree.Files) -> None:
    version = filetree.content_hash(files)
    cached_folder(_CACHE_KIND, version, lambda folder: filetree.write_files(folder, files))


def run_task(message: bytes) -> Reply:
    address = get_worker().address
    try:
        return _run_task(msgspec.msgpack.decode(message, type=Task), address)
    except OSError as error:
        raise HostError(f"The worker at {address} failed: {error}") from error


def _run_task(task: Task, address: str) -> Reply:
    if task.release != release():
        raise HostError(
            f"The worker at {address} has Bot!Battle! {release()}, and this machine has "
            f"{task.release}. Install the same on both."
        )
    problem = None if task.sandbox == SandboxMode.OFF else sandbox_problem()
    if problem and task.sandbox == SandboxMode.ON:
        raise HostError(f"The worker at {address} has no sandbox, so it runs no bots. {problem}")
    try:
        packages.require_installed(task.settings.limits.package_names)
    except UserError as error:
        raise HostError(f"The worker at {address} lacks a package. {error}") from None
    game = task.settings.game
    game = msgspec.structs.replace(game, directory=str(_require(game.version)))
    with _START_LOCK:
        execution = kept_execution(sandboxed=use_sandbox(task.sandbox))
    batch = execution.small_batch(
        execution.job(), msgspec.structs.replace(task.settings, game=game)
    )
    errors = batch.build({bot.name: _source_of(bot) for bot in task.bots})
    started = time.monotonic()
    played = [] if errors else list(batch.play(iter(task.matches)))
    return Reply(played, errors, time.monotonic() - started, address, problem)


def _source_of(bot: BotReference) -> BotSource:
    files = filetree.read_folder(_require(bot.version), filetree.HIGHEST_UPLOAD_MB)
    return BotSource(bot.name, files, bot.language, bot.entry, bot.parameters)


def _require(version: str) -> Path:
    if (folder := _cached(version)) is None:
        raise MissingFilesError(get_worker().address)
    return folder


def _cached(version: str) -> Path | None:
    def refuse(_: Path) -> None:
        raise MissingFilesError

    try:
        return cached_folder(_CACHE_KIND, version, refuse)
    except MissingFilesError:
        return None
