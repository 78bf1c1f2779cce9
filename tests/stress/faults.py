"""Finals and marking while things die and the disk fills: python -m tests.stress.faults [SEED]"""

import contextlib
import errno
import json
import os
import random
import signal
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import psutil

from botbattle.tournament import grade, run_tournament
from tests.support.cluster import Cluster
from tests.support.matches import wait_until, write
from tests.support.school import ServedSchool, bot, files_in

# It draws on the seed alone, so a game that is played again goes the same way.
GAMBLER = """import os, random, time  # {}
dice = random.Random(os.environ["BOTBATTLE_SEED"])
while input():
    time.sleep(0.03)
    print(dice.randrange(4))
"""
# In a mount namespace of its own, so that it needs no rights and fills nothing else.
ON_A_SMALL_DISK = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
TWO_WEB_PROCESSES = "--workers=2"
LARGE_BOT = 1 << 20
MOUNT = 'mount -t tmpfs -o size=24m tmpfs "$0" && exec "$@"'


class Finals:
    """A Swiss contest at tables of four, in which each round depends on every result before it.

    Its class is marked after each run of the finals.
    """

    def __init__(self, folder, school, games, students):
        self.folder, self.runs, self.games = folder, 0, games
        self.contest = school.bids(4, die=6, format="swiss", games=games, rounds=3)
        self.sources = [GAMBLER.format(number) for number in range(students)]
        for number, source in enumerate(self.sources):
            self.contest.student(f"Student {number}", source)
        self.side = school.contest()
        self.side_entry = self.side.student("Student 5").entry(self.side)
        self.accepted = []
        self.contest.add_private_bot("gambler.py", GAMBLER)
        self.start()

    def start(self):
        """With a new seed, so that the marking has games to play."""
        self.contest.start_finals()
        form = self.contest.rubric_form(("opponents/gambler", 100), games=4, seed=self.runs)
        self.school.teacher.press(f"{self.contest.manage}/rubric", **form)

    @property
    def school(self):
        return self.contest.school

    def status(self):
        return self.school.teacher.read(f"{self.contest.manage}/finals")

    def keep_playing(self, data=None):
        if "Cancel" not in self.status() + self.school.teacher.read(f"{self.contest.manage}/marks"):
            self.check(data)
            self.start()

    def submit(self, size=8):
        source = bot(1, secret=random.randbytes(size).hex())
        response = self.school.teacher.offer(self.side, source, entry=self.side_entry)
        assert response.status_code in (201, 503), response.text
        if response.status_code == 201:
            self.accepted.append(response.json()["id"])
        return response

    def check(self, data=None):
        """That the run's games are just those of the same tournament, undisturbed."""
        teacher, run = self.school.teacher, self.contest.finished()
        assert "Void" not in self.status(), self.status()
        teacher.press(f"{run}/publish", rounds=3)
        played = teacher.get(f"{self.contest.api}/matches").json()
        saved = (data or self.school.data) / "runs" / run.rpartition("/")[2] / "tournament.json"
        settings = json.loads(saved.read_text())
        keys = sorted(settings["bots"], key=lambda key: int(key.rpartition("-")[2]))
        bots = [
            write(self.folder / "bots", {f"{key}.py": source})
            for key, source in zip(keys, self.sources, strict=True)
        ]
        undisturbed = run_tournament(
            self.folder / "bids",
            bots,
            players=4,
            rounds=3,
            options=settings["game"]["options"],
            format="swiss",
            games=settings["plan"]["games"],
            seed=settings["seed"],
        )
        names = {key: f"Student {number}." for number, key in enumerate(keys)}
        assert [(m["players"], m["seed"], m["ranks"], m["reason"]) for m in played] == [
            ([names[key] for key in m.players], m.seed, list(m.ranks), m.reason)
            for m in undisturbed.matches
        ]
        marks = list(self.contest.marked().values())
        rubric = write(
            self.folder / "rubric", files_in(teacher.get(f"{self.contest.manage}/rubric.zip"))
        )
        assert marks == [each.mark for each in grade(self.folder / "bids", bots, rubric=rubric)]
        assert {teacher.tried(each)["state"] for each in self.accepted} <= {"passed"}
        self.runs += 1


def descendants(kind, ancestors):
    """Of processes that this script started."""
    found = []
    for ancestor in ancestors:
        with contextlib.suppress(psutil.Error):
            for process in psutil.Process(ancestor.pid).children(recursive=True):
                with contextlib.suppress(psutil.Error):
                    words = " ".join(process.cmdline())
                    is_forked = "forkserver" in words and process.ppid() != ancestor.pid
                    sign = {"worker": is_forked, "web": "web_processes" in words}
                    if sign.get(kind, "bot.py" in words):
                        found.append(process)
    return found


