"""Real bots on a machine that is said to be small. `make stress` uses a real limit."""

import contextlib
import errno
from types import SimpleNamespace

import psutil
import pytest

from botbattle.bots.source import read_bot
from botbattle.execution import memory
from botbattle.execution.batches.base import BatchSettings
from botbattle.execution.batches.local import LocalBatch
from botbattle.execution.batches.records import table_matches
from botbattle.execution.capacity import Capacity
from botbattle.execution.errors import BusyError
from botbattle.execution.service import Execution
from botbattle.gamekit.folder import find_game
from botbattle.match.playing import Prompt
from botbattle.match.spec import Limits, MatchSpec, Seat
from tests.support.matches import SAY_OK, STEADY, wait_until, write

GAME, LIMITS = find_game(str(SAY_OK)), Limits(timeout_ms=30_000)
HOLDS = (
    "import time\nheld = b'x' * ({} << 20)\nwhile input():\n    time.sleep({})\n    print('ok')\n"
)


class SmallMachine:
    def __init__(self, spare_mb):
        self.spare_mb = spare_mb
        capacity = Capacity.for_server()._replace(cores=2, free_mb=self.free_mb)
        self.execution = Execution(capacity, sandboxed=False)

    def free_mb(self):
        """Less what the large bots hold, above the guard's own reserve."""
        held = 0
        for process in psutil.Process().children(recursive=True):
            with contextlib.suppress(psutil.Error):
                size = process.memory_info().rss >> 20
                held += size if size > 70 and "holds" in str(process.cmdline()) else 0
        return 256 + self.spare_mb - held

    def person_against(self, bot, visitor):
        """The match, once the bot has moved and the person is asked."""
        job = self.execution.visitors_job(visitor)
        seats = Seat("bot", job.build(read_bot(bot))), Seat("You", None)
        match = job.match(MatchSpec(GAME, seats, 1, limits=LIMITS))
        match.rest = match.events()
        match.prompt = next((each for each in match.rest if isinstance(each, Prompt)), None)
        return match


def finished(match):
    if match.prompt:
        match.send_move(match.prompt, "ok")
    for event in match.rest:
        if isinstance(event, Prompt):
            match.send_move(event, "ok")
    return match.result


def test_a_match_is_refused_only_when_memory_is_short_and_the_operator_is_told():
    machine = SmallMachine(spare_mb=100)
    with machine.execution:
        playing = [machine.person_against(STEADY, f"student {n}") for n in range(6)]
        machine.spare_mb = 10
        with pytest.raises(BusyError, match="more memory, or lower the bots' limit: --memory-mb"):
            machine.person_against(STEADY, "latecomer")
        assert {finished(match).reason for match in playing} == {"rules"}
        assert finished(machine.person_against(STEADY, "alone")).reason == "rules"


def test_the_largest_match_is_stopped_as_nobodys_loss_and_the_rest_play_on(tmp_path):
    machine = SmallMachine(spare_mb=1000)
    bots = [write(tmp_path, {f"holds-{mb}.py": HOLDS.format(mb, 0)}) for mb in (1, 200, 100)]
    with machine.execution:
        small, large, middling = (machine.person_against(bot, bot.name) for bot in bots)
        machine.spare_mb = 250
        wait_until(lambda: machine.free_mb() > 256)
        stopped = finished(large)
        assert (stopped.reason, stopped.winner, "short of memory" in stopped.detail) == (
            "aborted",
            None,
            True,
        )
        assert [finished(match).reason for match in (small, middling)] == ["rules"] * 2


def test_a_batch_of_heavy_bots_ends_with_every_game_decided(tmp_path):
    machine = SmallMachine(spare_mb=300)
    source = read_bot(write(tmp_path, {"holds.py": HOLDS.format(100, 0.05)}))
    limits = Limits(timeout_ms=30_000, memory_mb=1_000_000)
    with machine.execution as execution:
        batch = LocalBatch(execution.job(), BatchSettings(GAME, {}, limits), at_once=2)
        batch.build({"a": source, "b": source})
        played = list(batch.play(table_matches(["a", "b"], [1, 2])))
    assert [game.record.reason for game in played] == ["rules"] * 4


class Playing:
    def __init__(self, *versions):
        seats = [SimpleNamespace(bot=SimpleNamespace(version=each)) for each in versions]
        self.spec, self.stops = SimpleNamespace(seats=seats, game=GAME), []
        self.stop = self.stops.append


@pytest.fixture
def guarded(monkeypatch):
    """Two matches in 556 MiB, of which 256 are the reserve. `events` come one to a reading."""
    hog, other = Playing("hog", "built-in"), Playing("modest", "built-in")
    used, events = {hog: 0, other: 100}, []

    def free_mb():
        free = 556 - sum(used.values())
        if events:
            events.pop(0)()
        return free

    monkeypatch.setattr(memory, "_used_mb", lambda _: dict(used))
    with contextlib.closing(memory.MemoryGuard(free_mb, 4096, 2, "The server")) as guard:
        assert all(guard.admit(match, has_set_aside=False) for match in used)
        yield guard, hog, other, used, events


def test_no_match_is_stopped_for_memory_that_has_just_come_free(guarded):
    _, hog, other, used, events = guarded
    events += [lambda: used.update({hog: 400}), lambda: used.update({hog: 0}), int, int]
    wait_until(lambda: not events)
    assert (hog.stops, other.stops) == ([], [])


def test_the_guard_outlasts_a_failed_reading_and_remembers_only_the_table(guarded):
    guard, hog, other, used, events = guarded

    def fail():
        used[hog] = 400
        raise OSError(errno.EMFILE, "Too many open files")

    events.append(fail)
    wait_until(lambda: hog.stops)
    assert guard.is_heavy(Playing("built-in", "hog").spec)
    assert not guard.is_heavy(other.spec)
