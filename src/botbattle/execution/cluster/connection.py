"""A service's one Dask client, which is made again whenever the scheduler has been lost."""

import concurrent.futures
import contextlib
import gc
import logging
import pickle
import threading
import uuid
import warnings
from collections.abc import Collection, Iterator
from typing import Any

import distributed

from botbattle.errors import HostError
from botbattle.execution.cluster import worker
from botbattle.execution.cluster.messages import Reply, Task, release
from botbattle.execution.cluster.state import ClusterState
from botbattle.execution.errors import UnreachableError
from botbattle.execution.queue import Priority

DaskFuture = Any
"""Dask's client has no type annotations."""

_ANSWER_SECONDS = 10
_LOOK_SECONDS = 1
_CLOSE_SECONDS = 2


class SchedulerLostError(HostError):
    def __init__(self) -> None:
        super().__init__(
            "The Dask scheduler was lost. The games that were kept stand, and the run can carry on."
        )


class Connection:
    """Safe to share between threads. One of its own connects, and counts the workers."""

    def __init__(self, address: str) -> None:
        self._address = address
        self._lock = threading.Lock()
        self._client: Any = None
        self._problem: str | None = "it has not answered yet"
        self._workers: dict[str, int] = {}
        self._out: set[DaskFuture] = set()
        self._has_tried, self._closed = threading.Event(), threading.Event()
        self._is_connecting = True
        # A bot's files go with a task, and only to a worker that lacks them.
        warnings.filterwarnings("ignore", "Sending large graph")
        self._thread = threading.Thread(target=self._keep_connected, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._has_tried.set()
        self._thread.join(0 if self._is_connecting else _CLOSE_SECONDS + 1)

    def state(self) -> ClusterState:
        """As it was a moment ago, so this never waits."""
        with self._lock:
            return ClusterState(self._address, self._problem, self._workers, self._busy())

    def require_scheduler(self) -> None:
        self._has_tried.wait()
        if problem := self._problem:
            raise UnreachableError(
                f"Cannot reach a Dask scheduler at {self._address!r} ({problem}). Start one with "
                "`dask scheduler`, and give its address, as in tcp://10.0.0.5:8786."
            )

    def count_workers(self) -> dict[str, int]:
        """Ask the scheduler now."""
        with self._using(client := self._client):
            workers = _workers_of(client)
        with self._lock:
            if client is self._client:
                self._workers = workers
        return workers

    def submit(
        self, task: Task, priority: Priority, workers: Collection[str], *, or_any: bool
    ) -> DaskFuture | None:
        """To one of these `workers`, if any are named. None if it must wait for an idle one."""
        message = pickle.dumps(task)
        with self._using(client := self._client), self._lock:
            # As on one machine, beside other work it leaves the last thread for whoever comes.
            busy = self._busy() if priority == Priority.WHEN_IDLE else 0
            if busy and busy + 1 >= sum(self._workers.values()):
                return None
            future = client.submit(
                worker.run_task,
                release(),
                message,
                key=f"botbattle-{uuid.uuid4().hex}",
                priority=-int(priority),
                workers=list(workers) or None,
                allow_other_workers=bool(workers) and or_any,
            )
            self._out.add(future)
        return future

    def is_current(self, future: DaskFuture) -> bool:
        """False if the scheduler that it went to has been lost."""
        return future.client is self._client

    def fetch(self, future: DaskFuture, seconds: float) -> Reply | None:
        """None if the workers that took it kept being lost. Raises TimeoutError."""
        with self._using(future.client):
            try:
                reply: Reply = future.result(seconds)
                return reply
            except distributed.KilledWorker:
                return None
            except ModuleNotFoundError as error:
                raise HostError(f"Install botbattle[cluster] on every machine: {error}.") from None
            except TimeoutError:
                pass
        raise TimeoutError

    def release(self, future: DaskFuture) -> None:
        with self._lock:
            self._out.discard(future)
        future.release()

    def _busy(self) -> int:
        return sum(self.is_current(future) for future in self._out)

    @contextlib.contextmanager
    def _using(self, client: Any) -> Iterator[None]:
        if client is None or client is not self._client:
            raise SchedulerLostError
        try:
            yield
        except HostError:
            raise
        except Exception as error:
            # Dask has many ways to say this, some of them a bare Exception.
            is_cut_off = isinstance(error, OSError | concurrent.futures.CancelledError)
            if not is_cut_off and client.status == "running":
                raise
            with self._lock:
                if client is self._client:
                    self._client, self._workers, self._problem = None, {}, "it was lost"
            raise SchedulerLostError from error

    def _keep_connected(self) -> None:
        with _silenced(logging.getLogger("distributed.client")):
            while not self._closed.is_set():
                self._is_connecting = True
                client = self._connect()
                self._is_connecting = False
                self._has_tried.set()
                if client:
                    self._watch(client)
                else:
                    # A half-made client that lives until Python exits hangs there.
                    gc.collect()
                    self._closed.wait(_LOOK_SECONDS)

    def _watch(self, client: Any) -> None:
        try:
            while not self._closed.wait(_LOOK_SECONDS):
                self.count_workers()
        except Exception:
            logging.getLogger(__name__).info("The scheduler at %s was lost.", self._address)
        _close(client)

    def _connect(self) -> Any:
        dask: Any = distributed
        client = None
        try:
            if not self._address:  # Given none, Dask would start a cluster of its own.
                raise ValueError("the address is empty")
            client = dask.Client(self._address, timeout=_ANSWER_SECONDS, set_as_default=False)
            workers = _workers_of(client)
        except Exception as error:
            self._problem = str(error) or type(error).__name__
            if client:
                _close(client)
            return None
        with self._lock:
            self._client, self._workers, self._problem = client, workers, None
        return client


@contextlib.contextmanager
def _silenced(log: logging.Logger) -> Iterator[None]:
    """Dask logs a lost scheduler as a page of tracebacks. Our own error says it in a line."""
    log.addFilter(is_critical := lambda record: record.levelno >= logging.CRITICAL)
    try:
        yield
    finally:
        log.removeFilter(is_critical)


def _workers_of(client: Any) -> dict[str, int]:
    """With a time limit, since a link that is cut says nothing."""
    if client.status != "running":
        raise ConnectionError
    workers: dict[str, int] = client.sync(client.scheduler.ncores, callback_timeout=_ANSWER_SECONDS)
    return workers


def _close(client: Any) -> None:
    with contextlib.suppress(Exception):
        client.close(timeout=_CLOSE_SECONDS)
