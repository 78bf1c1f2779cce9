"""A game that hangs or crashes takes one match with it, and no process outlives its match."""

import json
import os
import secrets
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import msgspec
import psutil
import pytest

import botbattle
from botbattle.errors import HostError
from botbattle.gamekit.folder import open_game
from botbattle.match.playing import Prompt
from botbattle.match.seating import take_seat
from botbattle.match.spec import Limits, MatchSpec, Seat
from botbattle.match.stream.messages import encode_lines
from botbattle.match.stream.visibility import without_logs
from botbattle.match.workers import current_call, forkserver
from botbattle.match.workers.channel import CountSeats
from botbattle.match.workers.pool import WorkerPool
from botbattle.match.workers.supervisor import Match, ask_game
from tests.support.matches import (
    BOTBATTLE,
    SAY_OK,
    STEADY,
    processes_named,
    say_ok,
    turns,
    variant_of_say_ok,
    wait_until,
    write,
)

SANDBOXES = [pytest.param("on", marks=pytest.mark.needs("sandbox")), "off"]
SHOWS_PID = "def get_player_one_board(self): return str(__import__('os').getpid())\n"


@pytest.fixture
def pool():
    with WorkerPool() as workers:
        yield workers


def match_of(pool, game, *players, private=False):
    folder = open_game(game)
    seats = [take_seat(folder, str(player), sandboxed=False) for player in players]
    seats = [Seat(seat.name, seat.bot, private) for seat in seats]
    return Match(pool, MatchSpec(folder, tuple(seats), 1))


@pytest.fixture
def stubborn_bot(tmp_path):
    """Moves once, then ignores its input and every signal it can, under a name of its own."""
    source = """
        import signal, time
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGIO):
            signal.signal(number, signal.SIG_IGN)
        print("ok")
        time.sleep(100)
    """
    return write(tmp_path, {f"stubborn{secrets.token_hex(6)}.py": source})


@pytest.mark.parametrize(
    "hang",
    [
        "while True: pass",
        "sum(range(10**14))",
        "while True:\n        try: __import__('time').sleep(9)\n        except BaseException: pass",
    ],
    ids=["loop", "inside C", "swallows exceptions"],
)
def test_a_hang_is_a_game_error_that_says_where(tmp_path, monkeypatch, hang):
    monkeypatch.setattr(current_call, "CALL_SECONDS", 1)
    game = variant_of_say_ok(tmp_path, f"def update_board(self, move, player):\n    {hang}")
    match = botbattle.play(game, STEADY, STEADY)
    assert (match.outcome, match.reason) == ("void", "game_error")
    assert "update_board took more than 1 s" in match.detail
    assert 'File "game.py", line' in match.detail
    monkeypatch.undo()
    assert say_ok(STEADY).reason == "rules"


def test_a_worker_is_reused_and_replaced_once_lost(tmp_path):
    game = variant_of_say_ok(tmp_path, SHOWS_PID)

    def worker_pid():
        return int(turns(botbattle.play(game, STEADY, STEADY), 1)[0]["board"])

    first = worker_pid()
    assert worker_pid() == first != os.getpid()
    os.kill(first, signal.SIGKILL)
    wait_until(lambda: subprocess.run(["ps", "-p", str(first)], capture_output=True).returncode)
    assert worker_pid() != first


def test_a_worker_lost_in_a_match_voids_it(pool, tmp_path):
    match = match_of(pool, variant_of_say_ok(tmp_path, SHOWS_PID), "human", STEADY)
    for event in match.events():
        if isinstance(event, Prompt):
            os.kill(int(event.board), signal.SIGKILL)
    assert (match.result.outcome, match.result.reason) == ("void", "aborted")


def test_a_person_retries_without_limit_and_a_stale_move_is_ignored(pool):
    match = match_of(pool, SAY_OK, "human", STEADY)
    typed, messages, prompts = iter(["a", "b", "c", "ok", "ok", "ok"]), [], []
    for event in match.raw_events():
        if isinstance(event, Prompt):
            for earlier in prompts:
                match.send_move(earlier, "ok stale")
            prompts.append(event)
            match.send_move(event, next(typed))
        else:
            messages.append(json.loads(event))
    assert match.result.reason == "rules"
    assert [m["turn"]["move"] for m in messages if m.get("humanOrBot") == "human"] == [*"abc"]
    asking = [m["enableHumanInput"] for m in messages if "enableHumanInput" in m]
    assert asking == [True, False, True, False, True, False, False, False]


