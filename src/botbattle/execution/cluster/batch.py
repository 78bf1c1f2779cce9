"""A batch on a cluster: its builds and matches, as tasks of about a second each."""

import contextlib
import functools
from collections.abc import Generator, Iterator, Mapping, Sequence
from typing import TypeVar, cast

from msgspec.structs import replace

from botbattle import filetree
from botbattle.bots.packages import common_modules
from botbattle.bots.source import AnyBot, BotSource
from botbattle.errors import HostError, UserError
from botbattle.execution.batches.base import BatchSettings, BotWork, MissingOnWorkers
from botbattle.execution.batches.records import FinishedMatch, PlannedMatch, Recorder
from botbattle.execution.cluster.messages import BotReference, Refusal, Task
from botbattle.execution.cluster.sender import Sender
from botbattle.filetree import MIB
from botbattle.gamekit.folder import GameFolder
from botbattle.gamekit.result import aborted
from botbattle.sandbox.mode import SandboxMode
from botbattle.sandbox.probe import sandbox_problem

T = TypeVar("T")

_TASK_SECONDS = 1
"""Long enough to hide what a task costs Dask, and short enough to lose little with a worker."""
_MAX_TASK_SIZE = 64
_MAX_TASK_BYTES = 64 * MIB
"""A task takes no further match once its bots are this large, since they may have to go with it."""
_SMALL_BOT_BYTES = 64 * 1024
_LOST = "The worker that ran the match was lost each time it was tried. That is nobody's loss."


class ClusterBatch:
    def __init__(
        self, sender: Sender, settings: BatchSettings, sandbox: SandboxMode, *, game_loads: bool
    ) -> None:
        # Sending bots elsewhere must never take away a sandbox that they would have had here.
        if sandbox == SandboxMode.AUTO and sandbox_problem() is None:
            sandbox = SandboxMode.ON
        self._sender, self._game = sender, settings.game
        self._empty_task = Task(sandbox, settings, game_loads, [], common_modules=common_modules())
        self._bots: dict[str, BotReference] = {}
        self._sources: dict[str, AnyBot] = {}
        self._game_files: filetree.Files = {}
        self._sizes: dict[str, int] = {}
        self._task_size = 1

    def add(self, bots: Mapping[str, AnyBot]) -> None:
        """Bots that are known to build."""
        self._game_files = _files_of(self._game)
        for name, source in bots.items():
            version = source.files_version
            self._bots[name] = BotReference(
                name, version, source.language, source.entry, source.parameters
            )
            self._sources[version] = source
            self._sizes[name] = sum(map(len, source.read().files.values()))

    def build(self, bots: Mapping[str, AnyBot]) -> dict[str, str]:
        self.add(bots)
        errors: dict[str, str] = {}
        tasks = (self._task([name]) for name in bots)
        with contextlib.closing(self._sender.send(tasks, self._files)) as outcomes:
            for task, outcome in outcomes:
                name = task.bots[0].name
                if outcome is None:
                    raise HostError(f"Each worker that tried to build {name} was lost.")
                if isinstance(outcome, Refusal):
                    if not outcome.lacks_toolchain:
                        raise HostError(outcome.reason)
                    errors[name] = MissingOnWorkers(outcome.reason)
                elif outcome.build_error is not None:
                    errors[name] = outcome.build_error
        return errors

    def play(self, planned: Iterator[PlannedMatch]) -> Generator[FinishedMatch, None, None]:
        with contextlib.closing(self._sender.send(self._tasks(planned), self._files)) as outcomes:
            for task, outcome in outcomes:
                if outcome is None:
                    yield Recorder(task.matches[0], 0).finish(aborted(_LOST, 0))
                    continue
                if isinstance(outcome, Refusal):
                    raise HostError(outcome.reason)
                fitting = int(_TASK_SECONDS * len(outcome.played) / max(outcome.seconds, 1e-6))
                self._task_size = max(1, min(fitting, 2 * self._task_size, _MAX_TASK_SIZE))
                yield from outcome.played

    def run(self, work: BotWork[T], bots: Sequence[BotSource]) -> T:
        self.add(named := {f"bot-{number}": bot for number, bot in enumerate(bots)})
        task = replace(self._task(list(named)), work=work)
        [(_, outcome)] = self._sender.send(iter([task]), self._files)
        if outcome is None or isinstance(outcome, Refusal):
            raise HostError(outcome.reason if outcome else "Each worker that tried it was lost.")
        return cast(T, outcome.value)

    def _files(self, version: str) -> filetree.Files:
        bot = self._sources.get(version)
        return bot.read().files if bot else self._game_files

    def _tasks(self, planned: Iterator[PlannedMatch]) -> Iterator[Task]:
        matches, names = list[PlannedMatch](), set[str]()
        for match in planned:
            matches.append(match)
            names.update(match.players)
            size = sum(self._sizes[name] for name in names)
            if len(matches) >= self._task_size or size > _MAX_TASK_BYTES:
                yield replace(self._task(sorted(names)), matches=matches)
                matches, names = [], set()
        if matches:
            yield replace(self._task(sorted(names)), matches=matches)

    def _task(self, names: list[str]) -> Task:
        bots = [self._bots[name] for name in names]
        # With one task out at a time, a worker's request for files would be a wait of its own.
        unasked = [
            bot.version
            for bot in bots
            if self._sender.at_once == 1 and self._sizes[bot.name] <= _SMALL_BOT_BYTES
        ]
        files = {version: self._files(version) for version in unasked}
        return replace(self._empty_task, bots=bots, files=files)


@functools.lru_cache(maxsize=4)
def _files_of(game: GameFolder) -> filetree.Files:
    files = filetree.read_folder(game.path)
    if filetree.content_hash(files) != game.version:
        raise UserError(f"{game.path} changed just now. Run the command again.")
    return files
