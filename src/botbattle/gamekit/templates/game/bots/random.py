"""Takes any legal number of stones."""

import os
import random
import sys

chance = random.Random(os.environ.get("BOTBATTLE_SEED"))
for board in sys.stdin:
    stones = int(board.split(";")[1])
    print(chance.randint(1, min(3, stones)), flush=True)
