"""A batch on a Dask cluster, which only carries matches to each machine's own service."""

import concurrent.futures
import contextlib
import gc
import itertools
import logging
import queue
import time
import uuid
from collections.abc import Generator, Iterator, Mapping
from typing import Any, NamedTuple

import distributed
import msgspec

from botbattle import filetree
from botbattle.bots.source import BotSource
from botbattle.errors import HostError, UserError
from botbattle.execution.batches import cluster_worker
from botbattle.execution.batches.base import BatchSettings, OnNotice
from botbattle.execution.batches.cluster_worker import BotReference, MissingFilesError, Reply, Task
from botbattle.execution.batches.records import FinishedMatch, PlannedMatch, Recorder
from botbattle.execution.errors import UnreachableError
from botbattle.execution.job import Job
from botbattle.gamekit.result import aborted
from botbattle.sandbox.mode import SandboxMode
from botbattle.sandbox.probe import sandbox_problem

_CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 2
_FETCH_SECONDS = 5
_TASK_SECONDS = 1
"""Long enough to hide what a task costs Dask, and short enough to lose little with a worker."""
_MAX_TASK_SIZE = 64
_MAX_DELIVERIES = 20
_LOST = "The worker that ran the match was lost each time it was tried. That is nobody's loss."


@contextlib.contextmanager
def cluster_batch(
    job: Job,
    settings: BatchSettings,
    on_notice: OnNotice,
    address: str,
    sandbox: SandboxMode,
    jobs: int | None,
) -> Iterator["ClusterBatch"]:
    # Sending bots elsewhere must never take away a sandbox that they would have had here.
    if sandbox == SandboxMode.AUTO and sandbox_problem() is None:
        sandbox = SandboxMode.ON
    client = _client_of(address)
    # Dask logs a lost scheduler as a page of tracebacks. Our own error says it in a line.
    log = logging.getLogger("distributed.client")
    level = log.level
    log.setLevel(logging.CRITICAL)
    try:
        yield ClusterBatch(client, job, settings, on_notice, sandbox, jobs)
    finally:
        with contextlib.suppress(OSError):
            client.close(timeout=_CONNECT_SECONDS)
        log.setLevel(level)


def _client_of(address: str) -> Any:
    dask: Any = distributed  # Its client has no type annotations.
    problem = "the address is empty"  # Given none, Dask would start a cluster of its own.
    if address:
        try:
            return dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError, AssertionError) as error:
            problem = str(error)
        # A half-made client that lives until Python exits hangs there, and prints a traceback.
        gc.collect()
    raise UnreachableError(
        f"Cannot reach a Dask scheduler at {address!r} ({problem}). Start one with "
        "`dask scheduler`, and give its address, as in tcp://10.0.0.5:8786."
    )


class _Attempt(NamedTuple):
    task: Task
    deliveries: int = 0
    was_lost: bool = False
    fetch_seconds: float = _FETCH_SECONDS


