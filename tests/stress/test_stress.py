"""Each stress script, small and seeded. How fast anything is belongs to the full runs."""

import os
import subprocess
import sys

import pytest

from tests.stress import faults, finals, fuzz, load
from tests.support.matches import SAY_OK, STEADY, say_ok
from tests.support.school import ServedSchool


@pytest.mark.parametrize("parser", fuzz.PARSERS)
def test_a_parser_accepts_damaged_input_or_refuses_it_with_a_reason(parser):
    outcomes = fuzz.fuzz(fuzz.PARSERS[parser], seed=1, cases=300)
    assert outcomes["accepted"] > 0 < outcomes["refused"]


@pytest.mark.slow
def test_no_damaged_request_is_answered_with_a_5xx(tmp_path):
    with ServedSchool(tmp_path) as school:
        outcomes = fuzz.fuzz(fuzz.Routes(school), seed=1, cases=150)
    assert outcomes["accepted"] > 0 < outcomes["refused"]


@pytest.mark.needs("linux")
@pytest.mark.slow
def test_killing_a_worker_a_bot_and_the_server_changes_no_result(tmp_path):
    report = faults.kill_things(
        tmp_path, 1, ["worker", "web", "server", "bot"], games=4, students=4
    )
    assert report["killed"] == {"worker": 1, "web": 1, "server": 1, "bot": 1}


@pytest.mark.needs("sandbox")
@pytest.mark.slow
def test_a_full_disk_changes_no_result(tmp_path):
    assert faults.fill_the_disk(tmp_path, 1, times=1, games=4, students=4)["finals"] > 0


FILLS_THE_DISK_THEN_PLAYS = """
import contextlib, sys, tempfile, botbattle
with open(tempfile.gettempdir() + "/filler", "wb", 0) as filler, contextlib.suppress(OSError):
    while filler.write(bytes(4096)):
        pass
print(botbattle.play(*sys.argv[1:], sandbox="off").reason)
"""


@pytest.mark.needs("sandbox")
def test_a_worker_that_starts_on_a_full_disk_voids_a_match_and_kills_nobody(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    say_ok(STEADY, sandbox="off")  # Builds it.
    command = [*faults.ON_A_SMALL_DISK, faults.MOUNT, disk, sys.executable, "-Pc"]
    command += [FILLS_THE_DISK_THEN_PLAYS, SAY_OK, STEADY, STEADY]
    done = subprocess.run(command, env=os.environ | {"TMPDIR": str(disk)}, capture_output=True)
    assert (done.returncode, done.stdout) == (0, b"aborted\n"), done.stderr


@pytest.mark.needs("c", "linux")
@pytest.mark.slow
def test_a_small_classroom_is_served_and_leaves_nothing_behind(tmp_path):
    size = load.Size(
        3,
        watchers=6,
        seconds=2,
        submissions=6,
        last_seconds=60,
        spare_seconds=59,
        helpings=2,
        matches_per_helping=20,
    )
    figures = dict(load.measure(tmp_path, size, ["rush", "crowd", "deadline", "soak"]))
    assert figures["deadline"]["accepted"] == figures["deadline"]["passed their trial"] == 6
    files = figures["soak"]["temporary files after each helping"]
    assert files[0] == files[-1]


@pytest.mark.slow
def test_small_finals_are_timed_across_a_restart(tmp_path):
    figures = finals.measure(tmp_path, students=5, rounds=2)
    assert figures["games"] == 8
    assert 0 < figures["% outside matches, without the restart"] < 100
