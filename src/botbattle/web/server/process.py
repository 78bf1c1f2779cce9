"""Running the site on Uvicorn until it is interrupted."""

import contextlib
import gc
import resource
import secrets
import socket
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from django.conf import settings
from django.db import connections
from django.urls import reverse

from botbattle import cache
from botbattle.execution.capacity import Capacity
from botbattle.execution.waiting import result_of
from botbattle.web.server.address import Address, address_of, listen
from botbattle.web.server.config import ServerConfig
from botbattle.web.server.data.database import bring_up_to_date, chosen_database, server_databases
from botbattle.web.server.data.folder import in_use, open_data_folder
from botbattle.web.server.http import serving
from botbattle.web.server.settings import served_settings, set_up_django
from botbattle.web.server.web_processes.messages import Brief
from botbattle.web.server.web_processes.supervising import WebProcesses

if TYPE_CHECKING:
    from botbattle.web.games.catalog import Catalog

_OPEN_FILES = 10_000


class Links(NamedTuple):
    own: str
    """For this machine's browser."""
    shared: list[str]
    """For other people."""
    set_up: str | None
    """It makes the first administrator, while there is none."""
    is_forwarded: bool
    """Other people use the address of the container's host."""


def run(
    config: ServerConfig,
    announce: Callable[[Links], None],
    prepare: "Callable[[Catalog], str]" = lambda _: "/",
) -> None:
    """`prepare` is called before any visitor is let in, and returns the page to open on."""
    _allow_many_connections()
    with listen(config) as listener:
        address = address_of(listener, config)
        token = None if config.sandboxed else secrets.token_urlsafe(24)
        data = open_data_folder(config.data_folder)
        with in_use(data.path, alone=False):
            databases = server_databases(chosen_database(data.path, config.database_url))
            set_up_django(data, databases, **served_settings(address, token))
            bring_up_to_date(data)
            cache.prune()
            # Their models need Django set up.
            from botbattle.web.server.application import application
            from botbattle.web.server.services import running_services

            capacity = Capacity.for_server()
            # The services end first, so that each open stream gets its result.
            with (
                contextlib.ExitStack() as listening,
                running_services(config, data.path, capacity) as services,
            ):
                links = _links(address, token, prepare(services.games))
                connections.close_all()
                own = listener if config.workers == 1 else listening.enter_context(_on_loopback())
                ended = listening.enter_context(serving(application(services), own))
                if config.workers > 1:
                    set_up, port = settings.BOTBATTLE_SET_UP_TOKEN, own.getsockname()[1]
                    brief = partial(
                        Brief, config, data, address, token, set_up, port, listener.fileno()
                    )
                    state = services.server_state
                    web = WebProcesses(
                        config.workers, brief, services.wake_worker, state.faults.note
                    )
                    state.web_processes = listening.enter_context(web).pids
                gc.freeze()  # Or each full collection would go through all of Django.
                announce(links)
                result_of(ended)


def _on_loopback() -> socket.socket:
    """For the web processes. It is the same site, with the same checks, as the public port."""
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _allow_many_connections() -> None:
    """The usual limit is 1,024 open files, and each browser opens several connections."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _links(address: Address, token: str | None, page: str) -> Links:
    from botbattle.web.accounts.models import User

    query = f"?token={token}" if token else ""
    settings.BOTBATTLE_SET_UP_TOKEN = secrets.token_urlsafe(24)
    set_up = reverse("set_up", args=[settings.BOTBATTLE_SET_UP_TOKEN])
    local = address.local_url.rstrip("/")
    # A server that others reach is often set up from another machine.
    reachable = address.shared_urls[0].rstrip("/") if address.shared_urls else local
    needs_setting_up = not User.objects.filter(is_administrator=True).exists()
    set_up_url = reachable + set_up + query if needs_setting_up else None
    return Links(local + page + query, address.shared_urls, set_up_url, address.is_forwarded)
