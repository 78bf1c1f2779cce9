"""A hall that follows a projector, on loopback: python -m tests.stress.audience"""

import asyncio
import bisect
import json
import os
import statistics
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import psutil

from tests.stress.load import GAME, edited
from tests.support.audience import Projector
from tests.support.coroutines import run_coroutine
from tests.support.school import ServedSchool

PATIENCE_SECONDS = 60
STATES_A_GAME = 10
SECONDS_A_STATE = {"at normal speed": 0.65, "ten changes a second": 0.1}
"""A projector tells of at most ten changes a second."""


class Size(NamedTuple):
    followers: int = 200
    seconds: float = 20
    """At each speed."""
    web_processes: int = 2


class Phone:
    """On a bare socket, so that 200 leave the server its share of two cores."""

    def __init__(self, port):
        self._port, self.steps, self.times, self.bytes = port, [], [], 0

    async def _ask(self, path):
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port, limit=1 << 24)
        writer.write(
            f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{self._port}\r\n"
            "Accept-Encoding: gzip\r\nConnection: close\r\n\r\n".encode()
        )
        assert b" 200 " in await reader.readline(), path
        return reader, writer

    async def follow(self, projector):
        """Until the link ends."""
        for path in (projector.link, f"{projector.link}/player"):
            reader, writer = await self._ask(path)
            self.bytes += len(await reader.read())
            writer.close()
        reader, writer = await self._ask(projector.events)
        async for line in reader:
            self.bytes += len(line)
            if line.startswith(b"data: ") and (frame := json.loads(line[6:]))["show"] == "game":
                self.steps.append((frame["game"] - 1) * STATES_A_GAME + frame["position"])
                self.times.append(time.monotonic())
        writer.close()

    def reached(self, step):
        """When it was first sent that step, or a later one."""
        return self.times[bisect.bisect_left(self.steps, step)]


def show(projector, step):
    game, position = divmod(step, STATES_A_GAME)
    projector.play(game + 1, position)


async def all_reach(phones, step):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not all(phone.steps and phone.steps[-1] >= step for phone in phones):
            await asyncio.sleep(0.02)


async def present(school, projector, size):
    server = psutil.Process(school.process.pid)
    family = [server, *server.children()]

    def cpu_seconds():
        return sum(sum(process.cpu_times()[:2]) for process in family)

    phones, step = [Phone(school.port) for _ in range(size.followers)], 0
    show(projector, step)
    async with asyncio.TaskGroup() as tasks:
        began, used = time.monotonic(), cpu_seconds()
        for phone in phones:
            tasks.create_task(phone.follow(projector))
        await all_reach(phones, step)
        figures = {
            "all join at once": {
                "s until the last has the game": time.monotonic() - began,
                "server CPU s": cpu_seconds() - used,
                "KiB each": phones[0].bytes / 1024,
            }
        }
        for name, pause in SECONDS_A_STATE.items():
            began, used, shown = time.monotonic(), cpu_seconds(), {}
            for _ in range(max(2, round(size.seconds / pause))):
                shown[step := step + 1] = time.monotonic()
                await asyncio.gather(asyncio.to_thread(show, projector, step), asyncio.sleep(pause))
            await all_reach(phones, step)
            share = (cpu_seconds() - used) / (time.monotonic() - began)
            lags = [1000 * (one.reached(each) - at) for one in phones for each, at in shown.items()]
            figures[name] = {
                "states received": len(lags),
                "median lag ms": statistics.median(lags),
                "95th percentile ms": statistics.quantiles(lags, n=20)[18],
                "slowest ms": max(lags),
                "server CPU, % of a core": 100 * share,
            }
        projector.end()
    return figures


def measure(folder, size):
    states = sum(size.seconds / pause + 2 for pause in SECONDS_A_STATE.values())
    with ServedSchool(folder, f"--workers={size.web_processes}") as school:
        contest = school.contest(GAME, games=2 * int(1 + states / STATES_A_GAME / 2))
        contest.students(edited("greedy.py"), edited("random.py"))
        projector = Projector(school.teacher, contest.finals())
        limit = 2 * size.seconds + 3 * PATIENCE_SECONDS
        return run_coroutine(asyncio.wait_for(present(school, projector, size), limit))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["BOTBATTLE_CACHE"] = f"{scratch}/cache"
        for phase, figures in measure(Path(scratch), Size()).items():
            print(phase, {name: round(value, 1) for name, value in figures.items()})