def kill_things(folder, seed, victims, games=8, students=9):
    """Each in turn, at a random moment. With a scheduler among them, finals go to a cluster."""
    dice, killed = random.Random(seed), Counter()
    with contextlib.ExitStack() as cleanup:
        flags, cluster, workers = [TWO_WEB_PROCESSES], None, []
        if "scheduler" in victims:
            cluster = Cluster(folder / "cluster-0", cleanup)
            flags, workers = [*flags, "--scheduler", cluster.address], cluster.add_workers("one")
        finals = Finals(
            folder, cleanup.enter_context(ServedSchool(folder, *flags)), games, students
        )

        def kill_one(kind):
            finals.keep_playing()
            with contextlib.suppress(IndexError, psutil.NoSuchProcess):
                victim = dice.choice(descendants(kind, [finals.school.process, *workers]))
                victim.kill()
                if kind == "web":  # A request on one of its connections is lost with it.
                    victim.wait(30)
                return True
            return False

        for number, victim in enumerate(victims, 1):
            finals.keep_playing()
            finals.submit()
            time.sleep(dice.uniform(0, 1))
            if victim == "server":
                finals.school.interrupt(signal.SIGKILL)
                assert "Traceback" not in finals.school.output, finals.school.output
                finals.contest.school = cleanup.enter_context(ServedSchool(folder, *flags))
            elif victim == "scheduler":
                cluster.scheduler.kill()
                cluster.scheduler.wait()
                port = cluster.address.rpartition(":")[2]
                cluster = Cluster(folder / f"cluster-{number}", cleanup, port)
                workers = cluster.add_workers("one")
            else:
                wait_until(lambda kind=victim: kill_one(kind), 120)
            killed[victim] += 1
        finals.check()
        return {"killed": dict(killed), "finals": finals.runs, "submissions": len(finals.accepted)}


def fill_the_disk(folder, seed, times, games=8, students=9):
    """The data, the build cache and temporary files are all on it."""
    dice, disk = random.Random(seed), folder / "data"
    disk.mkdir()
    settings = {
        "launcher": [*ON_A_SMALL_DISK, MOUNT, disk],
        "env": os.environ | {"TMPDIR": str(disk), "BOTBATTLE_CACHE": f"{disk}/cache"},
    }
    with ServedSchool(folder, TWO_WEB_PROCESSES, **settings) as school:
        inside = Path(f"/proc/{school.process.pid}/root{disk}")
        finals, refusals = Finals(folder, school, games, students), 0
        for _ in range(times):
            finals.keep_playing(inside)
            finals.submit()
            time.sleep(dice.uniform(0, 0.5))
            until = time.monotonic() + 2
            with (inside / "filler").open("wb", buffering=0) as filler:
                while time.monotonic() < until:  # It takes up what is freed in the meantime, too.
                    _write_until_full(filler)
                    response = finals.submit()
                    refusals += response.status_code == 503
                    assert response.status_code == 201 or "cannot save" in response.text
                    assert school.teacher.get(finals.contest.manage).status_code == 200
                    time.sleep(0.2)
                # A small bot may fit in room that the database already holds.
                _write_until_full(filler)
                response = finals.submit(LARGE_BOT)
                assert response.status_code == 503 and "cannot save" in response.text
                refusals += 1
            (inside / "filler").unlink()
        assert finals.submit(LARGE_BOT).status_code == 201
        finals.check(inside)
        return {"filled": times, "finals": finals.runs, "submissions refused with a 503": refusals}


def _write_until_full(file):
    try:
        while True:
            file.write(bytes(1 << 16))
    except OSError as error:
        assert error.errno == errno.ENOSPC


if __name__ == "__main__":
    seed = int(sys.argv[1]) if sys.argv[1:] else 1
    at_home = ["worker", "bot"] * 20 + ["web"] * 10 + ["server"] * 15
    on_a_cluster = ["worker", "bot", "scheduler"] * 10 + ["server"] * 5
    for victims in (at_home, on_a_cluster, None):
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["BOTBATTLE_CACHE"] = f"{scratch}/cache"
            if victims:
                random.Random(seed).shuffle(victims)
                print(kill_things(Path(scratch), seed, victims), flush=True)
            else:
                print(fill_the_disk(Path(scratch), seed, times=5), flush=True)
    print("Every run's games and marks equal an undisturbed run's. Every submission passed.")
