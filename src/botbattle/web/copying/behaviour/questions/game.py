"""A game for one that shows a bot the boards that it is given, and takes any answer."""

import json

from botbattle import GameRules, GameType


class Game(GameRules):
    players = 1
    options = {"boards": "[]"}  # noqa: RUF012

    def initialize_game(self, game_type: GameType) -> None:
        self.boards: list[str] = json.loads(str(self.options["boards"]))

    def get_players_for_current_turn(self) -> list[int]:
        return [1]

    def get_board(self, player: int) -> str:
        return self.boards[0]

    def get_complete_board(self) -> str:
        return ""

    def validate_move(self, move: str | None, player: int) -> str | None:
        return "No answer came." if move is None else None

    def update_board(self, moves: dict[int, str]) -> None:
        del self.boards[0]

    def is_game_over(self) -> bool:
        return not self.boards

    def get_scores(self) -> list[float]:
        return [0]
