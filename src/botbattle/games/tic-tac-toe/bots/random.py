"""Plays any free cell."""

import os
import random
import sys


def main() -> None:
    rng = random.Random(os.environ.get("BOTBATTLE_SEED", "0"))
    for line in sys.stdin:
        _, cells = line.strip().split(";")
        print(rng.choice([cell for cell in range(9) if cells[cell] == "0"]), flush=True)


if __name__ == "__main__":
    main()
