"""Running the site on Uvicorn until it is interrupted."""

import asyncio
import contextlib
import secrets
import socket
from collections.abc import Callable

import django
import uvicorn
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.db import connections

from botbattle import cache
from botbattle.web.address import address_of, listen
from botbattle.web.bodylimit import BodyLimit
from botbattle.web.config import ServerConfig
from botbattle.web.datafolder import open_data_folder
from botbattle.web.settings import django_settings

_GRACE_SECONDS = 3


def run(config: ServerConfig, announce: Callable[[str, list[str]], None]) -> None:
    """`announce` gets the address for this machine's browser, and those for other people."""
    with listen(config) as listener:
        address = address_of(listener, config)
        token = None if config.sandboxed else secrets.token_urlsafe(24)
        data = open_data_folder(config.data_folder)
        settings.configure(**django_settings(address, data, token))
        django.setup()
        data.migrate()
        cache.prune()
        from botbattle.web.arena.service import Arena  # Its models need Django set up.

        with contextlib.closing(Arena(config)) as arena:
            settings.BOTBATTLE_ARENA = arena
            arena.open()
            connections.close_all()
            own_url = address.local_url + (f"?token={token}" if token else "")
            _Server(lambda: announce(own_url, address.shared_urls), arena.close).run([listener])


class _Server(uvicorn.Server):
    def __init__(self, on_ready: Callable[[], None], on_shutdown: Callable[[], None]) -> None:
        super().__init__(
            uvicorn.Config(
                BodyLimit(get_asgi_application()),
                lifespan="off",
                ws="none",
                log_config=None,
                access_log=False,
                server_header=False,
                timeout_graceful_shutdown=_GRACE_SECONDS,
            )
        )
        self._on_shutdown = on_shutdown
        self._on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # First, so that each open stream gets its result and ends.
        await asyncio.to_thread(self._on_shutdown)
        # Uvicorn would wait for a stalled upload or download, then cancel it with a traceback.
        cut_off = asyncio.get_running_loop().call_later(1, self._drop_connections)
        await super().shutdown(sockets)
        cut_off.cancel()

    def _drop_connections(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()
