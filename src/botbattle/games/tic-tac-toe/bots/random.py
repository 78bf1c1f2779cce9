"""Plays any free cell."""

import os
import random
import sys

chance = random.Random(os.environ.get("BOTBATTLE_SEED"))
for board in sys.stdin:
    cells = board.strip().split(";")[1]
    print(chance.choice([cell for cell in range(9) if cells[cell] == "0"]), flush=True)
