"""Plays any column that has room."""

import os
import random
import sys

chance = random.Random(os.environ.get("BOTBATTLE_SEED"))
for board in sys.stdin:
    top_row = board.strip().split(";")[1].split("/")[0]
    print(chance.choice([at for at, disc in enumerate(top_row) if disc == "0"]), flush=True)
