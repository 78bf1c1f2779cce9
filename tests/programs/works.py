"""Spends the time in ms.txt on each move: computing or, given sleep.txt, sleeping."""

import sys
import time
from pathlib import Path

seconds = int(Path("ms.txt").read_text()) / 1000
for _ in sys.stdin:
    if Path("sleep.txt").exists():
        time.sleep(seconds)
    else:
        until = time.process_time() + seconds
        while time.process_time() < until:
            pass
    print("ok")
