"""Trying a game's options in a process of their own.

OpenSpiel checks few of them. A board of a million rows fills the memory, and one of none crashes.
"""

import functools
import json
import subprocess
import sys
from random import Random
from typing import Any

import pyspiel

from botbattle.errors import UserError
from botbattle.gamekit.options import OptionValue

_SECONDS = 5
_MEMORY_BYTES = 2**29
_MOST_TEXT = 200_000
_STEPS = 200


def require_workable(name: str, parameters: dict[str, OptionValue]) -> None:
    if problem := _problem(name, json.dumps(parameters)):
        chosen = ", ".join(f"{key}={str(value)[:40]}" for key, value in parameters.items())
        raise UserError(f"OpenSpiel cannot play {name} with {chosen}. {problem}")


@functools.lru_cache(maxsize=64)
def _problem(name: str, parameters: str) -> str | None:
    command = [sys.executable, "-P", "-m", __name__, name]
    try:
        done = subprocess.run(
            command, input=parameters.encode(), capture_output=True, timeout=_SECONDS
        )
    except subprocess.TimeoutExpired:
        return f"It took more than {_SECONDS} s to start."
    if done.returncode:
        return " ".join(done.stdout.decode(errors="replace").split())[-300:] or "It crashed."
    return None


def _play(game: Any) -> None:
    state, rng = game.new_initial_state(), Random(0)
    for _ in range(_STEPS):
        if len(str(state)) > _MOST_TEXT:
            raise MemoryError
        if state.is_terminal():
            return
        if state.is_simultaneous_node():
            seats = range(game.num_players())
            state.apply_actions([rng.choice(state.legal_actions(seat) or [0]) for seat in seats])
        else:
            state.apply_action(rng.choice(state.legal_actions()))


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_BYTES, _MEMORY_BYTES))
    try:
        _play(pyspiel.load_game(sys.argv[1], json.load(sys.stdin)))
    except Exception as error:
        sys.stdout.write("It would be too large." if type(error) is MemoryError else str(error))
        sys.exit(1)
