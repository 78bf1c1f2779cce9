"""A report for a large class, on loopback: python -m tests.web.copying.scale [STUDENTS]

Every entry is a renamed copy of one of a few Python bots, so there are as many leads as can be.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

from botbattle.gamekit.folder import find_game
from tests.support.large_class import enrol_with
from tests.support.matches import wait_until
from tests.support.school import School
from tests.web.copying import bots
from tests.web.copying.scene import Report

_MOST_SECONDS = 7200
_GAME = "tile-merge"


def compare(report):
    began = time.monotonic()
    report.start()
    for stage in ("Reading the source", "Gathering positions", "bots asked"):
        while stage in report.read() and time.monotonic() - began < _MOST_SECONDS:
            time.sleep(2)
        print(f"  {stage}: done after {time.monotonic() - began:.0f} s", flush=True)
    wait_until(lambda: "data-busy" not in report.teacher.get(report.page).text)


def show_time(teacher, path):
    times = []
    for _ in range(5):
        began = time.process_time()
        teacher.read(path)
        times.append(time.process_time() - began)
    print(f"{path}: {sorted(times)[2] * 1000:.0f} ms of CPU")


def main(students=1000):
    originals = [bot for bot in bots.read(_GAME).values() if bot.suffix == "py"]
    sources = (
        bots.renamed(originals[number % len(originals)], f"s{number}").source
        for number in range(students)
    )
    with tempfile.TemporaryDirectory() as folder:
        os.environ["BOTBATTLE_CACHE"] = f"{folder}/cache"
        with School(Path(folder)) as school:
            defaults = school.services.execution.set_up(find_game(_GAME), {}).options
            options = {f"option-{name}": value for name, value in defaults.items()}
            contest = school.contest(_GAME, seats=1, timeout_ms=1000, **options)
            school.in_thread(enrol_with, contest.number, sources)
            report = Report(contest)
            for title in ("The first report", "Again, with nothing changed"):
                print(title)
                compare(report)
            print("Leads:", school.teacher.find(report.page, r"All: (\d+)"))
            show_time(school.teacher, report.page)
            show_time(school.teacher, school.teacher.find(report.page, r'"lead" href="(.*?)"'))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