def test_a_person_forfeits_on_a_refused_timeout(pool, tmp_path):
    game = variant_of_say_ok(tmp_path, "def get_human_timeout_in_milliseconds(self): return 50")
    match = match_of(pool, game, STEADY, "human")
    list(match.events())
    assert (match.result.winner, match.result.reason) == (1, "timeout")


def test_a_private_seats_log_is_in_one_place_only(pool, tmp_path):
    game = variant_of_say_ok(
        tmp_path,
        """
        def get_mid_game_state(self, move, stderr, player):
            return __import__("botbattle").GameState(stderr)
        """,
    )
    source = (
        "import sys\ninput()\nprint('secret', file=sys.stderr)\nprint('ok')\nsys.exit('secret')"
    )
    match = match_of(pool, game, STEADY, write(tmp_path, {"bot.py": source}), private=True)
    messages = list(match.events())
    assert b"secret" in encode_lines(messages)
    assert b"secret" not in encode_lines(without_logs({2}, message) for message in messages)


def test_a_sandbox_that_fails_to_start_is_nobodys_loss(pool):
    folder = open_game(SAY_OK)
    seat = take_seat(folder, str(STEADY), sandboxed=False)
    launch = msgspec.structs.replace(seat.bot.launch, sandboxed=True, folders={"/bot": "/missing"})
    broken = Seat("broken", msgspec.structs.replace(seat.bot, launch=launch))
    match = Match(pool, MatchSpec(folder, (seat, broken), 1))
    list(match.events())
    assert (match.result.outcome, match.result.reason) == ("void", "aborted")


@pytest.mark.parametrize("sandbox", SANDBOXES)
def test_no_bot_outlives_its_match(stubborn_bot, sandbox):
    assert say_ok(stubborn_bot, options={"turns": 2}, sandbox=sandbox).reason == "rules"
    assert processes_named(stubborn_bot.name) == []


@pytest.mark.needs("linux")
def test_without_the_sandbox_a_bots_children_end_with_it(tmp_path):
    word = secrets.token_hex(8)
    source = f"""
        import subprocess, sys
        subprocess.Popen([sys.executable, "-c", "import time; time.sleep(100)", "{word}"])
        print("ok")
    """
    assert say_ok(write(tmp_path, {"bot.py": source}), sandbox="off").reason == "crash"
    assert processes_named(word) == []


@pytest.mark.parametrize("sandbox", SANDBOXES)
@pytest.mark.parametrize(
    ("number", "status"),
    [
        (signal.SIGINT, 130),
        (signal.SIGTERM, 130),
        pytest.param(signal.SIGKILL, -9, marks=pytest.mark.needs("linux")),
    ],
)
@pytest.mark.parametrize("opponent", [STEADY, "human"], ids=["thinking", "paused"])
def test_no_bot_outlives_the_engine(stubborn_bot, sandbox, number, status, opponent):
    command = [*BOTBATTLE, "play", SAY_OK, stubborn_bot, opponent, "--json", "--sandbox", sandbox]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*command, "--timeout-ms", "90000"], **pipes) as engine:
        while b"midGameState" not in engine.stdout.readline():
            assert engine.poll() is None
        assert set(processes_named(stubborn_bot.name)) - {engine.pid}
        engine.send_signal(number)
        assert engine.wait() == status
        if number == signal.SIGKILL:
            wait_until(lambda: not processes_named(stubborn_bot.name))
        else:
            assert processes_named(stubborn_bot.name) == []
            assert json.loads(engine.stdout.readlines()[-1])["reason"] == "aborted"
        assert engine.stderr.read() == b""


