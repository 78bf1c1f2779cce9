"""Tic-Tac-Toe: three in a row, on a board of nine cells."""

from botbattle import GameInterface, GameState, GameType

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class Game(GameInterface):
    def get_name(self) -> str:
        return "Tic-Tac-Toe"

    def initialize_game(self, game_type: GameType) -> None:
        self.cells = "0" * 9

    def get_player_for_current_turn(self) -> int:
        return 1 if self.cells.count("0") % 2 else 2

    def get_player_one_board(self) -> str:
        return f"1;{self.cells}"

    def get_player_two_board(self) -> str:
        return f"2;{self.cells}"

    def validate_move(self, move: str | None, player: int) -> str | None:
        if move is None:
            return "No move was received."
        if move not in list("012345678"):
            return "A move is one digit, from 0 (top left) to 8 (bottom right)."
        if self.cells[int(move)] != "0":
            free = ", ".join(str(cell) for cell, mark in enumerate(self.cells) if mark == "0")
            return f"Cell {move} is taken. The free cells are {free}."
        return None

    def update_board(self, move: str, player: int) -> None:
        self.cells = f"{self.cells[: int(move)]}{player}{self.cells[int(move) + 1 :]}"

    def winning_line(self) -> tuple[int, int, int] | None:
        marks = self.cells
        return next(
            ((a, b, c) for a, b, c in LINES if "0" != marks[a] == marks[b] == marks[c]), None
        )

    def is_game_over(self) -> bool:
        return "0" not in self.cells or self.winning_line() is not None

    def get_winner(self) -> int | None:
        line = self.winning_line()
        return int(self.cells[line[0]]) if line else None

    def get_initial_game_state(self) -> GameState:
        return self.state()

    def get_mid_game_state(self, move: str, stderr: list[str], player: int) -> GameState:
        return self.state(lastMove=int(move))

    def get_final_game_state(self) -> GameState:
        return self.state(nextPlayer=None, winner=self.result.winner)

    def state(self, **more: int | None) -> GameState:
        rows = (self.cells[start : start + 3] for start in (0, 3, 6))
        picture = "\n".join(" ".join(".XO"[int(mark)] for mark in row) for row in rows)
        next_player = None if self.is_game_over() else self.get_player_for_current_turn()
        data = {"cells": self.cells, "line": self.winning_line(), "nextPlayer": next_player}
        return GameState({"board": picture, **data, **more})
