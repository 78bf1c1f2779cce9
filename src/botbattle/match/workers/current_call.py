"""A few bytes of shared memory that tell the supervisor which game call a worker is in."""

import mmap
import os

from botbattle.gamekit.interface import SIMULATION_NAMES, GameInterface, GameRules, interface_names

CALL_SECONDS = 10
SIZE = 8
"""The marker is the start of a file. A dying worker's stack is written after it."""

LOADING = "Loading game.py"
_CALLS = [
    "",
    LOADING,
    "__init__",
    *SIMULATION_NAMES,
    *sorted({*interface_names(GameRules), *interface_names(GameInterface)}),
]
CALL_NUMBERS = {name: number for number, name in enumerate(_CALLS)}
STEP = len(_CALLS)
"""The marker is a count of calls times STEP, plus the call's number; 0 between calls."""


def shared_marker(descriptor: int) -> memoryview:
    # Written, so that a full disk is an error now. Touching a mapped hole there would be a SIGBUS.
    os.pwrite(descriptor, bytes(SIZE), 0)
    os.lseek(descriptor, SIZE, os.SEEK_SET)
    return memoryview(mmap.mmap(descriptor, SIZE)).cast("Q")


def call_name(marker: int) -> str:
    return _CALLS[marker % STEP]
