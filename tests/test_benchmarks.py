import subprocess
import sys

import pytest

from benchmarks.figures import FIGURES
from tests.support.matches import TESTS


@pytest.mark.slow
@pytest.mark.needs("sandbox", "c")
def test_every_row_is_printed():
    tiny = ["--rounds", "1", "--scale", "0.0001"]
    command = [sys.executable, "-m", "benchmarks", *tiny, "--rows", *FIGURES]
    done = subprocess.run(command, cwd=TESTS.parent, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    rows = done.stdout.splitlines()[2:]
    assert len(rows) == 21
    assert all(row.endswith((": met", ": MISSED")) for row in rows)
