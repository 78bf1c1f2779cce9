"""Serving an application over HTTP with Uvicorn."""

import contextlib
import logging
import socket
import sys
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor

import uvicorn

from botbattle.web.server.request_body import Application

_GRACE_SECONDS = 1
_SWITCH_SECONDS = 0.001
"""SQLite gives up the interpreter at every row, and may then wait this long for it."""
_KEEP_ALIVE_SECONDS = 150
"""Longer than a proxy's (Caddy's is 120), or it may send on a connection just as that is closed."""


@contextlib.contextmanager
def serving(application: Application, listener: socket.socket) -> Iterator[Future[None]]:
    """In a thread, where it leaves Ctrl-C to us. The future is done if it stops by itself."""
    config = uvicorn.Config(
        application,
        interface="asgi3",
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
    server = uvicorn.Server(config)
    sys.setswitchinterval(_SWITCH_SECONDS)
    with ThreadPoolExecutor(1) as thread:
        try:
            yield thread.submit(server.run, [listener])
        finally:
            # It would log a traceback for each stalled upload or download that it cuts off.
            logging.getLogger("uvicorn.error").setLevel(logging.CRITICAL)
            server.should_exit = True
