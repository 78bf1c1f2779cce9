import contextlib
import json
import os
import signal
import subprocess
import sys
import time

import pytest

from botbattle.bots import clock, conversation
from botbattle.bots.build import build
from botbattle.bots.source import read_bot
from botbattle.errors import HostError
from botbattle.sandbox import usage
from botbattle.sandbox.group import Group
from tests.support.matches import (
    BOTBATTLE,
    PROGRAMS,
    STEADY,
    moves,
    say_ok,
    turns,
    variant_of_say_ok,
    write,
)

pytestmark = [pytest.mark.alone, pytest.mark.needs("sandbox")]
WORKERS = ["works.py", pytest.param("Works.java", marks=pytest.mark.needs("java"))]
BUSY_LOOP = "import time\nuntil = time.time() + 120\nwhile time.time() < until: pass"


def worker(folder, ms, *, sleeps=False, program="works.py"):
    files = {program: (PROGRAMS / program).read_text(), "ms.txt": str(ms)}
    bot = write(folder, files | ({"sleep.txt": ""} if sleeps else {})).parent
    build(read_bot(bot), sandboxed=True)
    return bot


@contextlib.contextmanager
def busy_machine():
    """Four busy loops for each core."""
    count = 4 * len(os.sched_getaffinity(0))
    loops = [subprocess.Popen([sys.executable, "-c", BUSY_LOOP]) for _ in range(count)]
    try:
        yield
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()


@pytest.mark.parametrize("program", WORKERS)
def test_a_sound_bot_never_times_out_on_a_busy_machine(tmp_path, program):
    bot = worker(tmp_path, 50, program=program)
    with busy_machine():
        match = say_ok(bot, timeout_ms=100, options={"turns": 40})
    assert match.reason == "rules", match.detail
    assert all(45 <= turn["ms"] <= 100 for turn in turns(match)[1:])


@pytest.mark.parametrize("program", WORKERS)
@pytest.mark.parametrize("sleeps", [False, True])
def test_a_slow_bot_times_out_on_a_busy_machine(tmp_path, program, sleeps):
    bot = worker(tmp_path, 150, sleeps=sleeps, program=program)
    with busy_machine():
        match = say_ok(bot, timeout_ms=100)
    assert (match.winner, match.reason) == (1, "timeout")


@pytest.mark.parametrize(
    ("bot", "reason"), [("relays.py", "rules"), ("silent.py", "timeout"), ("naps.py", "timeout")]
)
def test_under_a_quota_no_threads_wait_is_charged_but_sleep_is(bot, reason, monkeypatch):
    """`make container` has a real quota. A busy machine holds threads up in the same way."""
    monkeypatch.setattr(clock, "_has_quota", lambda: True)
    built = build(read_bot(PROGRAMS / bot), sandboxed=True)
    with contextlib.closing(conversation.Conversation(built, 512, {}, 0)) as talk:
        if reason == "rules":
            assert talk.ask("board", 5000, [talk]).move == "ok"
        with busy_machine():
            failure = talk.ask("board", 150, [talk]).failure
    assert (failure.reason if failure else "rules") == reason


