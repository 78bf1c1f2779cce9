"""Tile Merge: slide numbered tiles, and merge equal ones for points."""

from botbattle import GameRules, GameState, GameType, UserError, quoted

CELLS = range(16)
ROWS = [CELLS[first : first + 4] for first in CELLS[::4]]
COLUMNS = [CELLS[first::4] for first in range(4)]
# Each line begins at the side that its tiles slide towards.
LINES = {
    "up": COLUMNS,
    "down": [column[::-1] for column in COLUMNS],
    "left": ROWS,
    "right": [row[::-1] for row in ROWS],
}
CHANCE_OF_FOUR = 0.1
NUMBERS = [0, *(2**power for power in range(1, 18))]


def slides(tiles: list[int], direction: str) -> dict[int, int]:
    """The cell in which each tile would stop. Two that share a cell merge."""
    stops = {}
    for line in LINES[direction]:
        place, unmerged = -1, None
        for cell in (cell for cell in line if tiles[cell]):
            if tiles[cell] == unmerged:
                unmerged = None
            else:
                place, unmerged = place + 1, tiles[cell]
            stops[cell] = line[place]
    return stops


def legal_moves(tiles: list[int]) -> list[str]:
    return [way for way in LINES if any(at != to for at, to in slides(tiles, way).items())]


class Game(GameRules):
    players = 1
    rules_in_bots = True
    time_bank_ms = 10_000
    # Out of reach: each move adds 2 or more to the tiles, and no board holds a total of 2 ** 18.
    max_turns = 2**17

    def get_name(self) -> str:
        return "Tile Merge"

    def get_bot_timeout_in_milliseconds(self) -> int:
        return 50

    def initialize_game(self, game_type: GameType) -> None:
        self.tiles = [0 for _ in CELLS]
        self.score = self.moves_made = 0
        self.last_move: dict[str, object] | None = None
        self._add_tile()
        self._add_tile()

    def get_players_for_current_turn(self) -> list[int]:
        return [1]

    def get_board(self, player: int) -> str:
        return f"{self.get_complete_board()};{','.join(self.legal)}"

    def get_complete_board(self) -> str:
        return "/".join(",".join(str(self.tiles[cell]) for cell in row) for row in ROWS)

    def set_board(self, board: str) -> None:
        """A board does not show the score, which counts from 0 again."""
        rows = [row.split(",") for row in board.split(";")[0].split("/")]
        tiles = [tile.strip() for row in rows for tile in row]
        if [*map(len, rows)] != [4] * 4 or not set(tiles).issubset(map(str, NUMBERS)):
            raise UserError("A board is four rows of four tiles: 0,0,2,0/0,4,0,0/...")
        self.tiles = [*map(int, tiles)]
        self.legal = legal_moves(self.tiles)

    def get_legal_moves(self, player: int) -> list[str]:
        return self.legal

    def get_all_moves(self) -> list[str]:
        return list(LINES)

    def get_observation(self, player: int) -> list[list[list[bool]]]:
        """By row and column: whether the cell is empty, holds 2, holds 4, and so on."""
        return [[[self.tiles[cell] == each for each in NUMBERS] for cell in row] for row in ROWS]

    def validate_move(self, move: str | None, player: int) -> str | None:
        direction = (move or "").strip().lower()
        if direction in self.legal:
            return None
        if move is None:
            problem = "No move arrived."
        elif direction in LINES:
            problem = f"Nothing can slide {direction}."
        else:
            problem = f"{quoted(move)} is not a direction."
        return f"{problem} Send one of the moves that are possible: {', '.join(self.legal)}."

    def update_board(self, moves: dict[int, str | None]) -> None:
        direction = str(moves[1]).strip().lower()
        stops = slides(self.tiles, direction)
        before, self.tiles, points = self.tiles, [0 for _ in CELLS], 0
        for cell, stop in stops.items():
            points += 2 * self.tiles[stop]  # A tile is there already only if these two merge.
            self.tiles[stop] += before[cell]
        self.score += points
        self.moves_made += 1
        self.last_move = {"direction": direction, "slides": [*stops.items()], "points": points}
        self.last_move["newTile"] = self._add_tile()
        self.news = f"The tiles slide {direction}{f', for {points:,} points' if points else ''}."

    def is_game_over(self) -> bool:
        return not self.legal

    def get_scores(self) -> list[float]:
        return [self.score]

    def get_initial_game_state(self) -> GameState:
        return GameState(self._game_data("The game has started."))

    def get_mid_game_state(self, moves: dict[int, str | None]) -> GameState:
        return GameState(self._game_data(self.news))

    def get_final_game_state(self) -> GameState:
        why = f"No tile can move. The largest is {max(self.tiles)}."
        description = why if self.is_game_over() else "The game was forfeited. The score stands."
        return GameState(self._game_data(description) | {"legalMoves": []}, why=why)

    def _add_tile(self) -> int:
        """What is drawn does not depend on the board, so a seed gives all bots the same luck."""
        number = 4 if self.rng.random() < CHANCE_OF_FOUR else 2
        cell = next(cell for cell in self.rng.sample(CELLS, len(CELLS)) if not self.tiles[cell])
        self.tiles[cell] = number
        self.legal = legal_moves(self.tiles)
        return cell

    def _game_data(self, description: str) -> dict[str, object]:
        return {
            "tiles": self.tiles,
            "scores": self.get_scores(),
            "movesMade": self.moves_made,
            "lastMove": self.last_move,
            "legalMoves": self.legal,
            "turnDescription": description,
        }
