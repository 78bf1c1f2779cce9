"""Short ways to play real matches in a test."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import tempfile
import textwrap
import time
import zipfile
from pathlib import Path

import botbattle
from botbattle.match.stream.messages import encode
from tests.support.preloaded import Command, can_fork_for

TESTS = Path(__file__).parent.parent
PROGRAMS = TESTS / "programs"
SAY_OK = TESTS / "fixtures/games/say-ok"
BIDS = TESTS / "fixtures/games/bids"
STEADY = PROGRAMS / "steady.py"
BOTBATTLE = [sys.executable, "-P", "-m", "botbattle"]


def say_ok(bot, *, seat=2, opponent=STEADY, options=None, **settings):
    """A match of a game whose only legal moves start with "ok"."""
    bots = (opponent, bot) if seat == 2 else (bot, opponent)
    return botbattle.play(SAY_OK, *bots, seed=1, options=options, **settings)


def of_type(match, kind):
    return [message for message in match.messages if message["messageType"] == kind]


def turns_in(messages):
    """In either format. The result's `turns` is a count."""
    found = [[m["turn"]] if "turn" in m else m.get("turns") for m in messages]
    return [turn for each in found if isinstance(each, list) for turn in each]


def turns(match, seat=2):
    return [turn for turn in turns_in(match.messages) if turn["player"] == seat]


def moves(match, seat=2):
    return [turn["move"] for turn in turns(match, seat)]


def as_objects(messages):
    return [json.loads(encode(message)) for message in messages]


def as_lines(objects):
    return "".join(json.dumps(each) + "\n" for each in objects).encode()


def write(folder, files):
    """Write {path: text or bytes}, and return the first one's path."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(
            content if isinstance(content, bytes) else textwrap.dedent(content).encode()
        )
    return folder / next(iter(files))


def write_zip(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def variant_of(game, folder, body):
    """A game folder whose class is this game's, with `body` added to it."""
    source = (game / "game.py").read_text() + textwrap.indent(textwrap.dedent(body), "    ")
    return write(folder, {"variant/game.py": source}).parent


def variant_of_say_ok(folder, body):
    return variant_of(SAY_OK, folder, body)


def scripted(folder, *answers):
    """A bot that gives these answers, one for each board, and then exits."""
    source = f"for answer in {answers!r}:\n    input()\n    print(answer)\n"
    return write(folder, {f"says-{'-'.join(map(str, answers))}.py": source})


def run(*arguments, input="", timeout=None, **settings):
    """The botbattle command, as a real process."""
    if not (settings.keys() <= {"cwd", "env"} and can_fork_for(settings.get("env"))):
        command, settings = [*BOTBATTLE, *map(str, arguments)], settings | {"timeout": timeout}
        return subprocess.run(command, input=input, capture_output=True, text=True, **settings)
    with contextlib.ExitStack() as cleanup:
        streams = [cleanup.enter_context(tempfile.TemporaryFile("w+")) for _ in range(3)]
        os.pwrite(streams[0].fileno(), input.encode(), 0)
        process = Command(arguments, streams, **settings)
        cleanup.callback(process.kill)
        status = process.wait(timeout)
        for stream in streams:
            stream.seek(0)
        return subprocess.CompletedProcess(arguments, status, streams[1].read(), streams[2].read())


def wait_until(condition, seconds=30):
    began = time.monotonic()
    while not (value := condition()):
        waited = time.monotonic() - began
        assert waited < seconds, "gave up waiting"
        # Ever less often, since asking takes the CPU from what is being waited for.
        time.sleep(min(0.02 + waited / 8, 0.3))
    return value


def signal_another_thread(pid):
    """SIGTERM for the process, which Linux then offers first to the thread that was named."""

    def is_sent():
        for thread in {int(task.name) for task in Path(f"/proc/{pid}/task").iterdir()} - {pid}:
            with contextlib.suppress(ProcessLookupError):
                os.kill(thread, signal.SIGTERM)
                return True
        return False

    time.sleep(0.5)  # For the main thread to fall asleep.
    wait_until(is_sent)


def processes_named(word):
    """The ids of live processes with this word in their command line."""
    listing = subprocess.run(["ps", "-axww", "-o", "pid=,args="], capture_output=True, text=True)
    return [int(line.split()[0]) for line in listing.stdout.splitlines() if word in line]