class ClusterBatch:
    def __init__(
        self,
        client: Any,
        job: Job,
        settings: BatchSettings,
        on_notice: OnNotice,
        sandbox: SandboxMode,
        jobs: int | None,
    ) -> None:
        self._client, self._job, self._settings = client, job, settings
        self._on_notice, self._sandbox, self._jobs = on_notice, sandbox, jobs
        self._noticed: set[str] = set()
        self._bots: dict[str, BotReference] = {}
        self._files: dict[str, filetree.Files] = {}
        self._task_size = 1
        self._threads, self._counted_at = 0, -float("inf")

    def build(self, bots: Mapping[str, BotSource]) -> dict[str, str]:
        settings = self._settings
        game_files = filetree.read_folder(settings.game.path)
        version = filetree.content_hash(game_files)
        if version != settings.game.version:
            raise UserError(f"{settings.game.path} changed just now. Run the command again.")
        self._files[version] = game_files
        for name, source in bots.items():
            version = source.files_version
            self._bots[name] = BotReference(
                name, version, source.language, source.entry, source.parameters
            )
            self._files[version] = source.files
        errors: dict[str, str] = {}
        with contextlib.closing(self._send(self._task([name], []) for name in bots)) as replies:
            for task, reply in replies:
                if reply is None:
                    raise HostError(
                        f"Each worker that tried to build {task.bots[0].name} was lost."
                    )
                errors |= reply.build_errors
        return errors

    def play(self, matches: Iterator[PlannedMatch]) -> Generator[FinishedMatch, None, None]:
        with contextlib.closing(self._send(self._tasks(matches))) as replies:
            for task, reply in replies:
                if reply is None:
                    yield Recorder(task.matches[0], 0).finish(aborted(_LOST, 0))
                    continue
                if reply.build_errors:
                    raise HostError(
                        f"The worker at {reply.worker} cannot build a bot that another did. "
                        + "\n".join(reply.build_errors.values())
                    )
                fitting = int(_TASK_SECONDS * len(reply.played) / max(reply.seconds, 1e-6))
                self._task_size = max(1, min(fitting, 2 * self._task_size, _MAX_TASK_SIZE))
                yield from reply.played

    def _tasks(self, matches: Iterator[PlannedMatch]) -> Iterator[Task]:
        while some := list(itertools.islice(matches, self._task_size)):
            yield self._task(sorted({name for each in some for name in each.players}), some)

    def _task(self, names: list[str], matches: list[PlannedMatch]) -> Task:
        bots = [self._bots[name] for name in names]
        return Task(cluster_worker.release(), self._sandbox, self._settings, bots, matches)

    def _send(self, tasks: Iterator[Task]) -> Generator[tuple[Task, Reply | None], None, None]:
        """Each task with its reply, or with None if the workers that took it kept being lost."""
        ended: queue.SimpleQueue[Any] = queue.SimpleQueue()
        pending: dict[Any, _Attempt] = {}

        def submit(attempt: _Attempt) -> None:
            message, key = msgspec.msgpack.encode(attempt.task), f"botbattle-{uuid.uuid4().hex}"
            future = self._client.submit(cluster_worker.run_task, message, key=key)
            pending[future] = attempt
            future.add_done_callback(ended.put)

        try:
            while True:
                self._job.check()
                with self._scheduler_needed():
                    for task in itertools.islice(tasks, max(0, self._room() - len(pending))):
                        submit(_Attempt(task))
                    if not pending:
                        return
                    try:
                        future = ended.get(timeout=_RECOUNT_SECONDS)
                    except queue.Empty:
                        continue
                    attempt = pending.pop(future)
                    task, deliveries, was_lost, fetch_seconds = attempt
                    try:
                        reply = self._reply(future, fetch_seconds)
                    except TimeoutError:
                        # It went with its worker, and Dask would wait for another in silence.
                        submit(attempt._replace(fetch_seconds=2 * fetch_seconds))
                        continue
                    except MissingFilesError as missing:
                        self._deliver(*missing.args, is_last_try=deliveries >= _MAX_DELIVERIES)
                        submit(attempt._replace(deliveries=deliveries + 1))
                        continue
                    if reply is None and not was_lost:
                        # Dask has given up. One game may be to blame, so each is tried on its own.
                        singles = [self._task([*one.players], [one]) for one in task.matches]
                        for single in singles or [task]:
                            submit(_Attempt(single, was_lost=True))
                        continue
                yield task, reply
        finally:
            for future in pending:
                future.release()

    def _reply(self, future: Any, seconds: float) -> Reply | None:
        try:
            reply: Reply = future.result(seconds)
        except distributed.KilledWorker:
            return None
        except ModuleNotFoundError as error:
            raise HostError(f"Install botbattle[cluster] on every machine: {error}.") from None
        finally:
            future.release()
        if reply.sandbox_problem:
            self._notice(
                f"Warning: the worker at {reply.worker} has no sandbox, so run only bots that "
                f"you trust. {reply.sandbox_problem}"
            )
        return reply

    def _deliver(self, worker: str, *, is_last_try: bool) -> None:
        """Send a worker whichever of the game and the bots it does not have yet."""
        run = self._client.run
        try:
            for version in run(cluster_worker.lacking, [*self._files], workers=[worker])[worker]:
                run(cluster_worker.receive, self._files[version], workers=[worker])
        except (OSError, KeyError) as error:
            # Most likely the worker has just gone, and the next try will reach another.
            problem = str(error)
        else:
            problem = "They do not stay in its cache."
        if is_last_try:
            raise HostError(f"Cannot send the game and the bots to {worker}. {problem}")

    def _room(self) -> int:
        """How many tasks may be out. Workers come and go, so they are counted again and again."""
        if time.monotonic() - self._counted_at >= _RECOUNT_SECONDS:
            self._threads = sum(self._client.nthreads().values())
            self._counted_at = time.monotonic()
            if not self._threads:
                self._notice("The cluster has no workers. Waiting for one: dask worker ADDRESS")
        return self._jobs or max(1, 2 * self._threads)

    def _notice(self, text: str) -> None:
        if text not in self._noticed:
            self._noticed.add(text)
            self._on_notice(text)

    @contextlib.contextmanager
    def _scheduler_needed(self) -> Iterator[None]:
        try:
            yield
        except (HostError, UserError):
            raise
        except Exception as error:
            # Dask has many ways to say this, some of them a bare Exception.
            is_cut_off = isinstance(error, OSError | concurrent.futures.CancelledError)
            if not is_cut_off and self._client.status == "running":
                raise
            raise HostError(
                "The Dask scheduler was lost. With --out, the same command carries on."
            ) from error
