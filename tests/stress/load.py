"""A full classroom on one server, on loopback: python -m tests.stress.load [PHASE|FLAG]..."""

import contextlib
import json
import os
import random
import statistics
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import psutil

from botbattle.gamekit.folder import BUILT_IN_GAMES
from tests.support.matches import wait_until
from tests.support.school import ServedSchool, in_minutes

GAME = "save-the-island"
BOTS = BUILT_IN_GAMES / GAME / "bots"


class Size(NamedTuple):
    students: int = 30
    watchers: int = 200
    seconds: float = 60
    """For which the crowd stays."""
    submissions: int = 100
    last_seconds: float = 10
    spare_seconds: float = 0.5
    """Between the last submission and the deadline."""
    helpings: int = 10
    matches_per_helping: int = 1000


def edited(name="starter.py"):
    """Different each time, so that it must be built."""
    return f"# {random.random()}\n{(BOTS / name).read_text()}"


def rounded(figures):
    return json.loads(json.dumps(figures), parse_float=lambda text: round(float(text), 2))


def together(work, items):
    with ThreadPoolExecutor(len(items)) as threads:
        return list(threads.map(work, items))


class Classroom:
    """A contest whose ladder is running, and an earlier one with published results."""

    def __init__(self, school, size):
        self.school, self.size = school, size
        self.statuses = []
        self.earlier = school.contest(GAME, timeout_ms="")
        for number, name in enumerate(["greedy.py", "random.py"]):
            self.earlier.student(f"Student {number}", edited(name))
        self.earlier.finals(publish=1)
        self.contest = school.contest(GAME, timeout_ms="", has_ladder="on")
        self.students = [
            self.counted(self.contest.student(f"Student {number}"))
            for number in range(size.students)
        ]
        together(lambda student: student.submit(self.contest, edited()), self.students)
        wait_until(self.ladder_games, 120)

    def counted(self, person):
        person.event_hooks["response"] = [lambda reply: self.statuses.append(reply.status_code)]
        return person

    def ladder_games(self):
        rungs = self.school.teacher.get(f"{self.contest.api}/ladder").json()["rungs"]
        return sum(rung["games"] for rung in rungs) // 2

    def rush(self):
        """Everyone presses Run at once, and their browsers ask for what the page asks for."""
        gun, before = threading.Barrier(len(self.students)), self.ladder_games()

        def press_run(student):
            gun.wait()
            pressed = time.monotonic()
            student.get(f"/api/games/{GAME}")
            match = student.start(GAME, student.player(edited()), "builtin:random")
            with student.stream("GET", f"{match}/events") as stream:
                next(line for line in stream.iter_lines() if "midGameState" in line)
            return time.monotonic() - pressed

        waits = together(press_run, self.students)
        wait_until(lambda: self.ladder_games() > before, 60)
        return {"median s to a first move": statistics.median(waits), "slowest s": max(waits)}

    def crowd(self):
        """Students hold games open. Each visitor follows one, and watches other matches too."""
        watchers = [self.counted(self.school.person()) for _ in range(self.size.watchers)]
        games = [student.start(GAME, "human", "builtin:random") for student in self.students]
        waits, followed = [], []
        with contextlib.ExitStack() as streams:
            for number in range(len(games) + len(watchers)):
                # A live match answers only to its owner, so its followers borrow that login.
                seat = number % len(games)
                followed.append(streams.enter_context(self.students[seat].watch(games[seat])))
                followed[-1].next_prompt()
            end = time.monotonic() + self.size.seconds
            visits = [(self._watch, each) for each in watchers]
            visits += [(self._browse, each) for each in self.students]
            together(lambda visit: visit[0](visit[1], end, waits), visits)
            for student, game in zip(self.students, games, strict=True):
                student.post(f"{game}/stop")
            assert {events.rest()[-1]["detail"] for events in followed} == {
                "You stopped the match."
            }
        percentiles = statistics.quantiles(waits, n=20)
        return {
            "pages": len(waits),
            "median ms": percentiles[9],
            "95th percentile ms": percentiles[18],
        }

    def _watch(self, visitor, end, waits):
        site = f"{self.earlier.page}/results/"
        while self._pause(20, end):  # About as long as a match takes to watch.
            if random.random() < 0.5:
                self._open(visitor, waits, "/", "/api/games", f"/games/{GAME}/player")
                visitor.finish(GAME, "builtin:random", "builtin:greedy")
            else:
                files = ("", "site/games.js", "site/player.html", "site/replays/0.js")
                self._open(visitor, waits, *(site + name for name in files))

    def _browse(self, student, end, waits):
        pages = ["/contests/", self.contest.page, f"{self.contest.page}/ladder"]
        while self._pause(5, end):
            self._open(student, waits, random.choice(pages))

    def _pause(self, usual_seconds, end):
        mean = min(usual_seconds, self.size.seconds / 3)
        time.sleep(max(0, min(random.expovariate(1 / mean), end - time.monotonic())))
        return time.monotonic() < end

    @staticmethod
    def _open(person, waits, *paths):
        for path in paths:
            response = person.get(path)
            assert response.status_code == 200, path
            waits.append(response.elapsed.total_seconds() * 1000)

    def deadline(self):
        window, spare = self.size.last_seconds, self.size.spare_seconds
        self.contest.change(deadline=in_minutes(window / 60))
        start = time.monotonic()

        def submit(number):
            # Ever more of them as the end nears.
            moment = (window - spare) * ((number + 1) / self.size.submissions) ** 0.5
            time.sleep(max(0, start + moment - time.monotonic()))
            student = self.students[number % len(self.students)]
            return student, student.offer(self.contest, edited())

        sent = together(submit, range(self.size.submissions))
        accepted = [(student, reply) for student, reply in sent if reply.status_code == 201]
        states = [student.tried(reply.json()["id"])["state"] for student, reply in accepted]
        return {
            "accepted": len(accepted),
            "passed their trial": states.count("passed"),
            "slowest answer ms": max(reply.elapsed.total_seconds() for _, reply in sent) * 1000,
            "s after the deadline when all were tried": time.monotonic() - start - window,
        }

    def soak(self):
        """Single matches, series and finals."""
        self.contest.change(has_ladder="")
        source, helping = (BOTS / "starter.c").read_text(), self.size.matches_per_helping
        games = 2 * min(50, max(1, helping // 10))
        contest = self.school.contest(GAME, timeout_ms="", games=2 * games)
        pair = [contest.student(f"Student {number}") for number in range(2)]
        for student in pair:
            self.counted(student).submit(contest, source, "bot.c")

        def play(student):
            bot = student.player(source, "bot.c")
            student.outcome_of(student.start_series(GAME, bot, bot, games=games))
            for _ in range(max(6, helping // 2 - 2 * games)):
                student.finish(GAME, bot, bot)

        held = []
        for _ in range(self.size.helpings):
            together(play, pair)
            contest.finals()
            held.append(self._held())
        return {f"{name} after each helping": [each[name] for each in held] for name in held[0]}

    def _held(self):
        time.sleep(0.6)  # The server sweeps finished matches away twice a second.
        server = psutil.Process(self.school.process.pid)
        family = [server, *server.children(recursive=True)]
        return {
            "processes": len(family),
            "descriptors": sum(process.num_fds() for process in family),
            "threads": server.num_threads(),
            "temporary files": len(list((self.school.data.parent / "tmp").rglob("*"))),
            "server MiB": server.memory_info().rss >> 20,
        }


def measure(folder, size, phases, flags=()):
    """Yields each phase's name and figures. A 5xx or a logged error is fatal."""
    (folder / "tmp").mkdir()
    with ServedSchool(folder, *flags, env=os.environ | {"TMPDIR": str(folder / "tmp")}) as school:
        classroom = Classroom(school, size)
        for phase in phases:
            yield phase, getattr(classroom, phase)()
        assert max(classroom.statuses) < 500
        assert school.output.endswith("Press Ctrl-C to stop it.\n"), school.output


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["BOTBATTLE_CACHE"] = f"{scratch}/cache"
        flags = [word for word in sys.argv[1:] if word.startswith("--")]
        chosen = [word for word in sys.argv[1:] if word not in flags]
        chosen = chosen or ["rush", "crowd", "deadline", "soak"]
        for name, figures in measure(Path(scratch), Size(), chosen, flags):
            print(name, rounded(figures), flush=True)
    print("No answer was a 5xx, and the server logged no error.")
