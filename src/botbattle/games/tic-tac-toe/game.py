"""Tic-Tac-Toe: three in a row on a board of nine cells."""

import json
import re

from botbattle import GameInterface, GameState, GameType, UserError

EMPTY = "0"
CELLS = {str(cell): cell for cell in range(9)}
MARKS = {1: "X", 2: "O"}
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
FORFEITS = {
    "invalid_move": "making an invalid move",
    "timeout": "running out of time",
    "crash": "crashing",
    "memory": "running out of memory",
    "output": "printing too much",
}


class Game(GameInterface):
    rules_in_bots = True

    def get_name(self) -> str:
        return "Tic-Tac-Toe"

    def initialize_game(self, game_type: GameType) -> None:
        self.cells = [EMPTY] * 9
        self.player = 1
        self.last_cell: int | None = None

    def get_player_for_current_turn(self) -> int:
        return self.player

    def get_player_one_board(self) -> str:
        return f"1;{self.get_complete_board()}"

    def get_player_two_board(self) -> str:
        return f"2;{self.get_complete_board()}"

    def get_complete_board(self) -> str:
        return "".join(self.cells)

    def set_board(self, board: str) -> None:
        if not re.fullmatch(r"[12];[012]{9}", board):
            raise UserError("A board is the player, a semicolon and nine cells: 1;000000000")
        self.cells = list(board[2:])
        self.player = 1 + self.cells.count("1") - self.cells.count("2")
        if self.player not in MARKS:
            raise UserError("Player 1 has as many marks as player 2, or one more.")

    def get_legal_moves(self, player: int) -> list[str]:
        return [str(cell) for cell, owner in enumerate(self.cells) if owner == EMPTY]

    def get_all_moves(self) -> list[str]:
        return list(CELLS)

    def get_observation(self, player: int) -> list[list[list[bool]]]:
        """By row and column: whether the mark is the player's, and whether it is the rival's."""
        marks = [[owner == str(player), owner == str(3 - player)] for owner in self.cells]
        return [marks[:3], marks[3:6], marks[6:]]

    def validate_move(self, move: str | None, player: int) -> str | None:
        if move is None:
            problem = "No move arrived."
        elif (cell := CELLS.get(move.strip())) is None:
            problem = f"{quoted(move)} is not a cell: the cells are numbered 0 to 8."
        elif self.cells[cell] == EMPTY:
            return None
        else:
            problem = f"Cell {cell} is already taken."
        free = ", ".join(self.get_legal_moves(player))
        return f"{problem} Send the number of a free cell: {free}."

    def update_board(self, move: str, player: int) -> None:
        self.last_cell = int(move.strip())
        self.cells[self.last_cell] = str(player)
        self.player = 3 - player

    def is_game_over(self) -> bool:
        return EMPTY not in self.cells or bool(self._winning_lines())

    def get_winner(self) -> int | None:
        lines = self._winning_lines()
        return int(self.cells[lines[0][0]]) if lines else None

    def get_initial_game_state(self) -> GameState:
        return GameState(self._game_data("The game has started."))

    def get_mid_game_state(self, move: str, stderr: list[str], player: int) -> GameState:
        description = f"Player {player} puts an {MARKS[player]} in cell {self.last_cell}."
        return GameState(self._game_data(description))

    def get_final_game_state(self) -> GameState:
        winner, reason = self.result.winner, self.result.reason
        if winner is None:
            description = "The game is a draw."
        elif reason in FORFEITS:
            description = f"Player {3 - winner} was disqualified after {FORFEITS[reason]}."
        else:
            description = f"Player {winner} has won the game."
        ending = {"nextPlayer": None, "winner": winner}
        return GameState(self._game_data(description) | ending, why=self._why())

    def _why(self) -> str:
        if lines := self._winning_lines():
            return "Three in a row: cells {}, {} and {}.".format(*lines[0])
        return "The board is full, and nobody has three in a row."

    def _winning_lines(self) -> list[tuple[int, int, int]]:
        cells = self.cells
        return [(a, b, c) for a, b, c in LINES if EMPTY != cells[a] == cells[b] == cells[c]]

    def _game_data(self, description: str) -> dict[str, object]:
        return {
            "board": self.get_complete_board(),
            "lastCell": self.last_cell,
            "winningLines": self._winning_lines(),
            "nextPlayer": None if self.is_game_over() else self.player,
            "turnDescription": description,
        }


def quoted(move: str) -> str:
    """Short, and with any look-alike or invisible character spelt out."""
    return json.dumps(move if len(move) <= 30 else move[:30] + "...")
