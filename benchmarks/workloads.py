"""The engine's side of each figure, through its commands and its public API."""

import multiprocessing
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from botbattle.tournament import run_tournament

HERE = Path(__file__).parent
ECHO, ISLANDER = HERE / "bots/echo.c", HERE / "bots/islander.c"
ISLAND = "save-the-island"
_BOTBATTLE = Path(sys.executable).with_name("botbattle")
_ON = ("--sandbox", "on")


class Pace(NamedTuple):
    match_seconds: float
    turns: int
    """In the mean match."""
    report_seconds: float
    """From the last match's end until the ratings and the site are written."""


def process_seconds(*command: str | Path) -> float:
    started = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - started


def play_seconds() -> float:
    return process_seconds(_BOTBATTLE, "play", ISLAND, ISLANDER, ISLANDER, "--seed", "1", *_ON)


def turn_seconds(turns: int, folder: Path) -> float:
    """What one more turn adds to `botbattle play`, which prints it and writes it to a replay."""
    play: Sequence[str | Path] = (_BOTBATTLE, "play", HERE / "trivial", ECHO, ECHO, "--json", *_ON)
    short, long = (
        process_seconds(*play, "-o", folder / "replay.jsonl", "--option", f"turns={length}")
        for length in (2, 2 + turns)
    )
    return (long - short) / turns


def tournament_pace(matches: int, sandbox: str, jobs: int = 1) -> Pace:
    """Timed from the end of the first match, which leaves out starting and building."""
    ended: dict[int, float] = {}

    def note(played: int, _: int) -> None:
        if played in (1, matches):
            ended.setdefault(played, time.perf_counter())

    with tempfile.TemporaryDirectory() as out:
        result = run_tournament(
            ISLAND,
            [ISLANDER, HERE / "bots/rival.c"],
            games=matches,
            seed=1,
            out=out,
            jobs=jobs,
            sandbox=sandbox,
            on_progress=note,
        )
        report_seconds = time.perf_counter() - ended[matches]
    if any(match.reason != "rules" for match in result.matches):
        raise RuntimeError("A match did not end by the rules, so its time means nothing.")
    turns = round(sum(match.turns for match in result.matches) / matches)
    return Pace((ended[matches] - ended[1]) / (matches - 1), turns, report_seconds)


def long_run(matches: int, sandbox: str) -> tuple[float, int]:
    """A match's seconds, its share of the report included, and the peak bytes of a new process."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(_long_run, matches, sandbox).result()


def _long_run(matches: int, sandbox: str) -> tuple[float, int]:
    tournament_pace(2, sandbox)  # Loads what the report needs, which would flatter the longer run.
    pace = tournament_pace(matches, sandbox)
    peak_kib = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return pace.match_seconds + pace.report_seconds / matches, peak_kib * 1024
