"""A bot's sandbox is kept between its matches, and nothing else is."""

import json
import os
import random
import signal
import tempfile
from pathlib import Path

import pytest

import botbattle
from botbattle import cache
from botbattle.bots.source import read_bot
from botbattle.execution.service import Execution
from botbattle.filetree import MIB
from botbattle.gamekit.folder import find_game
from botbattle.match.spec import MatchSpec, Seat
from botbattle.match.stream.messages import turns_in
from botbattle.match.stream.replay import read_replay
from botbattle.sandbox import interpreter, launcher
from botbattle.sandbox.launch import HOME, SCRATCH, Launch
from botbattle.sandbox.probe import walls
from botbattle.sandbox.starting import start
from botbattle.tournament import run_tournament
from tests.sandbox.walls import WAYS, use
from tests.support.matches import (
    SAY_OK,
    STEADY,
    moves,
    processes_named,
    say_ok,
    turns,
    wait_until,
    write,
)

pytestmark = pytest.mark.needs("sandbox")


@pytest.fixture(params=["both", "landlock"])
def run_python(request, tmp_path, monkeypatch):
    """Runs a program to its end. Returns its launcher's id on the host, and what it printed."""
    use(request.param, monkeypatch)
    write(tmp_path, {"data.txt": "fresh"})
    python = interpreter.executable()

    def run_python(source, *toolchain, **variables):
        write(tmp_path, {"bot.py": source})
        launch = Launch(
            [interpreter.PYTHON, f"{HOME}/bot.py"],
            {HOME: str(tmp_path), interpreter.ENVIRONMENT: str(interpreter.clean_environment())},
            [str(python), str(python.parent.parent / "lib"), *toolchain],
            {},
            64 * MIB,
            sandboxed=True,
            scratch_copies={"data.txt": "data.txt"},
            walls=walls(),
            match_variables=variables,
        )
        with start(launch) as process:
            assert process.ending(30).status == 0, process.stderr.read()
            status = Path(f"/proc/{process.program_pid()}/status").read_text()
            return int(status.split("PPid:")[1].split()[0]), process.stdout.read().decode().strip()

    yield run_python
    launcher.close_idle()


def test_a_toolchain_under_tmp_costs_a_bot_no_memory(run_python):
    source = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    with tempfile.NamedTemporaryFile(dir=SCRATCH) as library:
        library.truncate(100 * MIB)
        first, peak_kib = run_python(source, library.name)
        assert int(peak_kib) < 50_000
        assert run_python(source, library.name)[0] == first


def test_each_match_is_a_new_process_of_the_same_launcher(run_python):
    source = "import os; print(os.getpid(), os.environ['SEED'])"
    (parent, first), (same_parent, second) = (run_python(source, SEED=seed) for seed in "12")
    assert parent == same_parent
    assert first.split()[0] != second.split()[0]
    assert (first.split()[1], second.split()[1]) == ("1", "2")


def test_a_launcher_never_holds_a_seed(run_python):
    seed = "9182736450" * 2
    parent, _ = run_python("import os; os.environ['SEED']", SEED=seed)
    memory = b""
    with Path(f"/proc/{parent}/mem").open("rb", buffering=0) as file:
        for line in Path(f"/proc/{parent}/maps").read_text().splitlines():
            if line.split()[1].startswith("rw"):
                low, high = (int(edge, 16) for edge in line.split()[0].split("-"))
                memory += os.pread(file.fileno(), high - low, low)
    assert (b"bot.py" in memory, seed.encode() in memory) == (True, False)


@pytest.mark.parametrize(
    "change",
    [
        "open('note', 'w')",
        "os.mkdir('a'); os.rmdir('a')",
        "open('data.txt', 'r+').write('stale')",
        "file = open('data.txt', 'r+b'); view = mmap.mmap(file.fileno(), 5); view[0]; view[0] = 1",
        "for _ in range(1_500): os.mkdir('a', 0o300); os.chdir('a')",
    ],
)
def test_a_scratch_folder_that_was_touched_is_not_used_again(run_python, change):
    look = "import mmap, os\nprint(os.getcwd(), os.listdir(), open('data.txt').read())\n"
    first, before = run_python(look + change)
    second, after = run_python(look)
    assert first != second
    assert after.endswith(" ['data.txt'] fresh")
    assert before.startswith("/tmp ") or not Path(before.split()[0]).exists()


