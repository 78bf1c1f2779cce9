"""Starting the web processes, and starting again any that dies."""

import contextlib
import logging
import pickle
import socket
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import Self

import msgspec

from botbattle.errors import HostError
from botbattle.web.administration.faults import Fault
from botbattle.web.server.web_processes.messages import Brief, News, Ready

_RESTART_SECONDS = 1
_STOP_SECONDS = 3
_MAX_NEWS_BYTES = 65_536


class WebProcesses:
    def __init__(
        self,
        count: int,
        brief: Callable[[int], Brief],
        wake: Callable[[], None],
        note: Callable[[Fault], None],
    ) -> None:
        """`brief` is given the descriptor on which a process sends its news."""
        self._ours, self._theirs = socket.socketpair(type=socket.SOCK_DGRAM)
        self._brief, self._wake, self._note = brief(self._theirs.fileno()), wake, note
        self._lock, self._closed = threading.Condition(), threading.Event()
        self._ready: set[int] = set()
        self._has_lost_one = False
        self._processes = [self._start() for _ in range(count)]

    def __enter__(self) -> Self:
        """Once they all answer."""
        threading.Thread(target=self._keep_listening, daemon=True).start()
        for place in range(len(self._processes)):
            threading.Thread(target=self._keep_running, args=[place], daemon=True).start()
        with contextlib.ExitStack() as on_failure, self._lock:
            on_failure.push(self)
            self._lock.wait_for(
                lambda: self._has_lost_one or len(self._ready) == len(self._processes)
            )
            if self._has_lost_one:
                raise HostError("A web process could not start. Its error is above.")
            on_failure.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._closed.set()
        for process in self._processes:
            _close_input(process)
        for process in self._processes:
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(_STOP_SECONDS)
            process.kill()

    def pids(self) -> list[int]:
        return sorted(self._ready)

    def _start(self) -> "subprocess.Popen[bytes]":
        # In a session of its own, so that Ctrl-C reaches only us, and streams can end in order.
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", __package__],
            stdin=subprocess.PIPE,
            pass_fds=[self._brief.listener, self._brief.news],
            start_new_session=True,
            bufsize=0,
        )
        assert process.stdin
        with contextlib.suppress(BrokenPipeError):
            process.stdin.write(pickle.dumps(self._brief))
        return process

    def _keep_running(self, place: int) -> None:
        while True:
            process = self._processes[place]
            status = process.wait()
            _close_input(process)
            with self._lock:
                self._ready.discard(process.pid)
                self._has_lost_one = True
                self._lock.notify()
            if self._closed.wait(_RESTART_SECONDS):
                return
            logging.getLogger(__name__).error(
                "A web process ended with %s. Starting another.", status
            )
            with self._lock, contextlib.suppress(OSError):  # It is then tried again.
                if not self._closed.is_set():
                    self._processes[place] = self._start()

    def _keep_listening(self) -> None:
        while True:
            news: News = msgspec.json.decode(self._ours.recv(_MAX_NEWS_BYTES), type=News)
            if isinstance(news, Ready):
                with self._lock:
                    self._ready.add(news.pid)
                    self._lock.notify()
            elif isinstance(news, Fault):
                self._note(news)
            else:
                self._wake()


def _close_input(process: "subprocess.Popen[bytes]") -> None:
    assert process.stdin
    process.stdin.close()
