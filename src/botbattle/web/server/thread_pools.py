"""Which threads answer a request.

What a whole class does at once waits in line for a few threads of its own. With a thread each, the
one that holds SQLite's lock would get too little of the interpreter to finish, and so would trials.
A request's time of arrival is noted before it waits, so waiting never makes a submission late.
"""

import re
from typing import Any

from a2wsgi import WSGIMiddleware

from botbattle.filetree import MIB
from botbattle.web.server.request_body import Receive, Scope, Send, body_size

_CROWDED = [
    # The pages on which students wait for their trials.
    re.compile(r"GET (/api)?/contests/(\d+(/ladder|/submissions)?|submissions/\d+)?"),
    re.compile(r"POST (/api/contests/\d+/submissions|/contests/entries/\d+/upload)"),
    # The editor saves as they type.
    re.compile(r"POST /api/drafts/.*"),
    # Hashing a password takes 16 MiB.
    re.compile(r"POST (/accounts/.*|/join)"),
]
_FEW_THREADS = 4
_MAX_THREADS = 500
"""Each build and match that waits in the queue holds one. They are made only as needed."""


class ThreadPools:
    """A WSGI application, as an ASGI one."""

    def __init__(self, handler: Any) -> None:
        self._crowded = {each: WSGIMiddleware(handler, workers=_FEW_THREADS) for each in _CROWDED}
        self._others = WSGIMiddleware(handler, workers=_MAX_THREADS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._pool_for(scope)(scope, receive, send)

    def _pool_for(self, scope: Scope) -> Any:
        if body_size(scope) > MIB:  # It would keep the line waiting.
            return self._others
        request = f"{scope['method']} {scope['path']}"
        matching = (pool for each, pool in self._crowded.items() if each.fullmatch(request))
        return next(matching, self._others)
