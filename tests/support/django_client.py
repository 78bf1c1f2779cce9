"""Django's test client behind httpx, so that one set of helpers drives a `Site` or a `Server`."""

import asyncio
from datetime import UTC, datetime

import httpx
from django.test import Client


class DjangoTransport(httpx.BaseTransport):
    def __init__(self, site):
        self._site = site

    def handle_request(self, request):
        # Django refuses the database to a thread in which Playwright's event loop runs.
        in_thread = self._site.in_thread
        response = in_thread(self._ask, request)
        if response.streaming and response.is_async:
            body = _Events(response, in_thread)
        else:
            body = httpx.ByteStream(in_thread(response.getvalue))
        cookies = [("Set-Cookie", each.OutputString()) for each in response.cookies.values()]
        return httpx.Response(
            response.status_code, headers=[*response.items(), *cookies], stream=body
        )

    def _ask(self, request):
        headers = dict(request.headers)
        headers.pop("content-length", None)
        content_type, body = headers.pop("content-type", ""), request.read()
        scope = {"state": vars(self._site.services) | {"arrived": datetime.now(UTC)}}
        client = Client(enforce_csrf_checks=True, raise_request_exception=False)
        path = request.url.raw_path.decode()
        return client.generic(
            request.method, path, body, content_type, headers=headers, **{"asgi.scope": scope}
        )


class _Events(httpx.SyncByteStream):
    def __init__(self, response, in_thread):
        self._parts, self._in_thread = response.streaming_content, in_thread
        self._loop = asyncio.new_event_loop()

    def __iter__(self):
        while part := self._in_thread(self._loop.run_until_complete, anext(self._parts, None)):
            yield part

    def close(self):
        self._in_thread(self._loop.run_until_complete, self._loop.shutdown_asyncgens())
        self._loop.close()
