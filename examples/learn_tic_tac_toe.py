"""Learns Tic-Tac-Toe by playing itself, and writes what it learnt as a bot.

Usage: python learn_tic_tac_toe.py [BOT.py [GAMES]]
"""

import pprint
import random
import sys
from pathlib import Path

import botbattle

EXPLORATION = 0.7
BOT = '''"""Plays the moves that learn_tic_tac_toe.py found best."""

import sys

BEST = {best}

for line in sys.stdin:
    board = line.strip()
    # In a position that it never met, it takes the first free cell.
    print(BEST.get(board, board[2:].index("0")), flush=True)
'''


def learn(games: int) -> dict[str, str]:
    """Q-learning. Returns the best move for each board that it met, as a bot is sent it."""
    env, rng = botbattle.pettingzoo_env("tic-tac-toe"), random.Random(0)
    values: dict[str, dict[int, float]] = {}  # By board and action, for the player who moves.
    for _ in range(games):
        env.reset()
        played = []
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                break
            # A table can use the board itself. A network would take observation["observation"].
            legal = observation["action_mask"].nonzero()[0].tolist()
            here = values.setdefault(env.simulation.board(), dict.fromkeys(legal, 0.0))
            agent, explores = env.agent_selection, rng.random() < EXPLORATION
            action = rng.choice(legal) if explores else max(here, key=here.__getitem__)
            env.step(action)
            played.append((here, action))
        # The last move is worth its reward. Each other is as good as the best reply is bad.
        worth = env.rewards[agent]
        for here, action in reversed(played):
            here[action] = worth
            worth = -0.9 * max(here.values())
    return {board: env.moves[max(here, key=here.__getitem__)] for board, here in values.items()}


if __name__ == "__main__":
    bot = Path(sys.argv[1] if len(sys.argv) > 1 else "learnt.py")
    best = learn(int(sys.argv[2]) if len(sys.argv) > 2 else 60_000)
    bot.write_text(BOT.format(best=pprint.pformat(best)))
    print(f"Wrote {bot}, which knows {len(best):,} positions. Try it, and then hand it in:")
    print(f"  botbattle compare tic-tac-toe {bot} builtin:blocker")
    print(f"  botbattle submit {bot} --server URL --token TOKEN")
