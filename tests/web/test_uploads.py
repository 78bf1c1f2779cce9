import socket
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from botbattle.filetree import MIB
from tests.support.matches import write_zip
from tests.web.games import OK_BOT

MAIN = "import sys, words\nfor board in sys.stdin:\n    print(words.OK)\n"
WORDS = "OK = 'ok from words'\n"


@pytest.mark.parametrize(
    ("files", "name"),
    [
        ({"main.py": MAIN, "words.py": WORDS}, "main"),
        ({"Team A/main.py": MAIN, "Team A/words.py": WORDS, "Team A/.DS_Store": ""}, "Team A"),
        ({"zipped.zip": None}, "zipped"),
    ],
)
def test_a_bot_of_several_files_plays(visitor, tmp_path, files, name):
    archive = write_zip(tmp_path / "a.zip", {"a/main.py": MAIN, "a/words.py": WORDS}).read_bytes()
    bot = visitor.upload({path: archive if text is None else text for path, text in files.items()})
    assert (bot.json()["name"], bot.json()["language"]) == (name, "python")
    match = visitor.start("say-ok", f"upload:{bot.json()['id']}", "builtin:steady")
    assert visitor.messages(match)[2]["turn"]["move"] == "ok from words"


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"bot.py": "print('ok'\n"}, "line 1"),
        ({"bot.py": ""}, "is empty"),
        ({"essay.docx": "words"}, "no program to start"),
        ({"bot.zip": "not a zip"}, "not a readable zip"),
        ({"../main.py": MAIN, "words.py": WORDS}, "outside its own folder"),
        ({"a": "", "a/main.py": MAIN}, "both a file and a folder"),
        ({"a/.one": "", "a/.two": ""}, "no program to start"),
        ({"bot.py": "#" * (10 * MIB + 1)}, "limit of 10 MiB"),
        ({f"{number}.txt": "" for number in range(1001)}, "limit of 1,000 files"),
    ],
)
def test_an_upload_that_cannot_play_is_refused_with_the_reason(visitor, files, said):
    response = visitor.upload(files)
    assert response.status_code == 400
    assert said in response.json()["detail"]
    assert visitor.get("/api/bots").json() == []


def test_a_file_needs_no_path(visitor):
    response = visitor.post("/api/bots", files={"files": ("My Bot (1).py", OK_BOT)})
    assert response.json()["name"] == "My Bot (1)"


@pytest.mark.parametrize(
    ("path", "header", "status"),
    [
        ("/api/bots", f"Content-Length: {100 * MIB}", b"413"),
        ("/api/matches", f"Content-Length: {MIB}", b"413"),
        ("/api/bots", "Transfer-Encoding: chunked", b"411"),
    ],
)
def test_an_oversize_body_is_refused_before_any_of_it_is_sent(server, path, header, status):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(f"POST {path} HTTP/1.1\r\nHost: localhost\r\n{header}\r\n\r\n".encode())
        assert connection.recv(100).split()[1] == status


def test_a_client_that_sends_its_oversize_body_still_reads_the_reason(visitor):
    response = visitor.upload({"bot.py": "#" * (20 * MIB)})
    assert (response.status_code, "10 MiB" in response.text) == (413, True)


def test_a_visitor_keeps_the_last_ten_uploads(visitor):
    players = [visitor.player(OK_BOT, "same.py") for _ in range(11)]
    assert [f"upload:{bot['id']}" for bot in visitor.get("/api/bots").json()] == players[:0:-1]
    assert "Upload it again" in visitor.ask_for_match("say-ok", players[0], "human").text


def test_uploads_expire(own_server):
    with own_server(constants={"shelf.KEPT_HOURS": 0}) as server:
        visitor = server.visitor()
        player = visitor.player(OK_BOT)
        assert "Upload it again" in visitor.ask_for_match("say-ok", player, "human").text


def test_builds_are_bounded_and_do_not_hold_up_a_shutdown(own_server):
    # With no builder, every upload that is let in waits in line.
    constants = {"scheduler.MAX_BUILDS_AT_ONCE": 0, "shelf.MAX_UPLOADS": 3}
    with ThreadPoolExecutor(5) as threads, own_server(constants=constants) as server:
        uploads = []
        for count, said in [(3, "Your other uploads"), (2, "The server is busy")]:
            visitor = server.visitor()
            own = [threads.submit(visitor.upload, {"bot.py": OK_BOT}) for _ in range(count)]
            assert said in next(as_completed(own)).result().text
            uploads += own
        assert server.interrupt() == 130
        assert sorted(each.result().status_code for each in uploads) == [429, 429, 503, 503, 503]
