"""Buries anywhere, and digs anywhere."""

import os
import sys
from random import Random

SQUARES = [column + row for row in "12345" for column in "abcde"]
dice = Random(os.environ.get("BOTBATTLE_SEED"))

for line in sys.stdin:
    phase, *details = line.split()
    if phase == "bury":
        print(*dice.sample(SQUARES, 3), flush=True)
    else:
        undug = [square for square, clue in zip(SQUARES, details[0], strict=True) if clue == "."]
        print(dice.choice(undug), flush=True)
