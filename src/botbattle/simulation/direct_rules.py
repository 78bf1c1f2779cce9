"""Calling a game with no clock on it."""

from collections.abc import Callable
from typing import Any

from botbattle.gamekit.interface import GameInterface, GameRules
from botbattle.match.general_rules import GeneralRules
from botbattle.match.interface_rules import InterfaceRules
from botbattle.match.rules import Moves, Rules


def direct_rules(game: GameRules | GameInterface, game_id: str) -> Rules:
    kind = GeneralRules if isinstance(game, GameRules) else _DirectInterfaceRules
    return kind(game, _call, game_id)


class _DirectInterfaceRules(InterfaceRules):
    """In a game as small as Tic-Tac-Toe, going through `_call` would take a fifth of each turn."""

    def apply(self, moves: Moves) -> None:
        [(player, move)] = moves.items()
        self.game.update_board(move, player)

    def next_movers(self, turns_played: int) -> list[int] | None:
        game = self.game
        self.finished = bool(game.is_game_over())
        if self.finished or turns_played >= game.max_turns:
            return None
        player = game.get_player_for_current_turn()
        return [player] if type(player) is int and 0 < player < 3 else self.movers()


def _call(name: str, function: Callable[..., Any], arguments: tuple[object, ...] = ()) -> Any:
    """An error in the game reaches the caller with its own traceback."""
    return function(*arguments)