def test_a_script_needs_no_main_guard_and_loads_no_django(tmp_path):
    source = f"""
        import sys, botbattle
        print(botbattle.play({str(SAY_OK)!r}, {str(STEADY)!r}, {str(STEADY)!r}).winner)
        print({{"django", "numpy"}} & set(sys.modules))
    """
    script = write(tmp_path, {"script.py": source, "here/random.py": "raise SystemExit"})
    done = subprocess.run([sys.executable, script], capture_output=True, cwd=tmp_path / "here")
    assert done.stdout == b"1\nset()\n"


def test_no_clock_runs_during_a_break(pool):
    spec = match_of(pool, SAY_OK, "human", STEADY).spec
    spec = msgspec.structs.replace(spec, slice_ms=60_000, limits=Limits(timeout_ms=300))
    breaks = []
    match = Match(pool, spec, on_break=lambda: breaks.append(time.sleep(0.4)))
    for event in match.events():
        if isinstance(event, Prompt):
            match.send_move(event, "ok")
    assert (match.result.reason, len(breaks)) == ("rules", 3)


@pytest.mark.parametrize(
    "failure", ["__import__('os')._exit(1)", "sum(range(10**14))"], ids=["crash", "hang"]
)
def test_no_quick_turn_is_lost_with_its_worker(tmp_path, monkeypatch, failure):
    monkeypatch.setattr(current_call, "CALL_SECONDS", 1)
    game = variant_of_say_ok(
        tmp_path,
        f"""
        played = 0
        def validate_move(self, move, player):
            self.played += 1
            if self.played > 777:
                {failure}
        """,
    )
    match = botbattle.play(game, STEADY, STEADY, options={"turns": 1000})
    assert (match.reason, match.turns) == ("game_error", 777)
    assert len(turns(match, 1) + turns(match, 2)) == 777


def test_a_turn_arrives_while_the_next_bot_still_thinks(pool, stubborn_bot):
    spec = match_of(pool, SAY_OK, STEADY, stubborn_bot).spec
    match = Match(pool, msgspec.structs.replace(spec, limits=Limits(timeout_ms=90_000)))
    for number, _ in enumerate(match.events(), 1):
        if number == 5:  # The start, the first state, and the three turns before the long one.
            match.stop()
    assert (match.result.reason, match.result.turns) == ("aborted", 3)


def test_messages_larger_than_a_pipe_arrive_whole(tmp_path):
    game = variant_of_say_ok(tmp_path, "def get_complete_board(self): return 'x' * 300_000")
    states = [m for m in botbattle.play(game, STEADY, STEADY).messages if "gameData" in m]
    assert [state["gameData"] for state in states] == [{"board": "x" * 300_000}] * 8


def test_descriptors_stay_open_until_the_fork_server_has_them(pool):
    """macOS can lose those that are closed in transit."""
    server = pool.warm_up()
    server._process.send_signal(signal.SIGSTOP)
    with ThreadPoolExecutor() as threads:
        acquiring = threads.submit(pool.acquire, open_game(SAY_OK))
        wait_until(server._lock.locked)
        time.sleep(0.1)
        is_waiting = server._lock.locked()
        server._process.kill()
        assert is_waiting
        with pytest.raises(HostError, match="could not start a worker"):
            acquiring.result(30)
    pool.acquire(open_game(SAY_OK)).close()


def test_the_fork_server_ends_quietly_when_its_owner_dies_with_a_receipt_unread():
    owner, requests = socket.socketpair()
    with requests:
        requests.send(b"!")
        owner.close()
        command = [sys.executable, "-m", forkserver.__name__, str(requests.fileno())]
        ended = subprocess.run(
            command, pass_fds=[requests.fileno()], capture_output=True, timeout=60
        )
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_a_worker_that_is_lost_just_before_a_question_is_the_hosts_failure(pool, monkeypatch):
    game = open_game(SAY_OK)
    worker = pool.acquire(game)
    os.kill(worker.pid, signal.SIGKILL)
    wait_until(lambda: not psutil.pid_exists(worker.pid))
    monkeypatch.setattr(pool, "acquire", lambda _: worker)
    with pytest.raises(HostError, match="was lost"):
        ask_game(pool, CountSeats(game), tuple[int, int])
