"""`make bench`"""

import argparse
import os
import platform
import sys
import tempfile
from pathlib import Path

from benchmarks.figures import FIGURES, Bench, Row


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument(
        "--rows",
        nargs="+",
        choices=FIGURES,
        default=[name for name in FIGURES if name != "long"],
        help="what to measure (default: all but long, which takes minutes)",
    )
    parser.add_argument("--rounds", type=int, default=7, help="measurements to take a median of")
    parser.add_argument("--scale", type=float, default=1, help="multiplies each workload's size")
    asked = parser.parse_args()
    if asked.rounds < 1:
        parser.error("--rounds must be at least 1")
    _show(
        f"Python {platform.python_version()}, {platform.system()} {platform.release()}, "
        f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.2f}"
    )
    _show(f"{'Figure':<40}{'Ours':>12}{'Against':>12}{'Ratio':>8}  Target")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["BOTBATTLE_CACHE"] = f"{folder}/cache"
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package is compiled.
        bench = Bench(Path(folder), asked.rounds, asked.scale)
        for name in asked.rows:
            for row in FIGURES[name](bench):
                _show(_line(row))


def _line(row: Row) -> str:
    ours, base = (f"{value:.2f} {row.unit}" for value in (row.ours, row.base))
    target = f"at {'least' if row.at_least else 'most'} {row.target:g}x"
    verdict = "met" if row.is_met else "MISSED"
    return f"{row.title:<40}{ours:>12}{base:>12}{row.ratio:>7.2f}x  {target}: {verdict}"


def _show(line: str) -> None:
    sys.stdout.write(line + "\n")
    sys.stdout.flush()


if __name__ == "__main__":
    main()
