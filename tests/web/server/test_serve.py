import os
import re
import signal
import socket
import stat
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from tests.support.matches import TESTS, run, signal_another_thread, write
from tests.support.server import Server

PEOPLE = {"game": "say-ok", "players": ["human", "human"]}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), migrated=False) as running:
        yield running


def refusal(folder, *flags):
    done = run("serve", "--no-browser", "--port", 0, "--data", folder, *flags, timeout=60)
    assert done.returncode == 2
    assert "Traceback" not in done.stderr
    return done.stderr


def descendants(pid):
    listing = subprocess.run(["ps", "-axo", "pid=,ppid="], capture_output=True, text=True).stdout
    pairs = [tuple(map(int, line.split())) for line in listing.splitlines()]
    found = {pid}
    while more := {child for child, parent in pairs if parent in found} - found:
        found |= more
    return found - {pid}


def still_running(pids):
    command = ["ps", "-o", "stat=", "-p", ",".join(map(str, pids))]
    states = subprocess.run(command, capture_output=True, text=True).stdout.split()
    return [state for state in states if not state.startswith("Z")]


def test_help_does_not_load_django():
    command = [sys.executable, "-X", "importtime", "-m", "botbattle", "serve", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "django" not in done.stderr


def test_it_listens_on_loopback_and_stores_only_private_files(server):
    assert urlsplit(server.url).hostname == "127.0.0.1"
    stored = {file.name: stat.S_IMODE(file.stat().st_mode) for file in server.data.iterdir()}
    assert {"secret-key", "botbattle.sqlite3"} <= stored.keys()
    assert set(stored.values()) == {0o600}


def test_the_api_describes_itself_and_has_no_page_that_needs_another_site(visitor):
    paths = visitor.get("/api/openapi.json").json()["paths"]
    manual = (TESTS.parent / "docs/api.md").read_text()
    assert "/api/matches/{match_id}/events" in paths
    assert [p for p in paths if not re.search(re.sub(r"{\w+}", "[A-Z]+", p) + "`", manual)] == []
    assert visitor.get("/api/docs").status_code == 404


@pytest.mark.parametrize("path", ["/", "/api/games", "/contests/"])
def test_another_host_name_is_refused(visitor, path):
    assert visitor.get(path, headers={"Host": "localhost"}).status_code == 200
    refused = visitor.get(path, headers={"Host": "other.example"})
    assert (refused.status_code, "--public-url" in refused.text) == (400, True)


@pytest.mark.parametrize("path", ["bots", "matches", "matches/1/moves", "matches/1/stop"])
@pytest.mark.parametrize(
    "header", [{"X-CSRFToken": ""}, {"Origin": "http://other.example"}, {"Origin": "null"}]
)
def test_a_post_from_another_site_is_refused(visitor, path, header):
    assert visitor.post(f"/api/{path}", json=PEOPLE, headers=header).status_code == 403


def test_a_visitor_cookie_must_be_signed(site, visitor):
    name = visitor.cookies["botbattle_visitor"].partition(":")[0]
    response = site.stranger().get("/api/bots", headers={"Cookie": f"botbattle_visitor={name}"})
    assert response.status_code == 401


def test_with_no_sandbox_everything_but_the_health_check_needs_the_token(tmp_path):
    no_tools = os.environ | {"PATH": str(tmp_path), "BOTBATTLE_LANDLOCK_ABI": "0"}
    with Server(tmp_path, env=no_tools) as server:
        stranger = server.stranger()
        assert stranger.get("/healthz").status_code == 200
        for path in ("/", "/?token=wrong", "/?token=é", "/api/games", "/games/tic-tac-toe/player"):
            assert stranger.get(path).status_code == 403
        assert not stranger.cookies
        fix = "apt install bubblewrap" if sys.platform == "linux" else "needs Linux"
        assert fix in server.visitor().get("/").text
        assert fix in server.output


@pytest.mark.parametrize("flag", ["--host=0.0.0.0", "--public-url=https://bots.example"])
def test_with_no_sandbox_nobody_else_is_let_in(tmp_path, flag):
    assert "with no sandbox, so it is refused" in refusal(tmp_path, "--sandbox=off", flag)


@pytest.mark.needs("sandbox")
def test_on_all_addresses_it_answers_to_those_that_it_prints(tmp_path):
    with Server(tmp_path, "--host", "0.0.0.0") as server:
        assert "0.0.0.0" not in server.output
        assert "token" not in server.printed_url
        shared = [urlsplit(url).netloc for url in re.findall(r"can open (\S+)", server.output)]
        for name in [*shared, socket.gethostname()]:
            assert server.stranger().get("/", headers={"Host": name}).status_code == 200


@pytest.mark.needs("sandbox")
def test_behind_a_proxy_its_public_address_passes_the_host_and_csrf_checks(own_server):
    with own_server("--public-url", "https://Bots.example:443/") as server:
        assert "Other people can open https://bots.example/" in server.output
        proxy = server.stranger()
        proxy.headers.update({"Host": "bots.example", "Origin": "https://bots.example"})
        cookies = {cookie.name: cookie for cookie in proxy.get("/").cookies.jar}
        assert all(cookie.secure for cookie in cookies.values())
        proxy.headers["Cookie"] = "; ".join(f"{c.name}={c.value}" for c in cookies.values())
        proxy.headers["X-CSRFToken"] = cookies["csrftoken"].value
        assert proxy.ask_for_match("say-ok", "human", "human").status_code == 201


@pytest.mark.slow
def test_mistakes_at_start_up_are_explained(server, tmp_path):
    (tmp_path / "file").touch()
    assert f"Port {server.port} is already in use" in refusal(tmp_path, "--port", server.port)
    assert "as the data folder" in refusal(tmp_path / "file")
    assert "no game called" in refusal(tmp_path, "--game", tmp_path / "missing")
    assert "No game has the option 'colour'" in refusal(tmp_path, "--option", "colour=red")


def test_ctrl_c_ends_streams_and_stalled_uploads_and_leaves_no_process(own_server):
    with own_server() as server:
        visitor = server.visitor()
        match = visitor.start("say-ok", "builtin:steady", "human")
        stalled = socket.create_connection(("127.0.0.1", server.port))
        with stalled, visitor.watch(match) as events:
            stalled.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n")
            events.next_prompt()
            processes = descendants(server.process.pid)
            assert len(processes) >= 3
            assert server.interrupt(signal.SIGINT) == 130
            assert events.rest()[-1]["detail"] == "The server was shut down."
        assert still_running(processes) == []


@pytest.mark.needs("linux")
def test_it_stops_whichever_thread_gets_the_signal(own_server):
    with own_server() as server:
        signal_another_thread(server.process.pid)
        assert server.process.wait(30) == 130


AS_ON_NFS = """
import errno, fcntl, os
def flock(file, how, real=fcntl.flock):
    if how & fcntl.LOCK_EX and fcntl.fcntl(file, fcntl.F_GETFL) & os.O_ACCMODE == os.O_RDONLY:
        raise OSError(errno.EBADF, "Bad file descriptor")
    real(file, how)
fcntl.flock = flock
"""


def test_every_exclusive_lock_is_on_a_file_open_for_writing_as_nfs_demands(tmp_path):
    hook = write(tmp_path, {"hook/sitecustomize.py": AS_ON_NFS}).parent
    env, data = os.environ | {"PYTHONPATH": str(hook)}, tmp_path / "data"
    backup = TESTS / "stored/fixtures/first/backup.zip"
    assert run("restore", backup, "--data", data, env=env).stderr == ""
    with Server(tmp_path, env=env) as server:
        assert server.visitor().get("/contests/").status_code == 200
