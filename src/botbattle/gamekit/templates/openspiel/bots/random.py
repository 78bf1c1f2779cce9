"""Plays any legal move."""

import json
import os
import random
import sys

rng = random.Random(os.environ.get("BOTBATTLE_SEED", "0"))
for line in sys.stdin:
    print(rng.choice(json.loads(line)["legal"]), flush=True)
