import json
import socket
import tempfile

import httpx
import pytest

from botbattle.filetree import MIB
from botbattle.web.server.request_body import WholeBody
from tests.support.coroutines import run_coroutine


@pytest.mark.parametrize(
    ("path", "header", "status"),
    [
        ("/api/bots", f"Content-Length: {100 * MIB}", b"413"),
        ("/api/matches", f"Content-Length: {MIB}", b"413"),
        ("/api/bots", "Transfer-Encoding: chunked", b"411"),
    ],
)
def test_an_oversize_body_is_refused_before_any_of_it_is_sent(site, path, header, status):
    with socket.create_connection(("127.0.0.1", site.listen().port), timeout=30) as connection:
        connection.sendall(f"POST {path} HTTP/1.1\r\nHost: localhost\r\n{header}\r\n\r\n".encode())
        assert connection.recv(100).split()[1] == status


def test_a_client_that_sends_its_oversize_body_still_reads_the_reason(site):
    response = httpx.post(f"{site.listen().url}api/bots", content=bytes(20 * MIB), trust_env=False)
    assert (response.status_code, "10 MiB" in response.text) == (413, True)


def upload(size):
    """The status and the body of the answer, from an application that counts what it is sent."""
    sent = []

    async def count(_scope, receive, send):
        total, more = 0, True
        while more:
            part = await receive()
            total, more = total + len(part["body"]), part["more_body"]
        await send({"status": 200})
        await send({"body": b"%d" % total})

    async def receive():
        return {"type": "http.request", "body": bytes(size)}

    async def send(message):
        sent.append(message)

    scope = {"path": "/api/bots", "headers": [(b"content-length", b"%d" % size)]}
    run_coroutine(WholeBody(count)(scope, receive, send))
    return sent[0]["status"], json.loads(sent[1]["body"])


def test_a_large_body_arrives_whole():
    assert upload(2 * MIB + 1) == (200, 2 * MIB + 1)


@pytest.mark.needs("linux")
@pytest.mark.parametrize("buffer", [0, 4 * MIB], ids=["when written", "when flushed"])
def test_a_full_disk_refuses_a_large_body_with_the_reason(monkeypatch, buffer):
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **_: open("/dev/full", "w+b", buffer))  # noqa: SIM115, PTH123
    status, answer = upload(2 * MIB)
    assert status == 503
    assert "its disk is full" in answer["detail"]
    assert upload(100) == (200, 100)