def test_a_bot_cannot_reach_its_launcher(run_python):
    source = """
        import os, signal
        parent = os.getppid()
        for attempt in (
            lambda: os.kill(parent, signal.SIGCONT),
            lambda: open(f"/proc/{parent}/mem", "rb"),
            lambda: os.readlink(f"/proc/{parent}/fd/0"),
        ):
            try:
                attempt()
            except PermissionError:
                print("blocked")
    """
    assert run_python(source)[1].split() == ["blocked"] * 3


def test_a_launcher_that_was_killed_while_idle_is_replaced(run_python):
    first, _ = run_python("")
    os.kill(first, signal.SIGKILL)
    wait_until(lambda: launcher._idle[-1].listen() or launcher._idle[-1].problem)
    assert run_python("print('well')")[1] == "well"


def test_a_tournaments_matches_share_a_launcher_and_no_seed(tmp_path, monkeypatch):
    use("landlock", monkeypatch)  # Where a bot is told its launcher's true id.
    source = "import os, random\nwhile input(): print('ok', os.getppid(), random.random())"
    name = f"bot{random.getrandbits(64)}"
    bot = write(tmp_path, {f"{name}.py": source})
    run_tournament(SAY_OK, [bot, STEADY], games=4, jobs=1, out=tmp_path / "out")
    said = [
        next(turn.move.split() for turn in turns_in(read_replay(path)) if turn.move.count(" ") == 2)
        for path in (tmp_path / "out").rglob("*.jsonl.gz")
    ]
    assert [len(set(column)) for column in zip(*said, strict=True)] == [1, 1, 4]
    assert processes_named(name) == []


LOOKS_AT_ITSELF = """
import gc, os, signal, sys, threading
def depth():
    try:
        return depth() + 1
    except RecursionError:
        return 0
seen = [
    sorted(sys.modules), sorted(globals()), __name__, sys._getframe().f_back, depth(), sys.flags,
    sys.orig_argv[1:-1], sys.argv == [__file__], sys.path[0] == os.path.dirname(__file__),
    [(s.name, s.encoding, s.seekable(), s.write_through) for s in (sys.stdin, sys.stdout)],
    [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGPIPE)],
    hash("text"), gc.get_freeze_count(), threading.active_count(), os.umask(0),
]
print(seen, file=sys.stderr)
import ctypes, random, socket
assert ctypes.CDLL(None).abs(-1) == 1 and socket.socketpair()
input()
print("ok", os.environ["BOTBATTLE_SEED"], random.random())
input()
1 / 0
"""


def test_a_python_bot_cannot_tell_how_it_was_started(tmp_path, monkeypatch):
    bot = write(tmp_path, {"bot.py": LOOKS_AT_ITSELF})
    matches = [say_ok(bot, sandbox="off")]
    for way in WAYS:
        use(way, monkeypatch)
        matches.append(say_ok(bot))
    logs = [[line for turn in turns(match) for line in turn["stderr"]] for match in matches]
    assert len({log[0] for log in logs}) == 1
    assert all(sum("  File " in line for line in log) == 1 for log in logs)
    [move] = {moves(match)[0] for match in matches}
    _, seed, number = move.split()
    assert float(number) == random.Random(int(seed)).random()


def test_each_seed_gives_random_another_start(tmp_path):
    bot = write(tmp_path, {"bot.py": "import random\nwhile input(): print('ok', random.random())"})
    played = [botbattle.play(SAY_OK, bot, bot, seed=seed) for seed in (1, 2)]
    assert len({moves(match, seat)[0] for match in played for seat in (1, 2)}) == 4


@pytest.mark.parametrize("name", ["random", "struct", "math"])
def test_a_bots_own_module_still_comes_first(tmp_path, name):
    main = f"import {name}\nwhile input(): print('ok', {name}.mine)"
    write(tmp_path, {"main.py": main, f"{name}.py": f"mine = {json.dumps(name)}"})
    assert moves(say_ok(tmp_path))[0] == f"ok {name}"


def test_a_bot_that_was_removed_and_built_again_gets_a_new_sandbox(way, tmp_path):
    source = read_bot(write(tmp_path, {"again.py": f"{STEADY.read_text()}# {tmp_path}"}))
    with Execution(sandboxed=True) as execution:
        job, game = execution.job(), find_game(str(SAY_OK))
        for _ in range(2):
            seats = (Seat("again", job.build(source)),) * 2
            match = job.match(MatchSpec(game, seats, 1, keep_warm=True))
            assert list(match.events())[-1].reason == "rules"
            cache.forget_builds([source.version])
