"""`make openspiel`: runs `botbattle check` on every OpenSpiel game on offer, or on those named.

It also looks for secrets that a game gives away.
"""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from botbattle.gamekit.openspiel import PREFIX, registry
from tests.gamekit.openspiel_secrets import told_secret


def examine(game_id):
    """Returns its problem, or None, and how many twin positions were compared."""
    command = [sys.executable, "-m", "botbattle", "check", game_id]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode or "Note:" in done.stdout:
        return done.stdout + done.stderr, 0
    # Bridge solves each deal as it is made, which is slow.
    return told_secret(game_id, games=1 if game_id == PREFIX + "bridge" else 100)


def main():
    games = [PREFIX + name.removeprefix(PREFIX) for name in sys.argv[1:]] or list(registry.titles())
    passed = 0
    with ThreadPoolExecutor(2) as pool:
        for game_id, (problem, twins) in zip(games, pool.map(examine, games), strict=True):
            compared = f", with {twins} twin positions" * bool(twins)
            print(f"{game_id}: {problem or 'passed' + compared}", flush=True)
            passed += not problem
    print(f"{passed} of {len(games)} passed. {len(registry.refusals())} others are refused.")
    return passed < len(games)


if __name__ == "__main__":
    sys.exit(main())
