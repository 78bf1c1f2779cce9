"""Followers' event streams, as a plain ASGI application: Django would hold a thread for each.

A web process reads each link's row ten times a second, however many people follow it.
"""

import asyncio
import logging
import re
import time
from collections.abc import Awaitable, Callable
from typing import Any

from django.db import DatabaseError, close_old_connections

from botbattle.web.audience.frames import ENDED, FULL, Frame, FrameReader, Received

EVENTS_PATH = re.compile(r"/live/([0-9A-Z]+)/events")
MAX_FOLLOWERS = 500
"""Of one link in one process, so that a link that gets around cannot take every connection."""
_READ_SECONDS = 0.1
_REPEAT_SECONDS = 15
"""A proxy closes a silent stream, and a phone can tell by the silence that it was cut off."""
_HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
    (b"x-accel-buffering", b"no"),
]
_log = logging.getLogger(__name__)

_Receive = Callable[[], Awaitable[Any]]
_Send = Callable[[Any], Awaitable[None]]


class _Audience:
    """One link's followers in this process."""

    def __init__(self, code: str) -> None:
        self.followers: set[asyncio.Event] = set()
        self.frame: Frame | None = None
        self.reading = asyncio.create_task(self._keep_reading(FrameReader(code)))

    async def _keep_reading(self, reader: FrameReader) -> None:
        told_at, is_failing = time.monotonic(), False
        while True:
            try:
                frame, is_failing = await asyncio.to_thread(_read, reader), False
            except (DatabaseError, OSError):
                # The database or the disk may come back. Until then the picture stands still.
                if not is_failing:
                    _log.exception("A live audience's link could not be read.")
                is_failing = True
            else:
                if frame is not self.frame or time.monotonic() - told_at > _REPEAT_SECONDS:
                    self.frame, told_at = frame, time.monotonic()
                    for news in self.followers:
                        news.set()
            await asyncio.sleep(_READ_SECONDS)

    async def feed(self, news: asyncio.Event, send: _Send) -> None:
        """A slow follower skips to the newest frame, so nothing piles up for it."""
        received = Received()
        while True:
            if frame := self.frame:
                event, received = frame.event_after(received)
                await send({"type": "http.response.body", "body": event, "more_body": True})
            if frame is ENDED:
                return
            await news.wait()
            news.clear()


class Streams:
    def __init__(self) -> None:
        self._audiences: dict[str, _Audience] = {}

    async def serve(self, code: str, receive: _Receive, send: _Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        audience = self._audiences.get(code) or self._audiences.setdefault(code, _Audience(code))
        if len(audience.followers) >= MAX_FOLLOWERS:
            await send({"type": "http.response.body", "body": FULL.event_after(Received())[0]})
            return
        audience.followers.add(news := asyncio.Event())
        feeding = asyncio.create_task(audience.feed(news, send))
        leaving = asyncio.create_task(_until_gone(receive))
        try:
            ends = [feeding, leaving, audience.reading]
            for done in (await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED))[0]:
                done.result()
        finally:
            feeding.cancel()
            leaving.cancel()
            audience.followers.remove(news)
            if not audience.followers:
                self._audiences.pop(code).reading.cancel()
        await send({"type": "http.response.body"})


async def _until_gone(receive: _Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def _read(reader: FrameReader) -> Frame:
    try:
        return reader.read()
    finally:
        close_old_connections()  # PostgreSQL's goes back to its pool.
