"""The ASGI application: limits and static files first, then Django."""

import re
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from asgiref.sync import sync_to_async
from django.apps import apps
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse
from servestatic import ServeStaticASGI

from botbattle.viewer.document import THEME_CSS
from botbattle.web.audience.streams import EVENTS_PATH, Streams
from botbattle.web.contests.submissions.allowance import upload_mb_at
from botbattle.web.server.request_body import Application, Receive, Scope, Send, WholeBody
from botbattle.web.server.services import PageServices
from botbattle.web.server.thread_pools import ThreadPools
from botbattle.web.server.web_processes.relay import needs_main_process

_EVENT_STREAM = re.compile(r"/api/matches/[^/]+/events")


class _StreamHandler(ASGIHandler):
    """Hops to a thread once for all the middleware and the view, and then streams without one."""

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)


def application(services: PageServices, relay: Application | None = None) -> Application:
    """With a `relay`, this is one of several web processes."""
    reverse("login")  # Loads every view, which a class's first requests would otherwise wait for.
    # Under ASGI, Django makes a thread and a connection for each request. That costs more than
    # most pages do, so only streams are served that way.
    pages = ThreadPools(WSGIHandler())
    streams: Any = _StreamHandler()
    followers = Streams()

    async def django(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] == "GET" and (followed := EVENTS_PATH.fullmatch(scope["path"])):
            await followers.serve(followed[1], receive, send)
            return
        if relay and needs_main_process(scope["path"]):
            await relay(scope, receive, send)
            return
        scope["state"] = vars(services) | {"arrived": datetime.now(UTC)}
        await (streams if _EVENT_STREAM.fullmatch(scope["path"]) else pages)(scope, receive, send)

    # Straight from the packages and always revalidated, so an upgrade needs no extra step.
    site: Any = ServeStaticASGI(django, max_age=0, allow_all_origins=False)
    site.add_files(THEME_CSS.parent, f"{settings.STATIC_URL}viewer")
    site.add_files(Path(__file__).parents[1] / "static", settings.STATIC_URL)
    for app in ("arena", "audience", "copying", "django_ace"):
        site.add_files(Path(apps.get_app_config(app).path, "static"), settings.STATIC_URL)
    return WholeBody(site, upload_mb_at)
