import os
import subprocess
import sys
from pathlib import Path

import pytest

from botbattle.filetree import MIB
from botbattle.sandbox import bubblewrap
from botbattle.sandbox.launch import HOME, Launch
from tests.support.matches import moves, processes_named, say_ok, wait_until, write


@pytest.mark.needs("sandbox")
@pytest.mark.parametrize("nearby", [0, 1000], ids=["by listing", "by guessing"])
def test_the_sandboxed_program_is_found(tmp_path, monkeypatch, nearby):
    monkeypatch.setattr(bubblewrap, "_NEARBY_PIDS", nearby)
    launch = Launch(["/bin/cat"], {HOME: str(tmp_path)}, [], {}, 64 * MIB, sandboxed=True)
    with bubblewrap.BubblewrapProcess(launch) as cat:
        cat.stdin.write(b"hello")
        assert wait_until(lambda: cat.stdout.read(5)) == b"hello"
        assert Path(f"/proc/{cat.program_pid()}/comm").read_text() == "cat\n"


def test_without_the_sandbox_a_bots_folders_end_with_its_match(tmp_path):
    source = """
        import os
        open("notes.txt", "w").close()
        while input():
            print("ok", os.getcwd(), __file__, sep="|")
    """
    match = say_ok(write(tmp_path, {"bot.py": source}), sandbox="off")
    _, scratch, program = moves(match)[0].split("|")
    assert (Path(scratch).exists(), Path(program).exists()) == (False, False)


OWNER = """
import os, sys, time
from botbattle.sandbox.bubblewrap import BubblewrapProcess
from botbattle.sandbox.launch import HOME, Launch
launch = Launch(["/bin/cat"], {HOME: sys.argv[1]}, [], {}, 1 << 26, True, False, {"a": "pipe"})
sandbox = BubblewrapProcess(launch)
while not (init := sandbox._report().get("child-pid")):
    time.sleep(0.01)
if sys.argv[2] == "paused":
    sandbox.pause()
print(init, flush=True)
input()
"""


@pytest.mark.needs("sandbox")
@pytest.mark.parametrize("state", ["running", "paused"])
def test_a_half_made_sandbox_ends_with_its_owner(tmp_path, state):
    os.mkfifo(tmp_path / "pipe")  # Copying it keeps bubblewrap in the middle of setting up.
    command = [sys.executable, "-c", OWNER, tmp_path, state]
    with (
        (tmp_path / "pipe").open("r+b", buffering=0),
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as owner,
    ):
        init = int(owner.stdout.readline())
        assert init in processes_named("bwrap --args")
        owner.kill()
        wait_until(lambda: init not in processes_named("bwrap --args"))
