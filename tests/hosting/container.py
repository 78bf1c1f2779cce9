"""The image, run by Docker Compose on Podman. `make container` builds it and sets Podman up."""

import contextlib
import json
import os
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.programs import pries
from tests.support.matches import PROGRAMS, TESTS, turns_in, wait_until
from tests.support.school import SchoolPeople
from tests.support.visitors import Visitors

CONTAINER = "botbattle-botbattle-1"
# This test's own network has the address, as a teacher's computer has one on the school's.
ON_THE_NETWORK = "192.0.2.7"
GAME = "tic-tac-toe"
MAKES_CANARIES = """
import ctypes, json, os, pathlib, shutil, socket, subprocess, sys
import botbattle

for sandbox in ("off", "on"):
    home = pathlib.Path.home() / sandbox
    (bot := home / "bot").mkdir(parents=True)
    (canary := pathlib.Path("/data", sandbox, "canary.txt")).parent.mkdir()
    canary.write_text("canary")
    os.setxattr(canary, "user.canary", b"canary")
    stream = socket.create_server("\\0stream" + sandbox, family=socket.AF_UNIX)
    (datagram := socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)).bind("\\0datagram" + sandbox)
    listener = socket.create_server(("127.0.0.1", 0))
    process = subprocess.Popen(["sh", "-c", "read x", "canary"], stdin=subprocess.PIPE)
    canaries = {"file": str(canary), "stream": "stream" + sandbox, "datagram": "datagram" + sandbox}
    canaries |= {"port": listener.getsockname()[1], "pid": process.pid}
    canaries["memory"] = ctypes.CDLL(None).shmget(0, 4096, 0o600)
    (bot / "canaries.json").write_text(json.dumps(canaries))
    shutil.copy("/opt/tests/programs/pries.py", bot / "main.py")
    game, steady = "/opt/tests/fixtures/games/say-ok", "/opt/tests/programs/steady.py"
    match = botbattle.play(game, bot, steady, sandbox=sandbox)
    print(next(message["turn"]["move"] for message in match.messages if "turn" in message))
"""


def output_of(*command, status=0, **settings):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    done = subprocess.run(command, text=True, **streams | settings)
    assert done.returncode == status, (done.stdout, done.stderr)
    return done.stdout


def inside(*command, **settings):
    return output_of("podman", "exec", "--interactive", CONTAINER, *command, **settings)


class Composed(SchoolPeople, Visitors):
    def __init__(self, socket):
        self.clients, self._environment = [], os.environ | {"DOCKER_HOST": f"unix://{socket}"}

    def compose(self, *arguments, **variables):
        environment = self._environment | variables
        return output_of("docker-compose", *arguments, cwd=TESTS.parent, env=environment)

    def up(self, **variables):
        self.compose("up", "--detach", "--no-build", "--pull=never", **variables)
        self.open_when_ready()
        for folder in ("programs", "fixtures/games/say-ok"):
            to = Path("/opt/tests", folder)
            output_of("podman", "exec", "--user=0", CONTAINER, "mkdir", "-p", to.parent)
            output_of("podman", "cp", TESTS / folder, f"{CONTAINER}:{to}")
        return self

    def open_when_ready(self):
        wait_until(lambda: "Ctrl-C" in self.output, 180)
        self.url = self.printed_url = re.search(r"is at (\S+)", self.output)[1]
        self.set_up_url = next(iter(re.findall(r"works once: (\S+)", self.output)), None)
        self.open()

    @property
    def output(self):
        return self.compose("logs")


class ComposedCluster(Composed):
    def up(self):
        # Without systemd, Podman runs no health check by itself.
        check = ["podman", "healthcheck", "run", "botbattle-postgres-1"]
        with ThreadPoolExecutor() as thread:
            up = thread.submit(self.compose, "up", "-d", "--no-build", "--pull=never", "cluster")
            wait_until(lambda: up.done() or not subprocess.call(check), 180)
            up.result()
        self.open_when_ready()
        return self

    @property
    def output(self):
        return self.compose("logs", "cluster")


