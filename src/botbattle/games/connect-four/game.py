"""Connect Four: drop discs into columns, and get four in a line."""

from botbattle import GameInterface, GameState, GameType, UserError

RANGES = {"columns": (4, 12), "rows": (4, 10), "opening_moves": (0, 4)}
Cell = tuple[int, int]
"""A column from the left, and a height from the bottom."""


class Game(GameInterface):
    options = {"columns": 7, "rows": 6, "opening_moves": 4, "opening_with_people": False}  # noqa: RUF012

    def get_name(self) -> str:
        return "Connect Four"

    def initialize_game(self, game_type: GameType) -> None:
        for name, (low, high) in RANGES.items():
            if not low <= self.options[name] <= high:
                raise UserError(f"{name} must be from {low} to {high}, not {self.options[name]}.")
        self.height: int = self.options["rows"]
        self.line: list[Cell] = []
        dealt = game_type == GameType.BOT_VS_BOT or self.options["opening_with_people"]
        self.deal_opening(self.options["opening_moves"] if dealt else 0)
        while self.has_head_start():
            self.deal_opening(self.options["opening_moves"])

    def deal_opening(self, moves: int) -> None:
        """So that two bots that never vary do not play one game over and over."""
        self.columns: list[list[int]] = [[] for _ in range(self.options["columns"])]
        for number in range(moves):
            self.rng.choice(self.columns).append(number % 2 + 1)

    def has_head_start(self) -> bool:
        """Two discs close together on the floor can grow into a three that cannot be stopped."""
        floor = [self.disc(column, 0) for column in range(len(self.columns))]
        return any(disc and disc in floor[at + 1 : at + 3] for at, disc in enumerate(floor))

    def disc(self, column: int, height: int) -> int:
        is_there = 0 <= column < len(self.columns) and 0 <= height < len(self.columns[column])
        return self.columns[column][height] if is_there else 0

    def rows(self) -> list[str]:
        across = range(len(self.columns))
        downwards = reversed(range(self.height))
        return [
            "".join(str(self.disc(column, height)) for column in across) for height in downwards
        ]

    def free_columns(self) -> list[str]:
        return [str(at) for at, column in enumerate(self.columns) if len(column) < self.height]

    def get_player_for_current_turn(self) -> int:
        return sum(map(len, self.columns)) % 2 + 1

    def get_player_one_board(self) -> str:
        return "1;" + "/".join(self.rows())

    def get_player_two_board(self) -> str:
        return "2;" + "/".join(self.rows())

    def validate_move(self, move: str | None, player: int) -> str | None:
        if move is None:
            return "No move was received."
        if move not in (free := self.free_columns()):
            return f"A move is the number of a column that has room: {', '.join(free)}."
        return None

    def update_board(self, move: str, player: int) -> None:
        column = int(move)
        self.columns[column].append(player)
        height = len(self.columns[column]) - 1
        for across, up in ((1, 0), (0, 1), (1, 1), (1, -1)):
            line = [(column, height)]
            for sign in (1, -1):
                cell = column + sign * across, height + sign * up
                while self.disc(*cell) == player:
                    line.append(cell)
                    cell = cell[0] + sign * across, cell[1] + sign * up
            if len(line) >= 4:
                self.line = sorted(line)

    def is_game_over(self) -> bool:
        return bool(self.line) or not self.free_columns()

    def get_winner(self) -> int | None:
        return self.disc(*self.line[0]) if self.line else None

    def get_initial_game_state(self) -> GameState:
        return self.state()

    def get_mid_game_state(self, move: str, stderr: list[str], player: int) -> GameState:
        return self.state(lastMove=int(move))

    def get_final_game_state(self) -> GameState:
        return self.state(nextPlayer=None, winner=self.result.winner)

    def state(self, **more: int | None) -> GameState:
        picture = "\n".join(" ".join(".XO"[int(disc)] for disc in row) for row in self.rows())
        next_player = None if self.is_game_over() else self.get_player_for_current_turn()
        data = {"columns": self.columns, "rows": self.height, "line": self.line}
        return GameState({"board": picture, **data, "nextPlayer": next_player, **more})
