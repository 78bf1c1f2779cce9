"""Connect Four: drop discs into columns, and line up four."""

import json
import re
from functools import cache

from botbattle import GameInterface, GameState, GameType, UserError

EMPTY = 0
LINE = 4
DIRECTIONS = [(0, 1), (1, 0), (1, 1), (1, -1)]
OPTION_RANGES = {
    "columns": (4, 12),
    "rows": (4, 10),
    "opening_moves": (0, 6),
    "opening_moves_with_human": (0, 6),
}
COLUMNS = {str(column): column for column in range(OPTION_RANGES["columns"][1])}
FORFEITS = {
    "invalid_move": "making an invalid move",
    "timeout": "running out of time",
    "crash": "crashing",
    "memory": "running out of memory",
    "output": "printing too much",
}

Cell = tuple[int, int]
"""A row, counted from the top, and a column."""
Line = tuple[Cell, ...]


class Game(GameInterface):
    rules_in_bots = True
    options = {  # noqa: RUF012 (each match gets its own copy)
        "columns": 7,
        "rows": 6,
        "opening_moves": 4,
        "opening_moves_with_human": 0,
    }

    def get_name(self) -> str:
        return "Connect Four"

    def initialize_game(self, game_type: GameType) -> None:
        for name, (lowest, highest) in OPTION_RANGES.items():
            if not lowest <= self.options[name] <= highest:
                raise UserError(
                    f"The option {name} goes from {lowest} to {highest}, "
                    f"so it cannot be {self.options[name]}."
                )
        self.columns: int = self.options["columns"]
        self.rows: int = self.options["rows"]
        self.grid = {(r, c): EMPTY for r in range(self.rows) for c in range(self.columns)}
        self.discs: list[Cell] = []
        self.winning_lines: list[Line] = []
        between_bots = game_type is GameType.BOT_VS_BOT
        option = "opening_moves" if between_bots else "opening_moves_with_human"
        self._play_opening(self.options[option])
        self.opening_moves = len(self.discs)

    def get_player_for_current_turn(self) -> int:
        return len(self.discs) % 2 + 1

    def get_player_one_board(self) -> str:
        return f"1;{self.get_complete_board()}"

    def get_player_two_board(self) -> str:
        return f"2;{self.get_complete_board()}"

    def get_complete_board(self) -> str:
        columns = range(self.columns)
        return "/".join("".join(str(self.grid[r, c]) for c in columns) for r in range(self.rows))

    def set_board(self, board: str) -> None:
        cells = board.partition(";")[2]
        rows = cells.split("/")
        if not re.fullmatch(r"[12];[012]+(/[012]+)+", board) or len(set(map(len, rows))) > 1:
            raise UserError("A board is the player, a semicolon and the rows: 1;0000/0000/...")
        if cells.count("1") - cells.count("2") not in (0, 1):
            raise UserError("Player 1 has as many discs as player 2, or one more.")
        self.rows, self.columns = len(rows), len(rows[0])
        self.grid = {(r, c): int(disc) for r, row in enumerate(rows) for c, disc in enumerate(row)}
        self.discs = [cell for cell, owner in self.grid.items() if owner]
        self.opening_moves = len(self.discs)
        self.winning_lines = [line for cell in self.discs for line in self._lines_won(cell)]

    def get_legal_moves(self, player: int) -> list[str]:
        return [str(column) for column in self._open_columns()]

    def get_all_moves(self) -> list[str]:
        return [str(column) for column in range(self.columns)]

    def get_observation(self, player: int) -> list[list[list[bool]]]:
        """By row and column: whether the disc is the player's, and whether it is the rival's."""
        grid, owners, columns = self.grid, (player, 3 - player), range(self.columns)
        return [[[grid[r, c] == o for o in owners] for c in columns] for r in range(self.rows)]

    def validate_move(self, move: str | None, player: int) -> str | None:
        last = self.columns - 1
        if move is None:
            problem = "No move arrived."
        elif (column := COLUMNS.get(move.strip())) is None or column > last:
            problem = f"{quoted(move)} is not a column: the columns are numbered 0 to {last}."
        elif self.grid[0, column] == EMPTY:
            return None
        else:
            problem = f"Column {column} is full."
        allowed = ", ".join(self.get_legal_moves(player))
        return f"{problem} Send the number of a column with room: {allowed}."

    def update_board(self, move: str, player: int) -> None:
        self.winning_lines = self._lines_won(self._drop(int(move.strip())))

    def is_game_over(self) -> bool:
        return bool(self.winning_lines) or len(self.discs) == len(self.grid)

    def get_winner(self) -> int | None:
        return self.grid[self.winning_lines[0][0]] if self.winning_lines else None

    def get_initial_game_state(self) -> GameState:
        count = self.opening_moves
        opening = f", with {count} random opening move{'s' * (count > 1)}" if count else ""
        return GameState(self._game_data(f"The game has started{opening}."))

    def get_mid_game_state(self, move: str, stderr: list[str], player: int) -> GameState:
        _, column = self.discs[-1]
        return GameState(self._game_data(f"Player {player} drops a disc in column {column}."))

    def get_final_game_state(self) -> GameState:
        winner, reason = self.result.winner, self.result.reason
        if winner is None:
            description = "The board is full, so the game is a draw."
        elif reason in FORFEITS:
            description = f"Player {3 - winner} was disqualified after {FORFEITS[reason]}."
        else:
            description = f"Player {winner} has won the game."
        ending = {"nextPlayer": None, "winner": winner}
        return GameState(self._game_data(description) | ending, why=self._why())

    def _why(self) -> str:
        if not self.winning_lines:
            return "The board is full, and nobody has four in a line."
        (top, left), *_, (bottom, right) = self.winning_lines[0]
        if left == right:
            return f"Four in a line, up column {left}."
        way = "across" if top == bottom else "diagonally"
        return f"Four in a line, {way} from column {min(left, right)} to {max(left, right)}."

    def _play_opening(self, count: int) -> bool:
        """Drop random discs that give nobody a head start, going back from any dead end."""
        if count == 0:
            return True
        columns = self._open_columns()
        self.rng.shuffle(columns)
        for column in columns:
            cell = self._drop(column)
            if not self._starts_a_line(cell) and self._play_opening(count - 1):
                return True
            self.grid[self.discs.pop()] = EMPTY
        return False

    def _starts_a_line(self, cell: Cell) -> bool:
        """Whether this disc shares a line that could still be won with another of its colour."""
        player = self.grid[cell]
        lines = map(self._owners, lines_through(cell, self.rows, self.columns))
        return any(line.count(player) > 1 and 3 - player not in line for line in lines)

    def _drop(self, column: int) -> Cell:
        row = self.rows - 1
        while self.grid[row, column] != EMPTY:
            row -= 1
        cell = row, column
        self.grid[cell] = self.get_player_for_current_turn()
        self.discs.append(cell)
        return cell

    def _open_columns(self) -> list[int]:
        return [column for column in range(self.columns) if self.grid[0, column] == EMPTY]

    def _lines_won(self, cell: Cell) -> list[Line]:
        grid, lines = self.grid, lines_through(cell, self.rows, self.columns)
        return [(a, b, c, d) for a, b, c, d in lines if grid[a] == grid[b] == grid[c] == grid[d]]

    def _owners(self, line: Line) -> list[int]:
        return [self.grid[cell] for cell in line]

    def _game_data(self, description: str) -> dict[str, object]:
        return {
            "board": self.get_complete_board(),
            "lastDisc": self.discs[-1] if len(self.discs) > self.opening_moves else None,
            "winningLines": self.winning_lines,
            "nextPlayer": None if self.is_game_over() else self.get_player_for_current_turn(),
            "turnDescription": description,
        }


@cache
def lines_through(cell: Cell, rows: int, columns: int) -> list[Line]:
    row, column = cell
    lines = [
        tuple((row + down * i, column + right * i) for i in range(first, first + LINE))
        for down, right in DIRECTIONS
        for first in range(1 - LINE, 1)
    ]
    return [line for line in lines if all(0 <= r < rows and 0 <= c < columns for r, c in line)]


def quoted(move: str) -> str:
    """Short, and with any look-alike or invisible character spelt out."""
    return json.dumps(move if len(move) <= 30 else move[:30] + "...")