@contextlib.contextmanager
def podman_service(folder):
    path = folder / "socket"
    command = ["podman", "system", "service", "--time=0", f"unix://{path}"]
    # When memory runs out, Podman's monitor leaves a file named "oom" in the current folder.
    with contextlib.chdir(path.parent), subprocess.Popen(command) as service:
        try:
            wait_until(path.exists)
            yield path
        finally:
            service.terminate()


@pytest.fixture(scope="module")
def socket(tmp_path_factory):
    assert "CONTAINERS_CONF" in os.environ, "Run this with `make container`."
    output_of("ip", "address", "add", ON_THE_NETWORK, "dev", "lo")
    with podman_service(tmp_path_factory.mktemp("podman")) as path:
        yield path


@pytest.fixture
def netavark_socket(tmp_path_factory, monkeypatch):
    settings = Path(os.environ["CONTAINERS_CONF"]).with_name("netavark.conf")
    monkeypatch.setenv("CONTAINERS_CONF", str(settings))
    monkeypatch.setenv("BOTBATTLE_HOST", "127.0.0.1")
    with podman_service(tmp_path_factory.mktemp("podman")) as path:
        yield path


@pytest.fixture
def server(socket):
    composed = Composed(socket)
    composed.compose("down", "--volumes")
    yield composed
    composed.close_clients()
    output = composed.output
    composed.compose("down", "--volumes")
    assert "Traceback" not in output, output


def test_it_plays_every_language_with_no_privilege(server):
    visitor = server.up().visitor()
    status = dict(re.findall(r"(\w+):\s+(\S+)", inside("cat", "/proc/1/status")))
    assert (status["Uid"], status["Seccomp"], status["NoNewPrivs"]) == ("10001", "2", "1")
    assert int(status["CapBnd"], 16) == 0
    assert "not permitted" in inside("unshare", "--user", "true", status=1)
    assert "ok      Sandbox: Landlock" in inside("botbattle", "doctor")

    starters = visitor.get(f"/api/games/{GAME}").json()["starters"]
    assert len(starters) == 6
    for starter in starters:
        file = visitor.get(starter["url"])
        name = re.search(r'filename="(.*)"', file.headers["Content-Disposition"])[1]
        match = visitor.start(GAME, visitor.player(file.text, name), "builtin:random")
        assert visitor.messages(match)[-1]["reason"] == "rules", starter


def test_no_way_out_works_that_does_with_the_sandbox_off(server):
    server.up()
    off, on = inside("/opt/botbattle/bin/python", "-", input=MAKES_CANARIES).splitlines()
    # The canary is in the data volume, and no link can cross from one mount to another.
    assert off.split()[1:] == [way.__name__ for way in pries.ATTEMPTS if way is not pries.link_file]
    assert on == "ok"


def test_data_outlives_the_container_and_a_backup_restores(server, tmp_path):
    contest = server.up().contest(GAME)
    source = (TESTS.parent / f"src/botbattle/games/{GAME}/bots/blocker.py").read_text()
    ada = contest.student("Ada", source)
    assert ada.active(contest) == [1]
    server.compose("exec", "botbattle", "botbattle", "backup", "backup.zip")
    server.compose("cp", "botbattle:/home/botbattle/backup.zip", tmp_path / "backup.zip")
    server.compose("stop")
    assert output_of("podman", "inspect", "--format={{.State.ExitCode}}", CONTAINER) == "0\n"

    server.compose("down")
    assert server.up().set_up_url is None
    assert ada.active(contest) == [1]

    server.compose("down", "--volumes")
    restore = "cat >backup.zip && botbattle restore backup.zip"
    with (tmp_path / "backup.zip").open() as backup:
        command = ["podman", "run", "--rm", "-i", "--volume=botbattle_data:/data", "botbattle"]
        server.compose("create", "--no-build", "--pull=never")
        output_of(*command, "sh", "-c", restore, stdin=backup)
    assert server.up().set_up_url is None
    assert ada.submit(contest, source + "\n# Again")["state"] == "passed"


