"""The whole site in the tests' own process: real workers, bots and database, but no start-up.

Its visitors go through Django's test client. A browser can reach it too, after `listen()`.
"""

import contextlib
import logging
import socket
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings
from django.db import connections

from botbattle.execution.capacity import Capacity
from botbattle.match.spec import Limits
from botbattle.sandbox.probe import sandbox_problem
from botbattle.web.server import http
from botbattle.web.server.address import address_of
from botbattle.web.server.config import ServerConfig
from botbattle.web.server.data.database import sqlite_at
from botbattle.web.server.data.folder import RUNS, DataFolder
from botbattle.web.server.settings import served_settings, set_up_django
from tests.support.django_client import DjangoTransport
from tests.support.server import DATABASE, skip_migrating
from tests.support.visitors import Visitors

_LIMITS = Limits(timeout_ms=30_000)  # Generous, so that a busy machine times nobody out.
_SET_UP_TOKEN = "set-up-token"


class Site(Visitors):
    """Django has one database at a time, so starting a site suspends the one that was running."""

    _running = None

    def __init__(self, folder, *games, options=None, **capacity):
        """`capacity` replaces fields of the server's own, as in `builds=0`."""
        self.data = folder / "data"
        skip_migrating(self.data)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._config = ServerConfig(
            "127.0.0.1",
            0,
            None,
            self.data,
            [*map(str, games)],
            options or {},
            _LIMITS,
            sandbox_problem(),
        )
        self._capacity = Capacity.for_server()._replace(**capacity)
        self._address = address_of(self._listener, self._config)
        self.url = self.printed_url = self._address.local_url
        self.port = self._address.port
        self.set_up_url = f"{self.url}accounts/set-up/{_SET_UP_TOKEN}"
        self.clients, self.transport = [], DjangoTransport(self)
        self._faults = _Tracebacks()
        self.resume()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close_clients()
        self.suspend()
        self._listener.close()
        assert self._faults.texts == []

    def resume(self):
        if Site._running is self:
            return self
        if Site._running:
            Site._running.suspend()
        self._point_django_here()
        from botbattle.web.accounts.access import forget_policy  # These need Django set up.
        from botbattle.web.server.services import running_services

        forget_policy()
        self._threads, self._http = ThreadPoolExecutor(50), contextlib.ExitStack()
        self._is_listening, self._services = False, contextlib.ExitStack()
        starting = running_services(self._config, self.data, self._capacity)
        self.services = self.in_thread(self._services.enter_context, starting)
        logging.root.addHandler(self._faults)
        Site._running = self
        return self

    def listen(self):
        from botbattle.web.server.application import application

        if not self._is_listening:
            self._http.enter_context(http.serving(application(self.services), self._listener.dup()))
            self._is_listening = True
        return self

    def suspend(self):
        """As Ctrl-C does."""
        if Site._running is self:
            Site._running = None
            self._services.close()
            self._http.close()
            self._threads.shutdown()
            logging.root.removeHandler(self._faults)

    def in_thread(self, function, *arguments):
        """Where a test may use the models."""
        return self._threads.submit(function, *arguments).result()

    def _point_django_here(self):
        database = sqlite_at(self.data / DATABASE)
        database["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
        served = served_settings(self._address, None) | {"BOTBATTLE_SET_UP_TOKEN": _SET_UP_TOKEN}
        if not settings.configured:
            quick = ["django.contrib.auth.hashers.MD5PasswordHasher"]
            data = DataFolder(self.data, "a key for tests " * 4)
            set_up_django(data, {"default": database}, **served, PASSWORD_HASHERS=quick)
        connections.settings["default"]["NAME"] = database["NAME"]
        for name, value in (served | {"BOTBATTLE_RUNS": self.data / RUNS}).items():
            setattr(settings, name, value)


class _Tracebacks(logging.Handler):
    def __init__(self):
        super().__init__()
        self.texts = []

    def emit(self, record):
        if record.exc_info:
            self.texts.append(self.format(record))
