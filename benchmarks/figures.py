"""Each figure: a workload and what it is held against, measured in turn."""

import contextlib
import os
import statistics
import venv
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks import floor, random_play, workloads
from botbattle.gamekit.folder import BUILT_IN_GAMES, find_game
from botbattle.gamekit.samples import starters

_UNITS = {"µs": 1e-6, "ms": 1e-3, "MiB": 2**20, "/s": 1, "/ms": 1e3}


class Row(NamedTuple):
    title: str
    unit: str
    ours: float
    base: float
    ratio: float
    target: float
    at_least: bool = False

    @property
    def is_met(self) -> bool:
        return self.ratio >= self.target if self.at_least else self.ratio <= self.target


@dataclass(frozen=True)
class Bench:
    folder: Path
    rounds: int
    scale: float

    def turn(self) -> Iterator[Row]:
        program, turns = floor.compile_bot(workloads.ECHO, self.folder), self._sized(30_000)

        def measure() -> tuple[float, float]:
            base = floor.match_seconds(program, turns) / turns
            return workloads.turn_seconds(turns, self.folder), base

        yield self._row("A turn, sandbox on", "µs", measure, 3)
        # Waking an idle core can cost more than a whole turn, and hides the engine's share.
        with _one_core():
            row = self._row("A turn, sandbox on, all on one core", "µs", measure, 3)
        yield row

    def seats(self) -> Iterator[Row]:
        turns = self._sized(30_000)

        def measure(at_once: bool) -> tuple[float, float]:
            game = (*workloads.FOUR_SEATS, "--option", f"at_once={at_once}")
            four = workloads.turn_seconds(turns, self.folder, game)
            return four, workloads.turn_seconds(turns, self.folder)

        for how, at_once in {"in turn": False, "at once": True}.items():
            yield self._row(f"Four seats {how}, against two", "µs", partial(measure, at_once), 1.2)
        with _one_core():
            row = self._row("Four seats in turn, on one core", "µs", partial(measure, False), 1.2)
        yield row

    def sandboxed(self) -> Iterator[Row]:
        yield self._match_row("C bots, sandbox on", 5, "on")

    def python(self) -> Iterator[Row]:
        yield self._match_row("Python bots, sandbox on", 7, "on", workloads.IN_PYTHON)

    def java(self) -> Iterator[Row]:
        """The floor runs the same bot under plain `java`. The target is a third off 1.73x."""
        starter = starters(find_game(workloads.ISLAND))["java"]
        rival = self.folder / "Rival.java"
        rival.write_bytes(starter.read_bytes())
        yield self._match_row("Java bots, sandbox on", 1.15, "on", (starter, rival), 20, starter)

    def unsandboxed(self) -> Iterator[Row]:
        yield self._match_row("C bots, sandbox off", 4, "off")

    def jobs(self) -> Iterator[Row]:
        def rate(sandbox: str, jobs: int) -> float:
            return 1 / workloads.tournament_pace(self._sized(200), sandbox, jobs).match_seconds

        def against_one_core() -> tuple[float, float]:
            with _one_core():
                one = rate("on", 1)
            return rate("on", 2), one

        for title, measure in {
            "Two jobs against one, sandbox on": lambda: (rate("on", 2), rate("on", 1)),
            "Two jobs against one, sandbox off": lambda: (rate("off", 2), rate("off", 1)),
            # Left free, one job sets up its two sandboxes on two cores.
            "Two jobs against one core, sandbox on": against_one_core,
        }.items():
            yield self._row(title, "/s", measure, 1.6)._replace(at_least=True)

    def play(self) -> Iterator[Row]:
        venv.create(self.folder / "clean", symlinks=True)
        python = self.folder / "clean/bin/python"

        def measure() -> tuple[float, float]:
            return workloads.play_seconds(), workloads.process_seconds(python, "-c", "pass")

        yield self._row("botbattle play", "ms", measure, 25, repeat=3)

    def simulate(self) -> Iterator[Row]:
        def measure(game_id: str) -> tuple[float, float]:
            turns = self._sized(300 if game_id == "light-cycles" else 5_000)  # Its maps are slow.
            ours = random_play.simulated_seconds(game_id, turns)
            return 1 / ours, 1 / random_play.by_hand_seconds(game_id, turns)

        for game_id in sorted(code.parent.name for code in BUILT_IN_GAMES.glob("*/game.py")):
            row = self._row(f"Simulated turns, {game_id}", "/ms", partial(measure, game_id), 0.5)
            yield row._replace(at_least=True)

    def long(self) -> Iterator[Row]:
        few = self._sized(5_000)
        # The short run goes on both sides of the long one, in case the machine's pace drifts.
        before, many, after = (workloads.long_run(n, "off") for n in (few, 10 * few, few))
        title = f"{10 * few:,} matches against {few:,}"
        for index, (what, unit, target) in enumerate([("time", "ms", 1.1), ("memory", "MiB", 1.2)]):
            ours, base = (
                many[index] / _UNITS[unit],
                (before[index] + after[index]) / 2 / _UNITS[unit],
            )
            yield Row(f"{title}: {what}", unit, ours, base, ours / base, target)

    def _match_row(
        self,
        title: str,
        target: float,
        sandbox: str,
        bots: Sequence[str | Path] = workloads.IN_C,
        matches: int = 200,
        floors_bot: Path = workloads.ISLANDER,
    ) -> Row:
        program, matches = floor.compile_bot(floors_bot, self.folder), self._sized(matches)

        def measure() -> tuple[float, float]:
            pace = workloads.tournament_pace(matches, sandbox, bots=bots)
            return pace.match_seconds, floor.match_seconds(program, pace.turns, matches)

        return self._row(f"A match, {title}", "ms", measure, target)

    def _row(
        self,
        title: str,
        unit: str,
        measure: Callable[[], tuple[float, float]],
        target: float,
        repeat: int = 1,
    ) -> Row:
        measure()  # Fills the caches.
        pairs = [measure() for _ in range(self.rounds * repeat)]
        ours, base = (statistics.median(side) / _UNITS[unit] for side in zip(*pairs, strict=True))
        return Row(title, unit, ours, base, statistics.median(a / b for a, b in pairs), target)

    def _sized(self, count: int) -> int:
        """Even, as a tournament's games must be."""
        return 2 * max(1, round(count * self.scale / 2))


@contextlib.contextmanager
def _one_core() -> Iterator[None]:
    """For this process, and those that it starts."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


FIGURES = {
    figure.__name__: figure
    for figure in (
        Bench.turn,
        Bench.seats,
        Bench.sandboxed,
        Bench.python,
        Bench.java,
        Bench.unsandboxed,
        Bench.jobs,
        Bench.play,
        Bench.simulate,
        Bench.long,
    )
}
