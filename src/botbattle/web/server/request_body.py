"""Refusing an oversize request by its headers, and otherwise waiting for all of its body."""

import asyncio
import contextlib
import logging
import re
import tempfile
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import IO, Any

import msgspec

from botbattle.filetree import MAX_UPLOAD_BYTES, MIB, UPLOAD_MB, too_large
from botbattle.web.arena.matches.recording import MAX_STREAM_BYTES
from botbattle.web.common.refusals import CANNOT_SAVE

_log = logging.getLogger(__name__)
_HEADERS_BYTES = 2 * MIB
"""Room for the names and headers of a folder's files."""
MAX_UPLOAD_BODY_BYTES = MAX_UPLOAD_BYTES + _HEADERS_BYTES
_MAX_OTHER_BODY_BYTES = MIB // 2
_UPLOAD_PATH = re.compile(r"/api/(bots|bots/wanted|drafts/.*)|.*/(submissions|upload|roster)")

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[Any]]
Send = Callable[[Any], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]
UploadLimit = Callable[[str, str], int]
"""In MiB, at a path and a query. It is called in a thread, and only for a large body."""


class WholeBody:
    """Reads the whole body before calling the application.

    A slow sender then holds no thread, and a request that ends after a deadline is seen to be late.
    """

    def __init__(
        self, application: Application, upload_mb_at: UploadLimit = lambda *_: UPLOAD_MB
    ) -> None:
        self._application, self._upload_mb_at = application, upload_mb_at

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if refusal := await _refusal(scope, self._upload_mb_at):
            await refuse(send, *refusal)
            return
        try:
            body = await _whole_body(receive)
        except OSError as error:
            _log.warning("An upload was refused: %s", error)
            await refuse(send, HTTPStatus.SERVICE_UNAVAILABLE, CANNOT_SAVE)
            return
        if body is not None:
            with body:
                await self._application(scope, _reader_of(body, receive), send)


def body_size(scope: Scope) -> int:
    return int(dict(scope["headers"]).get(b"content-length", 0))


async def _whole_body(receive: Receive) -> IO[bytes] | None:
    """None if the sender left. OSError if a large one finds no room on the disk."""
    with contextlib.ExitStack() as unless_whole:
        body = unless_whole.enter_context(tempfile.SpooledTemporaryFile(MIB))
        more = True
        while more:
            if (part := await receive())["type"] == "http.disconnect":
                return None
            body.write(part.get("body", b""))
            more = part.get("more_body", False)
        body.flush()
        unless_whole.pop_all()
        return body


def _reader_of(body: IO[bytes], receive: Receive) -> Receive:
    size, more = body.tell(), True
    body.seek(0)

    async def read() -> Any:
        nonlocal more
        if not more:
            return await receive()
        part, more = body.read(MIB), body.tell() < size
        return {"type": "http.request", "body": part, "more_body": more}

    return read


async def refuse(send: Send, status: HTTPStatus, detail: str) -> None:
    body = msgspec.json.encode({"detail": detail})
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": int(status), "headers": headers})
    await send({"type": "http.response.body", "body": body})


async def _refusal(scope: Scope, upload_mb_at: UploadLimit) -> tuple[HTTPStatus, str] | None:
    if b"transfer-encoding" in dict(scope["headers"]):
        return HTTPStatus.LENGTH_REQUIRED, "A request with a body needs a Content-Length header."
    size = body_size(scope)
    if scope["path"] == "/api/replays":
        limit = MAX_STREAM_BYTES + MIB
        detail = f"A replay can be at most {MAX_STREAM_BYTES // MIB} MiB. Try: botbattle view FILE"
    elif _UPLOAD_PATH.fullmatch(scope["path"]):
        if size <= MAX_UPLOAD_BODY_BYTES:
            return None
        query = scope["query_string"].decode("latin-1")
        limit_mb = await asyncio.to_thread(upload_mb_at, scope["path"], query)
        limit, detail = limit_mb * MIB + _HEADERS_BYTES, str(too_large("The upload", limit_mb))
    else:
        limit = _MAX_OTHER_BODY_BYTES
        detail = f"The request is larger than the limit of {limit // 1024} KiB."
    return (HTTPStatus.REQUEST_ENTITY_TOO_LARGE, detail) if size > limit else None
