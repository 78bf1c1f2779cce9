"""Tournaments, ratings, and whether one bot is better than another."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from botbattle.tournament.api import compare, run_tournament
    from botbattle.tournament.marks.api import grade, verify_receipt
    from botbattle.tournament.statistics.comparison import VerdictError
    from botbattle.tournament.statistics.shares import elo_estimate, sprt_llr

__all__ = [
    "VerdictError",
    "compare",
    "elo_estimate",
    "grade",
    "run_tournament",
    "sprt_llr",
    "verify_receipt",
]

# Loaded on first use, because SciPy is slow to load.
_HOMES = {
    "VerdictError": "statistics.comparison",
    "compare": "api",
    "elo_estimate": "statistics.shares",
    "grade": "marks.api",
    "run_tournament": "api",
    "sprt_llr": "statistics.shares",
    "verify_receipt": "marks.api",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
