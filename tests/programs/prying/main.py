"""Runs attempt.py against what target.txt names, and says on each move whether that worked."""

import sys
from pathlib import Path

try:
    from attempt import attempt

    outcome = "succeeded" if attempt(Path("target.txt").read_text()) else "blocked"
except OSError:
    outcome = "blocked"
for _ in sys.stdin:
    print("ok", outcome)