@pytest.mark.parametrize("is_told", [False, True])
def test_a_slip_shows_an_address_that_works(server, is_told):
    address = f"http://{ON_THE_NETWORK}:8123/"
    server.up(BOTBATTLE_PORT="8123", BOTBATTLE_PUBLIC_URL=address * is_told)
    contest = server.contest(GAME)
    contest.student("Ada")
    slips = f"{contest.manage}/passwords"
    assert ("Only this computer" in server.teacher.read(slips)) != is_told
    if not is_told:
        server.url = server.printed_url = address
        server.open()
    login = server.teacher.find(slips, r"<br>(http\S+?)</p>")
    assert login == f"{address}accounts/login"
    assert server.stranger().get(login).status_code == 200


@contextlib.contextmanager
def quota_used_up():
    loop = ["timeout", "120", "sh", "-c", "echo $$; while :; do :; done"]
    with subprocess.Popen(["podman", "exec", CONTAINER, *loop], stdout=subprocess.PIPE) as busy:
        pid = busy.stdout.readline().decode().strip()
        try:
            yield
        finally:
            inside("sh", "-c", f"kill {pid}")


def say_ok(bot):
    """Forty turns, with 100 ms for each."""
    game = ["/opt/tests/fixtures/games/say-ok", "/opt/tests/programs/steady.py"]
    flags = ["--json", "--timeout-ms=100", "--option=turns=40"]
    stream = inside("botbattle", "play", *game, bot, *flags, stderr=subprocess.PIPE)
    return [*map(json.loads, stream.splitlines())]


def test_it_heeds_limits_and_a_quota_costs_no_timeout(server):
    server.up(BOTBATTLE_CPUS="0.5", BOTBATTLE_MEMORY="1500m")
    assert "1 of the CPU's cores, and 1,500 MiB" in inside("botbattle", "doctor")
    for ms in (60, 150):
        inside("sh", "-c", f"mkdir {ms} && echo {ms} >{ms}/ms.txt")
        inside("cp", "/opt/tests/programs/works.py", str(ms))
    with quota_used_up():
        for bot in ("60", "/opt/tests/programs/relays.py"):
            messages = say_ok(bot)
            assert messages[-1]["reason"] == "rules", turns_in(messages)
        assert say_ok("150")[-1]["reason"] == "timeout"
        assert say_ok("/opt/tests/programs/silent.py")[-1]["reason"] == "timeout"


def test_when_memory_runs_short_a_match_is_stopped_as_nobodys_loss(server):
    visitor = server.up(BOTBATTLE_MEMORY="400m").visitor()
    hoarder = visitor.player((PROGRAMS / "hoards.py").read_text())
    result = visitor.messages(visitor.start(GAME, hoarder, "builtin:random"))[-1]
    assert result["reason"] == "aborted"
    assert "short of memory" in result["detail"]
    match = visitor.start(GAME, "builtin:random", "builtin:random")
    assert visitor.messages(match)[-1]["reason"] == "rules"


@pytest.mark.timeout(900)
def test_the_cluster_profile_plays_on_its_workers_and_outlasts_its_scheduler(netavark_socket):
    server = ComposedCluster(netavark_socket)
    source = (TESTS.parent / f"src/botbattle/games/{GAME}/bots/blocker.py").read_text()
    try:
        teacher = server.up().teacher
        wait_until(lambda: "Workers: 2," in teacher.read("/manage/status"), 120)
        status = teacher.read("/manage/status")
        assert ("on PostgreSQL" in status, "Matches and contests" in status) == (True, True)
        contest = server.contest(GAME)
        assert contest.student("Ada", source).active(contest) == [1]

        output_of("podman", "restart", "--time=0", "botbattle-scheduler-1")
        assert contest.student("Ben", source + "\n# Ben's").active(contest) == [1]
        contest.finals(publish=1)
        assert len(contest.standings()) == 2
        builds = ["sh", "-c", "ls .cache/botbattle/entries/bots 2>/dev/null; true"]
        assert server.compose("exec", "cluster", *builds) == ""
        assert "Traceback" not in server.output, server.output
    finally:
        server.close_clients()
        print(server.compose("--profile=cluster", "logs", "--tail=30"))
        server.compose("--profile=cluster", "down", "--volumes")


def test_with_no_landlock_it_refuses_to_start(socket):
    flags = ["--rm", "--network=none", "--env=BOTBATTLE_LANDLOCK_ABI=0"]
    said = output_of("podman", "run", *flags, "botbattle", status=2)
    assert "gVisor has none" in said
    assert "apt install" not in said
