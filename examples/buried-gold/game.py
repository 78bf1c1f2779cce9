"""Buried Gold: an example of hidden information, a set-up phase and scores."""

from botbattle import GameInterface, GameState, GameType

SQUARES = [column + row for row in "12345" for column in "abcde"]
GOLD = (3, 2, 1)
DIGS_EACH = 6


def steps_between(one: str, other: str) -> int:
    return sum(abs(ord(a) - ord(b)) for a, b in zip(one, other, strict=True))


class Island:
    def __init__(self) -> None:
        self.chests: dict[str, int] = {}
        """The gold on each square that has any."""
        self.holes: dict[str, int] = {}
        """For each square dug, the steps to the nearest chest."""

    def dig(self, square: str) -> None:
        self.holes[square] = min(steps_between(square, chest) for chest in self.chests)

    def dug_up(self) -> dict[str, int]:
        # In the order of digging, since the order of burying is a secret too.
        return {square: self.chests[square] for square in self.holes if square in self.chests}


class Game(GameInterface):
    hidden_information = True

    def get_name(self) -> str:
        return "Buried Gold"

    def initialize_game(self, game_type: GameType) -> None:
        self.islands = {1: Island(), 2: Island()}
        self.turns = 0

    def get_player_for_current_turn(self) -> int:
        return self.turns % 2 + 1

    def get_player_one_board(self) -> str:
        return self.board(1)

    def get_player_two_board(self) -> str:
        return self.board(2)

    def validate_move(self, move: str | None, player: int) -> str | None:
        squares = (move or "").split()
        if not self.islands[player].chests:
            if len(squares) == len(set(squares) & set(SQUARES)) == len(GOLD):
                return None
            return "Bury your chests on three different squares from a1 to e5, as in: b2 e1 c5"
        if move not in SQUARES:
            return "Dig on one square from a1 to e5, as in: c3"
        if move in self.islands[3 - player].holes:
            return f"You have dug on {move} already. Choose another square."
        return None

    def update_board(self, move: str, player: int) -> None:
        if self.islands[player].chests:
            self.islands[3 - player].dig(move)
        else:
            self.islands[player].chests = dict(zip(move.split(), GOLD, strict=True))
        self.turns += 1

    def is_game_over(self) -> bool:
        return self.digs_left(2) == 0

    def get_scores(self) -> tuple[int, int]:
        return self.score(1), self.score(2)

    def get_winner(self) -> int | None:
        first, second = self.get_scores()
        return None if first == second else 1 if first > second else 2

    def get_initial_game_state(self) -> GameState:
        return self.state()

    def get_mid_game_state(self, move: str, stderr: list[str], player: int) -> GameState:
        return self.state()

    def get_final_game_state(self) -> GameState:
        return self.state()

    def score(self, player: int) -> int:
        return sum(self.islands[3 - player].dug_up().values())

    def digs_left(self, player: int) -> int:
        return DIGS_EACH - len(self.islands[3 - player].holes)

    def board(self, player: int) -> str:
        if not self.islands[player].chests:
            return "bury"
        holes = self.islands[3 - player].holes
        clues = "".join(str(holes.get(square, ".")) for square in SQUARES)
        return f"dig {clues} {self.digs_left(player)} {self.score(player)} {self.score(3 - player)}"

    def state(self) -> GameState:
        """Spectators get everything. A person playing gets their own entry of `seat_data`."""
        return GameState(self.view(1, 2), seat_data={1: self.view(1), 2: self.view(2)})

    def view(self, *seats: int) -> dict[str, object]:
        """What those who know these seats' secrets can see."""
        return {
            "players": [
                {
                    "chests": island.chests if owner in seats else island.dug_up(),
                    "holes": island.holes,
                    "hasBuried": bool(island.chests),
                    "score": self.score(owner),
                    "digsLeft": self.digs_left(owner),
                }
                for owner, island in self.islands.items()
            ]
        }
