"""A game that does next to nothing, so that what is left is the engine."""

from botbattle import GameInterface, GameType


class Game(GameInterface):
    options = {"turns": 2}  # noqa: RUF012
    max_turns = 10_000_000

    def initialize_game(self, game_type: GameType) -> None:
        self.turn = 0

    def get_player_for_current_turn(self) -> int:
        return 1 + self.turn % 2

    def get_player_one_board(self) -> str:
        return str(self.turn)

    def get_player_two_board(self) -> str:
        return str(self.turn)

    def validate_move(self, move: str | None, player: int) -> str | None:
        return None if move == "ok" else "Say ok."

    def update_board(self, move: str, player: int) -> None:
        self.turn += 1

    def is_game_over(self) -> bool:
        return bool(self.turn >= self.options["turns"])

    def get_winner(self) -> int | None:
        return None
