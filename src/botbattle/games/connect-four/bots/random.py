"""Plays any column with room."""

import os
import random
import sys


def main() -> None:
    rng = random.Random(os.environ.get("BOTBATTLE_SEED", "0"))
    for line in sys.stdin:
        top_row = line.strip().split(";")[1].split("/")[0]
        open_columns = [column for column, cell in enumerate(top_row) if cell == "0"]
        print(rng.choice(open_columns), flush=True)


if __name__ == "__main__":
    main()
