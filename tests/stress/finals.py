"""Swiss finals for a large class, with one restart: python -m tests.stress.finals [STUDENTS]

When each game ended is read from its replay's time of writing. A round is "in matches" from the
end of its first game to the end of its last, so that first game counts as outside them.
"""

import contextlib
import itertools
import json
import os
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from botbattle.tournament.storage.store import replay_path
from tests.support.matches import TESTS, wait_until
from tests.support.school import ServedSchool
from tests.support.server import DATABASE

GAMES = 2
READS = 20
OPTIONS = {
    "option-columns": 7,
    "option-rows": 6,
    "option-opening_moves": 4,
    "option-opening_moves_with_human": 0,
}
LONGEST_SECONDS = 1800
# Each student's copy differs in a comment, and so has a build and favourite columns of its own.
BOT = """import random, sys
likes = random.Random(open(__file__).read()).choices(range(1, 10), k=7)
for line in sys.stdin:
    top_row = line.split(";")[1].split("/")[0]
    free = [column for column in range(7) if top_row[column] == "0"]
    print(random.choices(free, [likes[column] for column in free])[0])
"""
# The trials then build each bot, as they would have before real finals.
ENROL = """
import pathlib, sys
from botbattle.web.server import settings
from botbattle.web.server.data import database, folder
data = folder.open_data_folder(pathlib.Path(sys.argv[1]))
settings.set_up_django(data, {"default": database.chosen_database(data.path, None)})
from botbattle.web.contests.models import Submission
from tests.support.large_class import enrol_many
enrol_many(int(sys.argv[2]), int(sys.argv[3]), sys.argv[4])
Submission.objects.update(state="queued")
"""


def ask(school, query):
    with contextlib.closing(sqlite3.connect(school.data / DATABASE, timeout=30)) as database:
        return database.execute(query).fetchone()[0]


def cpu_seconds(school):
    """Of the server's own process, without its workers and bots."""
    return sum(psutil.Process(school.process.pid).cpu_times()[:2])


def enter(school, students, rounds):
    """A contest in which each student has a bot that has passed its trial."""
    contest = school.contest("connect-four", format="swiss", games=GAMES, rounds=rounds, **OPTIONS)
    command = [sys.executable, "-c", ENROL, *map(str, [school.data, contest.number, students, BOT])]
    subprocess.run(command, check=True, cwd=TESTS.parent, timeout=LONGEST_SECONDS)
    count = "select count(*) from contests_submission where state = '{}'".format
    wait_until(lambda: not ask(school, count("queued")), LONGEST_SECONDS)
    assert ask(school, count("passed")) == students
    return contest


def watch_until(contest, condition):
    """With the teacher's page open, which asks for news as often as it does in a browser."""
    asked_at = 0

    def look():
        nonlocal asked_at
        if time.monotonic() - asked_at > 0.7:
            assert "Failed" not in (page := contest.teacher.read(f"{contest.manage}/finals")), page
            asked_at = time.monotonic()
        return condition()

    wait_until(look, LONGEST_SECONDS)


def reading(contest, rounds):
    """The server's CPU milliseconds for a page's first reader, and for each later one."""
    school, figures = contest.school, {}
    contest.teacher.press(f"{contest.finished()}/publish", rounds=rounds)
    site = contest.teacher.find(contest.page, r'href="([^"]*)#rounds"')
    # A round fewer has not been counted yet.
    contest.teacher.press(f"{contest.finished()}/publish", rounds=rounds - 1)
    files = [site + name for name in ("", "site/games.js", "site/stamp.txt", "site/replays/0.js")]
    for path in [contest.page, f"{contest.api}/standings", *files, f"{contest.manage}/finals"]:
        for count in (1, READS):
            before = cpu_seconds(school)
            for _ in range(count):
                contest.teacher.get(path).raise_for_status()
            figures.setdefault(path, []).append(round((cpu_seconds(school) - before) / count * 1e3))
    return figures


def measure(folder, students, rounds=10):
    """The server is killed in the last round, when it has the most to find again."""
    per_round = students // 2 * GAMES
    total, games = rounds * per_round, folder / "data/runs/1"
    with ServedSchool(folder) as school:
        contest = enter(school, students, rounds)
        began, cpu = time.time(), -cpu_seconds(school)
        contest.start_finals()
        watch_until(contest, replay_path(games, total - per_round + 1).exists)
        cpu += cpu_seconds(school)
        school.interrupt(signal.SIGKILL)
        killed = time.time()
    with ServedSchool(folder) as contest.school:
        school = contest.school
        watch_until(contest, lambda: ask(school, "select state from contests_run") == "finished")
        ended, cpu = time.time(), cpu + cpu_seconds(school)
        assert "Void" not in school.teacher.read(f"{contest.manage}/finals")
        pages = reading(contest, rounds)
    played = [json.loads(line) for line in (games / "results.jsonl").read_text().splitlines()]
    assert sorted(game["number"] for game in played) == list(range(1, total + 1))
    assert len({frozenset(game["players"]) for game in played}) == total // GAMES
    assert {game["reason"] for game in played} == {"rules"}

    ends = sorted(replay_path(games, game["number"]).stat().st_mtime for game in played)
    # From the last game before the kill to the first after it. The teacher logs in meanwhile.
    restart = next((b - a for a, b in itertools.pairwise([*ends, ended]) if a <= killed < b), 0)
    by_round = [ends[start : start + per_round] for start in range(0, total, per_round)]
    in_matches = sum(each[-1] - each[0] for each in by_round) - restart * (killed < ends[-1])
    return {
        "games": total,
        "seconds, with the restart": round(ended - began, 1),
        "% outside matches, without the restart": round(
            100 - 100 * in_matches / (ended - began - restart), 1
        ),
        "seconds for the restart": round(restart, 1),
        "seconds before the first game had ended": round(ends[0] - began, 1),
        "seconds after the last": round(ended - ends[-1], 1),
        "CPU seconds of the server's own process": round(cpu, 1),
        "CPU ms for a first reader, and for a later one": pages,
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["BOTBATTLE_CACHE"] = f"{scratch}/cache"
        size = int(sys.argv[1]) if sys.argv[1:] else 1000
        for name, figure in measure(Path(scratch), size).items():
            print(f"{name}: {figure}")
