"""Light Cycles: all ride at once, each leaves a trail, and the last one riding wins."""

import re

from maps import STEPS, Cell, Map

from botbattle import GameRules, GameState, GameType, UserError, quoted

EMPTY, WALL, TRAILS = ".", "#", "abcd"


class Game(GameRules):
    players = (2, 4)
    rules_in_bots = True
    time_bank_ms = 5_000
    options = {"rows": 12, "columns": 24, "walls": 14}  # noqa: RUF012 (each match gets a copy)

    def get_name(self) -> str:
        return "Light Cycles"

    def get_bot_timeout_in_milliseconds(self) -> int:
        return 200

    def initialize_game(self, game_type: GameType) -> None:
        self.map = Map(self.rng, self.player_count, **self.options)
        self.riding = dict(enumerate(self.map.starts, 1))
        self.grid = {cell: WALL if cell in self.map.walls else EMPTY for cell in self.map.cells}
        self.grid |= {cell: str(player) for player, cell in self.riding.items()}
        self.routes = dict.fromkeys(self.riding, "")
        self.crashes: dict[int, dict[str, str]] = {}
        self.news: dict[int, str] = {}

    def get_players_for_current_turn(self) -> list[int]:
        return list(self.riding)

    def get_board(self, player: int) -> str:
        row, column = self.riding.get(player, (-1, -1))
        return f"{player};{row};{column};{self.get_complete_board()}"

    def get_complete_board(self) -> str:
        cells, width = "".join(self.grid.values()), self.map.columns
        return "/".join(cells[start : start + width] for start in range(0, len(cells), width))

    def set_board(self, board: str) -> None:
        cells = board.rpartition(";")[2]
        rows = cells.split("/")
        if not re.fullmatch(r"[1-4](;-?\d+){2};[.#1-4a-d/]+", board) or len({*map(len, rows)}) > 1:
            raise UserError("A board is the player, their row and column, and the rows: 1;0;2;...")
        self.map.rows, self.map.columns = len(rows), len(rows[0])
        self.grid = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}
        cycles = {int(mark): cell for cell, mark in self.grid.items() if mark.isdigit()}
        self.riding = dict(sorted(cycles.items()))
        lengths = {p: cells.count(trail) + (p in cycles) for p, trail in enumerate(TRAILS, 1)}
        self.player_count = max([2, *(player for player in lengths if lengths[player])])
        # A board does not show which way a trail was ridden, and only its length scores.
        self.routes = {p: "?" * (lengths[p] - 1) for p in range(1, self.player_count + 1)}

    def get_legal_moves(self, player: int) -> list[str]:
        """A crash is legal."""
        return list(STEPS)

    def get_all_moves(self) -> list[str]:
        return list(STEPS)

    def get_observation(self, player: int) -> list[list[list[bool]]]:
        """By row and column: whether it is blocked, has the player's cycle, and has a rival's."""
        own = str(player)
        return [
            [[mark != EMPTY, mark == own, mark.isdigit() and mark != own] for mark in row]
            for row in self.get_complete_board().split("/")
        ]

    def validate_move(self, move: str | None, player: int) -> str | None:
        if move is None:
            return "No move arrived. Send N, E, S or W."
        if move.strip() in [*STEPS, *map(str.lower, STEPS)]:
            return None
        return f"{quoted(move)} is not a direction. Send one letter: N, E, S or W."

    def update_board(self, moves: dict[int, str | None]) -> None:
        ways = {player: str(move).strip().upper() for player, move in moves.items()}
        goals = {each: self.map.moved(self.riding[each], STEPS[way]) for each, way in ways.items()}
        # Every crash is found before anything moves, so the order of the seats cannot matter.
        obstacles = {player: self._obstacle(goal, goals) for player, goal in goals.items()}
        self.news = {}
        for player, goal in goals.items():
            self._leave_cell(player)
            if obstacle := obstacles[player]:
                self.crashes[player] = {"way": ways[player], "into": obstacle}
                self.news[player] = f"hit {obstacle}"
            else:
                self.riding[player], self.grid[goal] = goal, str(player)
                self.routes[player] += ways[player]
                self.news[player] = f"rode {ways[player]}"

    def remove_player(self, player: int) -> None:
        self._leave_cell(player)

    def is_game_over(self) -> bool:
        return len(self.riding) < 2

    def get_scores(self) -> list[float]:
        return [len(route) for route in self.routes.values()]

    def get_initial_game_state(self) -> GameState:
        return GameState(self._game_data("The game has started."))

    def get_mid_game_state(self, moves: dict[int, str | None]) -> GameState:
        news = " ".join(f"Player {player} {deed}." for player, deed in self.news.items())
        return GameState(self._game_data(news or "Nobody rode."))

    def get_final_game_state(self) -> GameState:
        crashes = [f"Player {p} {deed}." for p, deed in self.news.items() if p in self.crashes]
        winner = self.result.winner
        ending = f"Player {winner} has won the game." if winner else "The game is a draw."
        over = {"isOver": True, "nextPlayers": []}
        return GameState(self._game_data(ending) | over, why=" ".join(crashes))

    def _obstacle(self, goal: Cell, goals: dict[int, Cell]) -> str | None:
        if self.grid[goal] == WALL:
            return "a wall"
        if self.grid[goal] in TRAILS:
            return "a trail"
        if self.grid[goal] != EMPTY or list(goals.values()).count(goal) > 1:
            return "another cycle"
        return None

    def _leave_cell(self, player: int) -> None:
        self.grid[self.riding.pop(player)] = TRAILS[player - 1]

    def _game_data(self, description: str) -> dict[str, object]:
        return {
            "board": self.get_complete_board(),
            "cycles": [
                {"start": start, "route": self.routes[player], "crash": self.crashes.get(player)}
                for player, start in enumerate(self.map.starts, 1)
            ],
            "nextPlayers": list(self.riding),
            "out": [player for player in self.routes if player not in self.riding],
            "scores": self.get_scores(),
            "turnDescription": description,
        }
