"""Othello: trap lines of the other colour to flip them, and end with more discs."""

import re
from itertools import product, takewhile

from botbattle import GameRules, GameState, GameType, UserError, quoted

EMPTY, BLACK, WHITE = 0, 1, 2
COLOURS = {BLACK: "Black", WHITE: "White"}
RIVAL = {BLACK: WHITE, WHITE: BLACK}
COLUMNS, ROWS = "abcdefgh", "12345678"
SQUARES = {(x, y): COLUMNS[x] + ROWS[y] for y in range(8) for x in range(8)}
DIRECTIONS = [step for step in product((-1, 0, 1), repeat=2) if step != (0, 0)]
OPENING = {"d4": WHITE, "e4": BLACK, "d5": BLACK, "e5": WHITE}
MAX_OPENING_MOVES = 8  # The shortest game has nine moves, so chance never plays a whole one.


def ray(x: int, y: int, right: int, down: int) -> list[str]:
    """The squares from just beyond this one to the edge."""
    places = ((x + right * steps, y + down * steps) for steps in range(1, 8))
    return [SQUARES[place] for place in places if place in SQUARES]


RAYS = {name: [ray(*place, *step) for step in DIRECTIONS] for place, name in SQUARES.items()}


class Game(GameRules):
    players = 2
    rules_in_bots = True
    time_bank_ms = 20_000
    options = {"opening_moves": 0}  # noqa: RUF012 (each match gets its own copy)

    def get_name(self) -> str:
        return "Othello"

    def get_bot_timeout_in_milliseconds(self) -> int:
        return 200

    def initialize_game(self, game_type: GameType) -> None:
        if not 0 <= (count := self.options["opening_moves"]) <= MAX_OPENING_MOVES:
            limits = f"goes from 0 to {MAX_OPENING_MOVES}"
            raise UserError(f"The option opening_moves {limits}, so it cannot be {count}.")
        self.discs = dict.fromkeys(RAYS, EMPTY) | OPENING
        self.player, self.legal = BLACK, self._legal_moves(BLACK)
        for _ in range(count):
            self.update_board({self.player: self.rng.choice(list(self.legal))})
        self.last_move: dict[str, object] | None = None

    def get_players_for_current_turn(self) -> list[int]:
        return [self.player]

    def get_board(self, player: int) -> str:
        moves = self.legal if player == self.player else []
        return f"{player};{self.get_complete_board()};{','.join(moves)}"

    def get_complete_board(self) -> str:
        return "/".join(
            "".join(str(self.discs[column + row]) for column in COLUMNS) for row in ROWS
        )

    def set_board(self, board: str) -> None:
        if not re.fullmatch(r"[12];[012]{8}(/[012]{8}){7};[a-h1-8,]*", board):
            raise UserError("A board is the player, eight rows and the legal moves: 1;00.../...;d3")
        player, rows, moves = board.split(";")
        self.discs = dict(zip(SQUARES.values(), map(int, rows.replace("/", "")), strict=True))
        # A board with no moves on it is that of the player who waits.
        first = int(player) if moves else RIVAL[int(player)]
        self.player = first if self._legal_moves(first) else RIVAL[first]
        self.legal = self._legal_moves(self.player)

    def get_legal_moves(self, player: int) -> list[str]:
        return list(self.legal)

    def get_all_moves(self) -> list[str]:
        return list(SQUARES.values())

    def get_observation(self, player: int) -> list[list[list[bool]]]:
        """By row and column: whether the disc is the player's, and whether it is the rival's."""
        owners = player, RIVAL[player]
        return [[[self.discs[c + row] == o for o in owners] for c in COLUMNS] for row in ROWS]

    def validate_move(self, move: str | None, player: int) -> str | None:
        square = (move or "").strip().lower()
        if square in self.legal:
            return None
        if move is None:
            problem = "No move arrived."
        elif square not in self.discs:
            problem = f"{quoted(move)} is not a square: they go from a1 to h8."
        elif self.discs[square]:
            problem = f"{square} is already taken."
        else:
            problem = f"A disc on {square} would flip nothing."
        return f"{problem} Send one of your legal moves: {', '.join(self.legal)}."

    def update_board(self, moves: dict[int, str | None]) -> None:
        mover, rival = self.player, RIVAL[self.player]
        square = str(moves[mover]).strip().lower()
        flipped = self.legal[square]
        self.discs |= dict.fromkeys([square, *flipped], mover)
        self.last_move = {"player": mover, "square": square, "flipped": flipped}
        self.news = f"{COLOURS[mover]} plays {square} and flips {len(flipped)}."
        self.player, self.legal = rival, self._legal_moves(rival)
        if not self.legal and (again := self._legal_moves(mover)):
            self.player, self.legal = mover, again
            self.news += f" {COLOURS[rival]} has no move, and must pass."

    def is_game_over(self) -> bool:
        return not self.legal

    def get_scores(self) -> list[float]:
        return [list(self.discs.values()).count(player) for player in COLOURS]

    def get_initial_game_state(self) -> GameState:
        return GameState(self._game_data(f"The game has started. {COLOURS[self.player]} is first."))

    def get_mid_game_state(self, moves: dict[int, str | None]) -> GameState:
        return GameState(self._game_data(self.news))

    def get_final_game_state(self) -> GameState:
        black, white = self.get_scores()
        why = f"Neither can move. Black has {black} of the discs, and white has {white}."
        description = f"{COLOURS[self.player]} has forfeited the game." if self.legal else why
        data = self._game_data(description)
        data.update(nextPlayer=None, legalMoves={}, winner=self.result.winner)
        return GameState(data, why=why)

    def _legal_moves(self, player: int) -> dict[str, list[str]]:
        """Each square that the player could take, with the discs that it would flip."""
        legal: dict[str, list[str]] = {}
        theirs = {square for square, disc in self.discs.items() if disc == RIVAL[player]}
        for square in (square for square, disc in self.discs.items() if disc == EMPTY):
            for line in (line for line in RAYS[square] if line and line[0] in theirs):
                run = list(takewhile(theirs.__contains__, line))
                if len(run) < len(line) and self.discs[line[len(run)]] == player:
                    legal.setdefault(square, []).extend(run)
        return legal

    def _game_data(self, description: str) -> dict[str, object]:
        return {
            "board": self.get_complete_board(),
            "lastMove": self.last_move,
            "legalMoves": self.legal,
            "nextPlayer": self.player if self.legal else None,
            "turnDescription": description,
        }
