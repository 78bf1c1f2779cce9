import json
import random
import sys


def choose_move(observation: str, legal: list[str]) -> str:
    # Return one of the legal moves.
    # Anything you print goes to your bot's log.
    print("I see", observation)
    print("@plot choices", len(legal))  # This makes a chart beside the board.
    # Could you tell a good move from a bad one?
    return random.choice(legal)


# The rest talks to the arena, one line for each turn. You need not change it.
moves, sys.stdout = sys.stdout, sys.stderr
for line in sys.stdin:
    board = json.loads(line)
    print(choose_move(board["observation"], board["legal"]), file=moves, flush=True)
