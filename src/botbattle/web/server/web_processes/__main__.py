"""One web process."""

import contextlib
import functools
import gc
import os
import pickle
import socket
import sys
import threading

import msgspec

from botbattle.execution.service import Execution
from botbattle.web.administration.faults import noting_faults
from botbattle.web.server.data.database import chosen_database, server_databases
from botbattle.web.server.data.folder import in_use
from botbattle.web.server.http import serving
from botbattle.web.server.settings import served_settings, set_up_django
from botbattle.web.server.web_processes.messages import Brief, Ready, WorkToDo, tell
from botbattle.web.server.web_processes.relay import relay_to

_CONNECTIONS = 60
"""Between them all. With the main process's, that fits PostgreSQL's usual 100."""


def run(brief: Brief) -> None:
    is_serving = threading.Event()
    waiting = threading.Thread(target=_wait_for_the_end, args=[is_serving], daemon=True)
    waiting.start()
    config, data, main = brief.config, brief.data, socket.socket(fileno=brief.news)
    database = chosen_database(data.path, config.database_url)
    databases = server_databases(database, max(2, _CONNECTIONS // config.workers))
    served = served_settings(brief.address, brief.token)
    set_up_django(data, databases, **served, BOTBATTLE_SET_UP_TOKEN=brief.set_up_token)
    # Their models need Django set up.
    from botbattle.web.server.application import application
    from botbattle.web.server.services import PageServices, loaded_catalog

    with (
        in_use(data.path, alone=False),
        noting_faults(functools.partial(tell, main)),
        # For loading games, and the little that the staff have built or checked.
        Execution(sandboxed=config.sandboxed) as execution,
    ):
        games, wake = loaded_catalog(execution, config, data.path), lambda: tell(main, WorkToDo())
        services = PageServices(execution, games, wake, config.sandbox_problem)
        site = application(services, relay_to(brief.main_port))
        with serving(site, socket.socket(fileno=brief.listener)) as ended:
            ended.add_done_callback(lambda done: done.exception() and os._exit(1))
            gc.freeze()
            is_serving.set()
            with contextlib.suppress(ConnectionError):
                main.send(msgspec.json.encode(Ready(os.getpid())))
            waiting.join()
            execution.stop_work()


def _wait_for_the_end(is_serving: threading.Event) -> None:
    os.read(sys.stdin.fileno(), 1)
    if not is_serving.is_set():
        os._exit(0)  # It holds the port, which the next server will want.


with contextlib.suppress(EOFError):
    run(pickle.load(sys.stdin.buffer))
