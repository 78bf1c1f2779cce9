"""A thousand students submit within five minutes: python -m tests.stress.thousand [FLAG]...

STUDENTS and WITHIN_SECONDS, in the environment, change those numbers.
"""

import os
import random
import re
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from tests.stress.load import GAME, edited, rounded
from tests.support.school import ServedSchool
from tests.web.contests.roster.test_enrolling import upload


def pauses():
    """As site/live.js makes between its looks at a busy page."""
    return (min(0.7 * 1.25**number, 3) for number in range(200))


def enrolled(contest, count):
    """From a roster, and logged in."""
    upload(contest, "Name,ID\n" + "".join(f"Student No{n:04},S{n}\n" for n in range(count)))
    slips = contest.teacher.get(f"{contest.manage}/passwords").text
    logins = re.findall(r">(student\.[\w.]+)</dd>.*?code.>([\w-]+)<", slips, re.DOTALL)
    assert len(logins) == count

    def log_in(login):
        person = contest.school.person()
        person.headers["Connection"] = "close"  # A thousand sockets would pass the usual limit.
        person.timeout = 300
        person.log_in(*login)
        return person

    with ThreadPoolExecutor(4) as threads:
        return list(threads.map(log_in, logins))


def submit_together(school, count, seconds):
    """Each opens their page, uploads, waits on it for the verdict, and looks at the ladder."""
    contest = school.contest(GAME, timeout_ms="", has_ladder="on")
    students, waits, trials = enrolled(contest, count), [], []
    dice = random.Random(1)
    moments = sorted(dice.uniform(0, seconds) for _ in students)

    def opened(person, path):
        response = person.get(path)
        assert response.status_code == 200, path
        waits.append(response.elapsed.total_seconds() * 1000)
        return response.text

    def visit(student):
        upload_at = re.search(r"/contests/entries/\d+/upload", opened(student, contest.page))[0]
        sent = time.monotonic()
        reply = student.press(upload_at, files={"files": ("bot.py", edited())})
        waits.append(reply.elapsed.total_seconds() * 1000)
        for pause in pauses():
            if "data-busy" not in (page := opened(student, contest.page)):
                break
            time.sleep(pause)
        trials.append(time.monotonic() - sent)
        opened(student, f"{contest.page}/ladder")
        return ">Works<" in page

    began, visits = time.monotonic(), []
    with ThreadPoolExecutor(count) as threads:
        for number, (student, moment) in enumerate(zip(students, moments, strict=True)):
            time.sleep(max(0, began + moment - time.monotonic()))
            visits.append(threads.submit(visit, student))
            if number % 25 == 0:
                threads.submit(opened, school.teacher, contest.manage)
    server = psutil.Process(school.process.pid)
    family = [
        server,
        *(each for each in server.children() if "web_processes" in str(each.cmdline())),
    ]
    percentiles = statistics.quantiles(waits, n=20)
    return {
        "accepted and passed": sum(each.result() for each in visits),
        "pages": len(waits),
        "median ms": percentiles[9],
        "95th percentile ms": percentiles[18],
        "median s to a verdict": statistics.median(trials),
        "slowest s to a verdict": max(trials),
        "server's CPU s": sum(sum(each.cpu_times()[:2]) for each in family),
        "server MiB": sum(each.memory_info().rss for each in family) >> 20,
        "data MiB": sum(path.stat().st_size for path in school.data.rglob("*")) >> 20,
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["BOTBATTLE_CACHE"] = f"{scratch}/cache"
        count = int(os.environ.get("STUDENTS", 1000))
        seconds = float(os.environ.get("WITHIN_SECONDS", 0.3 * count))
        with ServedSchool(Path(scratch), *sys.argv[1:]) as served:
            print(rounded(submit_together(served, count, seconds)))
            assert served.output.endswith("Press Ctrl-C to stop it.\n"), served.output
