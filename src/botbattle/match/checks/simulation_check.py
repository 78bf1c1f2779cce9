"""Whether a game's methods for simulations agree with its rules."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from botbattle.errors import GameError
from botbattle.match.rules import Rules

_MOVES_TRIED = 50


def try_simulation_methods(
    position: Callable[[int], AbstractContextManager[Rules]], played: int, notes: dict[str, str]
) -> None:
    """`position` makes the game after so many turns.

    What it finds are only notes, since an older game may have a helper of one of these names.
    """
    for method, attempt in (("get_legal_moves", _refused_move), ("set_board", _lost_position)):
        with position(0) as fresh:
            if not fresh.has(method):
                continue
            with position(played) as rules:
                try:
                    movers = [] if rules.is_over() else rules.movers()
                    fault = attempt(rules, fresh, movers[-1]) if movers else None
                except GameError as error:
                    fault = str(error)
        if fault:
            notes.setdefault(method, f"Simulations will go wrong. At turn {played + 1}, {fault}")


def _refused_move(rules: Rules, _: Rules, player: int) -> str | None:
    for move in rules.legal_moves(player)[:_MOVES_TRIED]:
        if (why := rules.refusal(move, player)) is not None:
            return f"get_legal_moves({player}) lists {move!r}, which validate_move refuses. {why}"
    return None


def _lost_position(rules: Rules, fresh: Rules, player: int) -> str | None:
    fresh.set_board(board := rules.board(player))
    call = f"after set_board({board[:200]!r})"
    if fresh.is_over() or player not in fresh.movers():
        return f"{call} it is not player {player}'s turn."
    if (shown := fresh.board(player)) != board:
        return f"{call} the board is {shown[:200]!r}."
    return None
