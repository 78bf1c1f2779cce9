"""`make openspiel`: runs `botbattle check` on every OpenSpiel game on offer, or on those named."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

from botbattle import simulate
from botbattle.gamekit.openspiel import PREFIX, registry


def problem_with(game_id):
    command = [sys.executable, "-m", "botbattle", "check", game_id]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode or "Note:" in done.stdout:
        return done.stdout + done.stderr
    return told_secret(game_id)


def told_secret(game_id):
    """A game of hidden cards may simply give each seat the whole position as its observation."""
    rng = Random(1)
    for seed in range(3):
        sim = simulate(game_id, seed)
        # With no deal, a seat may happen to know all, as on an empty board.
        is_dealt = sim.game.state.history() and sim.game.hidden_information
        while is_dealt and sim.players > 1 and not sim.over:
            views = sim.game.get_initial_game_state().seat_data
            if {"board": sim.game.get_complete_board()} in views.values():
                return f"A seat is shown all of the position:\n{sim.game.get_complete_board()}"
            sim.step({seat: rng.choice(sim.legal_moves(seat)) for seat in sim.to_move})
    return None


def main():
    games = [PREFIX + name.removeprefix(PREFIX) for name in sys.argv[1:]] or list(registry.titles())
    passed = 0
    with ThreadPoolExecutor(2) as pool:
        for game_id, problem in zip(games, pool.map(problem_with, games), strict=True):
            print(f"{game_id}: {problem or 'passed'}", flush=True)
            passed += not problem
    print(f"{passed} of {len(games)} passed. {len(registry.refusals())} others are refused.")
    return passed < len(games)


if __name__ == "__main__":
    sys.exit(main())
