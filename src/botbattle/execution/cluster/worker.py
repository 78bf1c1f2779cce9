"""The Dask task, and a worker's cache of the files that it is sent, since it shares no disk."""

import datetime
import functools
import pickle
import threading
import time
from pathlib import Path

import msgspec
from distributed import get_worker

from botbattle import cache, filetree
from botbattle.bots import packages
from botbattle.bots.languages import python
from botbattle.bots.source import BotSource
from botbattle.errors import GameError, HostError, MissingToolchainError, UserError
from botbattle.execution.batches.base import BatchSettings, MissingToolchain
from botbattle.execution.cluster.messages import (
    BotReference,
    Done,
    Lacking,
    Raised,
    Refusal,
    Reply,
    Task,
    release,
)
from botbattle.execution.disk import require_disk_space
from botbattle.execution.service import Execution, kept_execution
from botbattle.gamekit.folder import GameFolder
from botbattle.reasons import Reason
from botbattle.sandbox.mode import SandboxMode
from botbattle.sandbox.probe import sandbox_problem, use_sandbox

_START_LOCK = threading.Lock()


def run_task(senders_release: str, message: bytes) -> Reply:
    address = get_worker().address
    if senders_release != release():
        reason = f"has Bot!Battle! {release()}, not {senders_release}. Install the same everywhere."
        return Reply(address, Refusal(reason))
    task: Task = pickle.loads(message)  # As Dask does with all that it carries.
    problem = None if task.sandbox == SandboxMode.OFF else sandbox_problem()
    if problem and task.sandbox == SandboxMode.ON:
        return Reply(address, Refusal(f"has no sandbox, so it runs no bots. {problem}"))
    answer: Done | Raised | Lacking | Refusal
    try:
        answer = _answer(task)
    except MissingToolchainError as error:
        answer = _lacking_toolchain(str(error), {bot.language for bot in task.bots})
    except (OSError, HostError) as error:
        answer = Refusal(f"failed: {error}")
    except (UserError, GameError) as error:
        answer = Raised(error)
    return Reply(address, answer, problem)


def _answer(task: Task) -> Done | Lacking | Refusal:
    try:
        packages.require_installed(task.settings.limits.package_names)
        absent = sorted(set(task.common_modules).difference(packages.common_modules()))
    except UserError as error:
        return Refusal(f"lacks a package. {error}")
    if absent and python.LANGUAGE.id in task.needs:
        advice = f"Add {filetree.listing(absent)} to its BOTBATTLE_PYTHON_PACKAGES."
        return Refusal(f"lacks a package that all bots have here. {advice}", {python.LANGUAGE.id})
    _prune(datetime.date.today())
    for version, files in task.files.items():
        cache.cached_folder(cache.RECEIVED, version, functools.partial(_write, files))
    game = task.settings.game
    versions = {game.version, *(bot.version for bot in task.bots)}
    if lacking := [version for version in versions if not cache.mark_in_use(_folder(version))]:
        return Lacking(lacking)
    game = msgspec.structs.replace(game, directory=str(_folder(game.version)))
    with _START_LOCK:
        execution = kept_execution(sandboxed=use_sandbox(task.sandbox), is_worker=True)
    if task.must_load:
        try:
            _load(execution, game)
        except (GameError, UserError) as error:
            return Refusal(f"cannot load the game. {error}")
    settings = msgspec.structs.replace(task.settings, game=game)
    if task.work:
        return Done(value=task.work(execution.job(), settings, list(map(_source_of, task.bots))))
    return _build_and_play(execution, settings, task)


def _build_and_play(execution: Execution, settings: BatchSettings, task: Task) -> Done | Refusal:
    batch = execution.small_batch(execution.job(), settings)
    errors = batch.build({bot.name: _source_of(bot) for bot in task.bots})
    for bot in task.bots:
        if (error := errors.get(bot.name)) is None:
            continue
        if isinstance(error, MissingToolchain):
            return _lacking_toolchain(error, {bot.language})
        if not task.matches:
            return Done(build_error=error)
        said = "" if settings.is_private(bot.name) else f" {error}"  # A compiler quotes the source.
        return Refusal(f"cannot build a bot that another machine did.{said}", {bot.version})
    started = time.monotonic()
    played = list(batch.play(iter(task.matches)))
    if any(each.record.reason == Reason.ABORTED for each in played):
        require_disk_space()
    return Done(played, time.monotonic() - started)


def _lacking_toolchain(error: str, languages: set[str]) -> Refusal:
    return Refusal(f"lacks a language. {error}", languages, lacks_toolchain=True)


@functools.lru_cache(maxsize=64)
def _load(execution: Execution, game: GameFolder) -> None:
    execution.seat_range(game)


@functools.lru_cache(maxsize=1)
def _prune(_day: datetime.date) -> None:
    cache.prune()


def _write(files: filetree.Files, folder: Path) -> None:
    filetree.write_files(folder, files)


def _folder(version: str) -> Path:
    return cache.entry_path(cache.RECEIVED, version)


def _source_of(bot: BotReference) -> BotSource:
    files = filetree.read_folder(_folder(bot.version), filetree.HIGHEST_UPLOAD_MB)
    return BotSource(bot.name, files, bot.language, bot.entry, bot.parameters)
