"""A student's commands on Windows.

`make windows` runs these in a Windows Python. Otherwise they run in this one, less what is POSIX's.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.matches import BIDS, TESTS, run, variant_of_say_ok, write, write_zip
from tests.support.school import School, bot

WINDOWS_PYTHON = os.environ.get("WINDOWS_PYTHON")
WITHOUT_POSIX = """
import os, select, sys
import botbattle.file_lock
sys.modules.update(dict.fromkeys(["fcntl", "resource", "termios", "botbattle.sandbox.libc"]))
del os.fork, os.killpg, os.pread, os.pwrite, select.poll, select.POLLIN
"""


def real_windows(test):
    """Too slow for CI, or meaningless there, where a skip would be a failure."""
    test.__test__ = bool(WINDOWS_PYTHON)
    return test


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    with School(tmp_path_factory.mktemp("school")) as running:
        yield running


@pytest.fixture
def url(school):
    return school.resume().listen().url


@pytest.fixture
def python(tmp_path):
    def start(code, *arguments, input="", **variables):
        if not WINDOWS_PYTHON:
            command = [sys.executable, "-Pc", WITHOUT_POSIX + code]
        elif code == "import botbattle.__main__":
            command = ["wine", Path(WINDOWS_PYTHON).parent / "Scripts/botbattle.exe"]
        else:
            command = ["wine", WINDOWS_PYTHON, "-Pc", code]
        env = os.environ | {"NO_PROXY": "127.0.0.1", "BROWSER": ""} | variables
        if WINDOWS_PYTHON:
            del env["BOTBATTLE_CACHE"]
        done = subprocess.run(
            [*command, *map(str, arguments)],
            input=input,
            capture_output=True,
            errors="replace",
            cwd=tmp_path,
            env=env,
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return start


@pytest.fixture
def windows(python):
    def command(*arguments, status=0, **settings):
        done = python("import botbattle.__main__", *arguments, **settings)
        assert done.returncode == status, (done.stdout, done.stderr)
        return done

    return command


def test_a_receipt_is_checked(windows):
    stored = TESTS / "stored/fixtures"
    receipt = stored / "fourth/marks/seven"
    assert (
        "40 out of 100" in windows("grade", stored / "first/higher.zip", "--verify", receipt).stdout
    )


def test_the_package_imports_and_says_what_it_cannot_do(python):
    done = python(
        "from botbattle import *\n"
        "try: play('tic-tac-toe', 'builtin:random', 'builtin:random')\n"
        "except UserError as error: print(error)"
    )
    assert done.stdout.startswith("botbattle.play cannot work on Windows")


def test_a_game_can_be_simulated(python):
    done = python(
        "from botbattle import simulate\n"
        "sim = simulate('light-cycles', seed=1)\n"
        "while not sim.copy().over: sim.step(dict.fromkeys(sim.to_move, 'N'))\n"
        "print(sim.ranks)"
    )
    assert done.stdout.strip() == "[1, 1]"


@pytest.mark.parametrize("words", ["serve --port 1", "play tic-tac-toe human human"])
def test_what_cannot_work_names_what_can(windows, words):
    said = windows(*words.split(), status=2).stderr
    assert said.count("\n") == 1
    for word in ("play --server", "compare --server", "submit", "view", "inputs", "WSL"):
        assert word in said


def test_help_loads_every_command(windows):
    assert windows("--help").stdout.count("Needs WSL") >= 8


def test_a_new_bot_plays_on_a_server_and_its_replay_opens(windows, url, tmp_path):
    wrote = windows("new", "bot", "tile-merge", "-o", "my bot.py").stdout
    assert wrote.replace("'", '"').endswith('botbattle play tile-merge "my bot.py" --server URL\n')
    windows("new", "bot", "tic-tac-toe")
    words = ["play", "tic-tac-toe", "my_bot.py", "builtin:perfect", "--seed", 3]
    told = windows(*words, "-o", "match.jsonl.gz", BOTBATTLE_SERVER=url).stdout
    assert "Player 2 (perfect) wins" in told or "A draw" in told
    sent = windows("inputs", "match.jsonl.gz", "--player", 1).stdout
    assert sent.startswith("1;000000000\n")
    # With no word of another version: the game's files have the same hash on every system.
    viewed = windows("view", "match.jsonl.gz", "--html", "match.html")
    assert viewed.stderr == "Wrote match.html. Open it in a browser.\n"
    run("view", "match.jsonl.gz", "--html", "here.html", cwd=tmp_path)
    assert (tmp_path / "match.html").read_bytes() == (tmp_path / "here.html").read_bytes()


def test_compare_gives_what_it_gives_on_linux_and_carries_on(windows, url, tmp_path):
    def figures(done):
        return json.loads(done.stdout, parse_float=lambda text: round(float(text), 9))

    write(tmp_path, {"new/main.py": "import lib.rest", "new/lib/rest.py": bot(9), "old.py": bot(1)})
    flags = ["new", "old.py", "--games", 2, "--seed", 5, "--timeout-ms", 30_000, "--json"]
    here = figures(run("compare", BIDS, *flags, cwd=tmp_path))
    for _ in range(2 if WINDOWS_PYTHON else 1):
        there = windows("compare", "bids", *flags, "--server", url, "--out", "kept")
        assert figures(there) == here
    assert ("Carrying on from the 4 games" in there.stderr) == bool(WINDOWS_PYTHON)
    assert "importmap" in (tmp_path / "kept/site/player.html").read_text()


def test_a_new_game_is_asked_for_its_seats(windows, tmp_path):
    assert "WSL" in windows("new", "game", "table", "--players", 3).stdout
    assert windows("new", "bot", "table").stdout.count("builtin:random") == 2


@real_windows
def test_games_lists_what_it_lists_on_linux(windows):
    def without_paths(done):
        return [line for line in done.stdout.splitlines() if "rules:" not in line]

    assert without_paths(windows("games")) == without_paths(run("games"))


@real_windows
def test_submit(windows, school, url, tmp_path):
    contest = school.contest()
    page = contest.student("Ada Byron").press(f"{contest.page}/token", 200).text
    write(tmp_path, {"mine/src/main.py": bot(9), "mine/src/other.py": bot(1), "mine/é.txt": ""})
    token = page.partition('id="token">')[2][:43]
    done = windows("submit", r".\mine:src\main.py", "--server", url, "--token", token)
    assert "Version 1 works" in done.stdout


@real_windows
def test_a_person_types_moves(windows, url):
    words = ["play", "bids", "human", "builtin:five", "--option", "die=1", "--server", url]
    assert "(You) wins after 3 turns (27 to 15)" in windows(*words, input="9\r\n" * 3).stdout


@real_windows
def test_view_hands_the_match_to_the_browser(python, tmp_path):
    run("play", "tic-tac-toe", "builtin:random", "builtin:random", "-o", tmp_path / "match.jsonl")
    code = (
        "import atexit, time; atexit.register(time.sleep, 1)\n"
        "import sys, urllib.request, webbrowser\n"
        "def fetch(url): print(urllib.request.urlopen(url).read(15), file=sys.stderr)\n"
        "webbrowser.open = fetch\n"
        "from botbattle.cli import main; main()\n"
    )
    done = python(code, "view", "match.jsonl")
    assert ("random-1 vs random-2" in done.stdout, "<!doctype html>" in done.stderr) == (True, True)


@real_windows
def test_a_zipped_game_is_unpacked_only_inside_the_cache(windows, tmp_path):
    rules = {"game.py": (BIDS / "game.py").read_text()}
    write_zip(tmp_path / "good.zip", rules)
    assert "play good.zip my_bot.py --server" in windows("new", "bot", "good.zip").stdout
    write_zip(tmp_path / "bad.zip", rules | {f"Z:{tmp_path}/escaped.txt": "x"})
    assert "outside its own folder" in windows("new", "bot", "bad.zip", status=2).stderr
    assert not (tmp_path / "escaped.txt").exists()


@real_windows
def test_a_game_that_crashes_still_gives_a_starter(windows, tmp_path):
    variant_of_say_ok(tmp_path, "__import__('os')._exit(3)\n")
    assert "Wrote my_bot.py" in windows("new", "bot", "variant").stdout


@real_windows
def test_only_one_holds_a_lock(python):
    done = python(
        "from botbattle import file_lock as f\n"
        "a, b = open('x', 'w'), open('x', 'r+')\n"
        "f.lock(a)\n"
        "try: f.lock(b, wait=False)\n"
        "except BlockingIOError: print('held')\n"
        "f.unlock(a); f.lock(b, wait=False); print('free')"
    )
    assert done.stdout.split() == ["held", "free"]
