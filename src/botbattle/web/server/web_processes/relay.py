"""Passing on to the main process the requests that need what only it holds.

That is live matches, uploads and the queue. With one queue, turns stay fair and memory is counted
once, and a web process can die without ending anyone's match.
"""

import asyncio
from collections.abc import AsyncIterator
from http import HTTPStatus

import httpcore

from botbattle.web.server.request_body import Application, Receive, Scope, Send, refuse

# Listed this way round, so that a new route of the Arena's is passed on with the rest.
_ANSWERED_ANYWHERE = ("/api/contests", "/api/drafts", "/api/games", "/api/openapi.json")
_OF_ONE_CONNECTION = {b"connection", b"date", b"expect", b"keep-alive", b"transfer-encoding"}
_Headers = list[tuple[bytes, bytes]]


def needs_main_process(path: str) -> bool:
    is_of_the_arena = path.startswith("/api/") and not path.startswith(_ANSWERED_ANYWHERE)
    return is_of_the_arena or path == "/manage/status"


def relay_to(port: int) -> Application:
    async def relay(scope: Scope, receive: Receive, send: Send) -> None:
        is_sent = asyncio.Event()
        async with asyncio.TaskGroup() as tasks:
            answering = tasks.create_task(_answer(port, scope, _body(receive, is_sent), send))
            leaving = tasks.create_task(_until_gone(receive, is_sent))
            # A stream would otherwise count as watched for ever.
            await asyncio.wait([answering, leaving], return_when=asyncio.FIRST_COMPLETED)
            answering.cancel()
            leaving.cancel()

    return relay


async def _answer(port: int, scope: Scope, body: AsyncIterator[bytes], send: Send) -> None:
    target = scope["raw_path"] + (b"?" + scope["query_string"] if scope["query_string"] else b"")
    url = httpcore.URL(scheme=b"http", host=b"127.0.0.1", port=port, target=target)
    headers, has_begun = _passed_on(scope["headers"]), False
    if b"content-length" not in dict(headers):
        headers.append((b"content-length", b"0"))  # Or it would be sent in chunks.
    try:
        # A pool's bookkeeping costs more than a connection on loopback, with hundreds of streams.
        async with (
            httpcore.AsyncHTTPConnection(url.origin) as main,
            main.stream(scope["method"], url, headers=headers, content=body) as answer,
        ):
            start = {"status": answer.status, "headers": _passed_on(answer.headers)}
            await send({"type": "http.response.start", **start})
            has_begun = True
            async for part in answer.aiter_stream():
                await send({"type": "http.response.body", "body": part, "more_body": True})
    except (httpcore.NetworkError, httpcore.ProtocolError):
        if not has_begun:
            await refuse(send, HTTPStatus.SERVICE_UNAVAILABLE, "The server is stopping.")
            return
    await send({"type": "http.response.body"})


async def _body(receive: Receive, is_sent: asyncio.Event) -> AsyncIterator[bytes]:
    more = True
    while more:
        part = await receive()
        more = part.get("more_body", False)
        yield part.get("body", b"")
    is_sent.set()


async def _until_gone(receive: Receive, is_sent: asyncio.Event) -> None:
    await is_sent.wait()
    await receive()


def _passed_on(headers: _Headers) -> _Headers:
    return [(name, value) for name, value in headers if name.lower() not in _OF_ONE_CONNECTION]
