"""`play --server` and `compare --server`, against the same commands on this machine."""

import json
import os
import re
import signal
import socket
import subprocess

import pytest

from botbattle.execution.remote.arena import RemoteArena
from botbattle.execution.remote.connection import Connection
from botbattle.match.playing import Prompt
from botbattle.match.stream.replay import read_replay
from tests.support.matches import BIDS, BOTBATTLE, as_objects, run, write
from tests.support.school import School, bot
from tests.web.relay import Relay

ENV = {"NO_PROXY": "127.0.0.1"}
GENEROUS = ["--timeout-ms", 20_000]
# It logs characters at which some readers break a line.
LOGS = "import sys\nwhile input():\n    print('é\\u2028\\x85', file=sys.stderr)\n    print(7)\n"
TUNED = "import os\nwhile input():\n    print(os.environ['BOTBATTLE_PARAM_BID'])\n"


@pytest.fixture
def url(site):
    return site.listen().url


@pytest.fixture
def command(tmp_path):
    write(tmp_path, {"tuned.py": TUNED})
    write(tmp_path, {"my bot (1).py": LOGS, "low.py": bot(1), "broken.py": "def"})

    def start(*words, status=0, input="", **variables):
        done = run(*words, input=input, cwd=tmp_path, env=os.environ | ENV | variables)
        assert (done.returncode, "Traceback" in done.stderr) == (status, False), done.stderr
        return done

    return start


def timeless(text):
    return re.sub(r'"(ms|bankMs)": ?[\d.]+|[\d.,]+ ms', "", text)


def saved(path):
    return timeless(json.dumps(as_objects(read_replay(path))))


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("bids", ["my bot (1).py", "tuned.py@bid=3", "builtin:nine@x=1", "--json"]),
        ("bids", ["my bot (1).py", "human", *["builtin:nine"] * 2, "--option", "rounds=2"]),
        ("sealed", ["human", "low.py", "low.py", "--json", "--bank-ms", 500, "--memory-mb", 99]),
    ],
)
def test_play_tells_and_saves_the_same(command, url, games, tmp_path, game, words):
    words = [*words, "--seed", 4, *GENEROUS]
    folder = BIDS if game == "bids" else games / game
    # The input ends before the third round.
    settings = {"input": "x\n3\n4\n", "status": int(game == "sealed")}
    here = command("play", folder, *words, "-o", "here.jsonl", **settings)
    there = command("play", game, *words, "-o", "there.jsonl", "--server", url, **settings)
    assert (timeless(there.stdout), there.stderr) == (timeless(here.stdout), here.stderr)
    assert saved(tmp_path / "there.jsonl") == saved(tmp_path / "here.jsonl")
    if game == "sealed":
        assert "PEAR" not in there.stdout and "PEAR" in saved(tmp_path / "there.jsonl")


def test_play_goes_on_from_a_replay(command, url):
    command("play", "bids", "low.py", "-o", "first.jsonl", "--server", url)
    words = ["builtin:nine", "--from", "first.jsonl", "--turn", 2, *GENEROUS]
    there = command("play", BIDS, *words, "--server", url).stdout
    assert there.count("from the replay") == 2
    assert timeless(there) == timeless(command("play", BIDS, *words).stdout)


@pytest.mark.parametrize(
    "words",
    [
        ["tuned.py@bid=2", "my bot (1).py", "--players", 3, "--games", 3, "--json"],
        ["low.py", "low.py", "--against", "builtin:nine", "--games", 2, "--option", "die=2"],
    ],
)
def test_compare_finds_the_same(command, site, url, words):
    words = ["compare", BIDS, *words, "--seed", 8, *GENEROUS]
    kept = len(site.services.arena.matches._matches)
    here, there = command(*words), command(*words, "--server", url)
    assert (there.stdout, there.stderr) == (here.stdout, here.stderr)
    assert len(site.services.arena.matches._matches) <= kept


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("play bids low.py --memory-mb 513", "allows --memory-mb up to 512 in this game, not 513"),
        ("play bids low.py --sandbox off", "cannot honour --sandbox"),
        ("play bids low.py --option size=1", "no option 'size'"),
        ("play bids low.py --seed -1", "The seed must be"),
        ("play bids broken.py", "SyntaxError"),
        ("play bids builtin:nobody", "has no built-in bot 'nobody'"),
        ("play sealed low.py", "Sealed is for"),
        ("play chess low.py", "There is no game called 'chess'"),
        ("play edited/bids low.py", "is not the same as edited/bids"),
        ("compare bids low.py broken.py", "SyntaxError"),
        ("compare bids low.py low.py --scheduler x", "cannot honour --scheduler"),
    ],
)
def test_refusals(command, url, tmp_path, words, said):
    write(tmp_path, {"edited/bids/game.py": (BIDS / "game.py").read_text() + "\n"})
    assert said in command(*words.split(), "--server", url, status=2).stderr


@pytest.mark.parametrize(
    "limits", [{"timeoutMs": 30_001}, {"startupMs": 3001}, {"bankMs": 1}, {"memoryMb": 1}]
)
def test_the_server_itself_holds_to_its_limits(site, limits):
    wanted = {"game": "bids", "players": ["builtin:nine"], "limits": limits}
    assert site.visitor().post("/api/matches", json=wanted).status_code == 400


def test_the_variable_gives_way_to_this_machine_and_the_flag_does_not(command, url):
    assert "its own limits" in command("play", "bids", "low.py", BOTBATTLE_SERVER=url).stderr
    assert "server" not in command("play", BIDS, "low.py", BOTBATTLE_SERVER=url).stderr
    words = ["play", "tic-tac-toe", "builtin:random", "builtin:random"]
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        down = f"127.0.0.1:{deaf.getsockname()[1]}"
        assert "Playing on this machine" in command(*words, BOTBATTLE_SERVER=down).stderr
        assert "Cannot reach" in command(*words, "--server", down, status=1).stderr


def test_ctrl_c_stops_the_match_and_keeps_its_replay(url, tmp_path):
    words = ["play", "bids", "human", "-o", tmp_path / "match.jsonl", "--server", url]
    pipes = dict.fromkeys(["stdin", "stdout"], subprocess.PIPE)
    with subprocess.Popen([*BOTBATTLE, *words], env=os.environ | ENV, **pipes) as process:
        next(line for line in process.stdout if b"Your move" in line)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
    assert read_replay(tmp_path / "match.jsonl")[-1].detail == "The match was stopped with Ctrl-C."


def test_a_broken_stream_is_taken_up_where_it_broke(site, url, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with Relay(site.port) as relay:
        connection = Connection(relay.url)
        match = RemoteArena(connection, None, "bids", {}, print).match(["human"], 1, {"die": 1})
        lines = []
        for event in match.raw_events():
            if isinstance(event, Prompt):
                relay.cut()
                relay.mend()
                match.send_move(event, "2")
            else:
                lines.append(event)
        assert (lines, match.result.scores) == (match.whole_stream(), (6,))
        connection.close()


def test_an_arena_that_needs_a_login_takes_a_token(command, tmp_path):
    with School(tmp_path / "school") as school:
        contest = school.contest()
        page = contest.student("Ada Byron").press(f"{contest.page}/token", 200).text
        school.teacher.press("/manage/people/policy", arena_needs_login="on")
        words = ["play", "bids", "low.py", "--server", school.listen().url + "contests/"]
        assert "needs a login" in command(*words, "--token", "bb_wrong", status=2).stderr
        token = page.partition('id="token">')[2][:43]
        assert "scores" in command(*words, BOTBATTLE_TOKEN=token).stdout