def test_an_answer_that_is_waiting_when_a_stalled_engine_wakes_is_on_time(tmp_path):
    game = variant_of_say_ok(
        tmp_path,
        """
        def get_player_one_board(self):
            import os
            return str(os.getpid())
        """,
    )
    bot = worker(tmp_path / "bot", 200, sleeps=True)
    command = [*BOTBATTLE, "play", game, STEADY, bot, "--json", "--timeout-ms", "400"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as engine:
        messages = []
        for line in engine.stdout:
            messages.append(json.loads(line))
            if (turn := messages[-1].get("turn")) and turn["player"] == 1:
                time.sleep(0.05)
                os.kill(int(turn["board"]), signal.SIGSTOP)
                time.sleep(0.8)
                os.kill(int(turn["board"]), signal.SIGCONT)
    assert messages[-1]["reason"] == "rules"
    assert all(m["turn"]["ms"] < 400 for m in messages if "turn" in m)


@pytest.mark.needs("c")
def test_no_thinking_on_the_opponents_time(tmp_path):
    slow = worker(tmp_path, 400, sleeps=True)
    match = say_ok(PROGRAMS / "ponders.c", opponent=slow, sandbox="on")
    assert match.reason == "rules"
    assert int(moves(match)[-1].split()[1]) < 100


@pytest.mark.needs("c")
def test_without_the_sandbox_a_bot_can_wake_itself_but_pays_for_it(tmp_path):
    slow = worker(tmp_path, 600, sleeps=True)
    match = say_ok(PROGRAMS / "ponders.c", opponent=slow, sandbox="off")
    used = int(moves(match)[-1].split()[1])
    assert used > 200
    assert sum(turn["ms"] for turn in turns(match)) > used - 100


@pytest.fixture
def sleeper():
    bot = build(read_bot(PROGRAMS / "never_reads.py"), sandboxed=True)
    with contextlib.closing(conversation.Conversation(bot, 512, {}, 0)) as talk:
        yield talk


def test_a_bot_that_is_starved_past_the_hard_cap_has_not_lost(sleeper, monkeypatch):
    def always_queued(_):
        return {"1": usage.ThreadTimes(ran_ns=0, queued_ns=0, runnable=True)}

    monkeypatch.setattr(usage, "thread_times", always_queued)
    monkeypatch.setattr(conversation, "WALL_CAP_EXTRA_NS", 0)
    with pytest.raises(HostError, match="too busy"):
        sleeper.ask("board", 200, [sleeper])


def test_without_proc_the_wall_clock_serves(sleeper, monkeypatch):
    monkeypatch.setattr(usage, "_read", lambda _: b"")
    monkeypatch.setattr(usage, "cpu_ns", lambda _: None)
    answer = sleeper.ask("board", 200, [sleeper])
    assert (answer.failure.reason, answer.ms >= 200) == ("timeout", True)


@pytest.mark.parametrize(
    "program",
    [
        pytest.param("Streams.java", marks=pytest.mark.needs("java")),
        pytest.param("streams.js", marks=pytest.mark.needs("javascript")),
    ],
)
def test_a_runtimes_compiler_and_collector_are_not_charged(program):
    match = say_ok(PROGRAMS / program, timeout_ms=300, options={"turns": 8})
    assert match.reason == "rules", match.detail
    assert all(turn["ms"] < 300 for turn in turns(match)[1:])


@pytest.mark.needs("java")
def test_javas_own_threads_are_charged_whatever_their_names():
    match = say_ok(PROGRAMS / "Disguised.java", timeout_ms=5000)
    assert [turn["ms"] > 190 for turn in turns(match)] == [True] * 3


@pytest.mark.needs("javascript")
def test_nodes_workers_and_pool_are_charged():
    played = turns(say_ok(PROGRAMS / "disguised.js", timeout_ms=5000))
    assert [turn["ms"] > 0.8 * float(turn["move"][3:]) for turn in played] == [True] * 3


@pytest.mark.needs("java")
def test_collecting_for_ever_is_late(tmp_path):
    source = "class A { public static void main(String[] a) { while (true) System.gc(); } }"
    match = say_ok(write(tmp_path, {"A.java": source}), timeout_ms=100, startup_ms=100)
    assert (match.winner, match.reason) == (1, "timeout")


def test_a_bot_that_was_paused_as_it_started_and_missed_the_resume_still_plays(way, monkeypatch):
    bot, resume = build(read_bot(STEADY), sandboxed=True), Group.resume
    with contextlib.closing(conversation.Conversation(bot, 512, {}, 0)) as talk:
        talk.pause(even_if_starting=True)
        if talk._clock.pid is None:
            monkeypatch.setattr(Group, "resume", lambda _: setattr(Group, "resume", resume))
        assert talk.ask("board", 3000, [talk]).move == "ok board"
