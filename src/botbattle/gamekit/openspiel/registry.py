"""Which of OpenSpiel's games can be played here, by how many, and with what options."""

import difflib
import functools
from typing import Any, NamedTuple

import pyspiel

from botbattle.errors import UserError
from botbattle.gamekit.openspiel import PREFIX
from botbattle.gamekit.options import OptionValue
from botbattle.gamekit.seats import MAX_SEATS

_SEED_PARAMETERS = ("rng_seed", "seed")
_SEAT_PARAMETERS = ("players", "num_players")
_ALSO_BUILT_IN = ("connect_four", "othello", "tic_tac_toe")

# What `make openspiel` found, which a game's description of itself does not tell.
_REFUSED = {
    "bridge_uncontested_bidding": "scoring one deal can take longer than a game is allowed",
    "crossword": "it cannot list its legal moves",
    "repeated_leduc_poker": "it shows each player the cards of those who folded",
}
_PLAYERS = {
    "chinese_checkers": (2, 4),
    "pathfinding": (1, 1),
    "snake": (2, 2),
    "tiny_hanabi": (2, 2),
}


class Entry(NamedTuple):
    name: str
    title: str
    players: tuple[int, int]
    seat_parameter: str | None
    seed_parameter: str | None
    """That of a game that rolls its own dice."""
    options: dict[str, OptionValue]

    def parameters(self, options: dict[str, OptionValue], seats: int) -> dict[str, OptionValue]:
        """Only those that were changed, since one's default may follow from another."""
        changed = {name: value for name, value in options.items() if value != self.options[name]}
        return changed | ({self.seat_parameter: seats} if self.seat_parameter else {})


def titles() -> dict[str, str]:
    """Of the games that work, by id."""
    return {
        PREFIX + name: kind.long_name for name, kind in _kinds().items() if not why_refused(name)
    }


def refusals() -> dict[str, str]:
    """Why each of the others does not, by id."""
    return {PREFIX + name: why for name in _kinds() if (why := why_refused(name))}


def why_refused(name: str) -> str | None:
    kind = _kinds()[name]
    if kind.dynamics == pyspiel.GameType.Dynamics.MEAN_FIELD:
        return "it models a crowd, and has no players to seat"
    if not kind.default_loadable:
        return "it is not a whole game, but is made from another game or from a file"
    return _REFUSED.get(name)


@functools.cache
def entry(name: str) -> Entry:
    if name not in _kinds():
        close = difflib.get_close_matches(PREFIX + name[:60].lower(), titles(), n=3, cutoff=0.85)
        raise UserError(
            f"OpenSpiel has no game called {name[:80]!r}. "
            + (f"Did you mean {' or '.join(close)}? " if close else "")
            + "List them with: botbattle games --all"
        )
    if why := why_refused(name):
        raise UserError(f"{PREFIX}{name} cannot be played here: {why}.")
    kind, game = _kinds()[name], pyspiel.load_game(name)
    defaults = kind.parameter_specification | game.get_parameters()
    seats = next((each for each in _SEAT_PARAMETERS if each in defaults), None)
    seed = next((each for each in _SEED_PARAMETERS if each in defaults), None)
    players = (game.num_players(),) * 2
    if seats:
        players = _PLAYERS.get(name, (kind.min_num_players, min(kind.max_num_players, MAX_SEATS)))
    options = {
        option: value
        for option, value in sorted(defaults.items())
        # A file's name would let whoever starts a match read this machine's files.
        if option not in (seats, seed) and not option.endswith(("_file", "filename", "_root"))
    }
    title = kind.long_name + " (OpenSpiel)" * (name in _ALSO_BUILT_IN)
    return Entry(name, title, players, seats, seed, options)


@functools.cache
def _kinds() -> dict[str, Any]:
    kinds = {kind.short_name: kind for kind in pyspiel.registered_games()}
    return dict(sorted(kinds.items()))
