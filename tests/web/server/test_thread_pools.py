import asyncio
import threading

import httpx
import pytest

from botbattle.filetree import MIB
from botbattle.web.server.thread_pools import ThreadPools
from tests.support.coroutines import run_coroutine


@pytest.mark.parametrize(
    "path", ["/contests/entries/1/upload", "/api/contests/1/submissions", "/accounts/login"]
)
def test_a_crowd_waits_in_line_and_holds_up_nobody_else(path):
    entered, gate = [], threading.Event()

    def site(environ, start_response):
        if environ["QUERY_STRING"]:
            entered.append(environ["QUERY_STRING"])
            gate.wait(60)
        start_response("200 OK", [])
        return [b""]

    async def rush():
        transport = httpx.ASGITransport(ThreadPools(site))
        async with httpx.AsyncClient(transport=transport, base_url="http://site") as client:
            crowd = [asyncio.create_task(client.post(f"{path}?{n}")) for n in range(40)]
            while len(entered) < 4:
                await asyncio.sleep(0.01)
            await client.get("/contests/1")
            await client.post("/api/matches")
            await client.post(path, content=bytes(2 * MIB))
            first = sorted(entered)
            gate.set()
            await asyncio.gather(*crowd)
            return first

    assert run_coroutine(rush()) == ["0", "1", "2", "3"]
    assert len(entered) == 40
