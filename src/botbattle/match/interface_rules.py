"""The adapter that fits a GameInterface game to the general loop."""

from collections.abc import Mapping, Sequence

from botbattle.gamekit.interface import GameInterface
from botbattle.gamekit.state import GameState, VerbatimState
from botbattle.match.rules import Moves, Rules, wrong


class InterfaceRules(Rules):
    format = 1
    game: GameInterface

    def movers(self) -> list[int]:
        player = self._call("get_player_for_current_turn", self.game.get_player_for_current_turn)
        if not self.is_seat(player):
            raise wrong("get_player_for_current_turn", player, "1 or 2")
        return [int(player)]

    def board(self, player: int) -> str:
        return self._text("get_player_one_board" if player == 1 else "get_player_two_board")

    def apply(self, moves: Moves) -> None:
        [(player, move)] = moves.items()
        self._call("update_board", self.game.update_board, (move, player))

    def state_after(self, moves: Moves, logs: Mapping[int, list[str]]) -> GameState:
        [(player, move)] = moves.items()
        state = self.state("get_mid_game_state", move, logs.get(player, []), player)
        self.is_verbatim = isinstance(state, VerbatimState)
        return state

    def after_refusal(self, player: int, board: str) -> tuple[int, str]:
        """Such a game may change the position, or pass the turn, as it refuses a move."""
        [player] = self.movers()
        return player, self.board(player)

    def has_disqualified(self) -> bool:
        return self.is_over()

    def ranks(self) -> Sequence[int] | None:
        return self._ranks_for(self.ask("get_winner"))

    def _ranks_for(self, winner: object) -> list[int]:
        if winner is not None and not self.is_seat(winner):
            raise wrong("get_winner", winner, "1, 2, or None for a draw")
        return [1 if winner in (seat, None) else 2 for seat in self.seats]

    def seat_range(self) -> tuple[int, int]:
        return 2, 2

    def bank_ms(self) -> int:
        """An older game may use the name for something of its own."""
        bank = self._call("time_bank_ms", getattr, (self.game, "time_bank_ms", 0))
        return max(bank, 0) if type(bank) is int else 0
