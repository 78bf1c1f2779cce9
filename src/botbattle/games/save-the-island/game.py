"""Save the Island: two robots spend numbered tiles to push each other into the sea."""

import json
import re
from typing import NamedTuple

from botbattle import GameInterface, GameState, GameType, UserError

CELLS = 15
HAND_SIZE = 5
HIGHEST_TILE = 4
TILES = range(1, HIGHEST_TILE + 1)
KNOCKBACK = 3
MAX_SHUFFLES = 20
FORWARD = {1: 1, 2: -1}
# Existing viewers know a fall by these positions, however far the robot flew.
IN_THE_SEA = {1: -1, 2: 17}

ALLOWED = "Send a move such as move;3, retreat;1, attack;22 or shuffle."
COUNT_WORDS = ("no", "one", "two", "three", "four", "five")
FORFEITS = {
    "invalid_move": "making an invalid move",
    "timeout": "running out of time",
    "crash": "crashing",
    "memory": "running out of memory",
    "output": "printing too much",
}


class Move(NamedTuple):
    action: str
    tiles: list[int]


class IllegalMoveError(Exception):
    """Its message is for the player."""


class Game(GameInterface):
    max_turns = 1_000
    rules_in_bots = True
    human_players: set[int] = set()  # noqa: RUF012 (each match gets its own)

    def get_name(self) -> str:
        return "Save The Island"

    def initialize_game(self, game_type: GameType) -> None:
        self.tiles = {player: [self._draw() for _ in range(HAND_SIZE)] for player in (1, 2)}
        self.positions = {1: 0, 2: CELLS - 1}
        self.shuffles_left = {1: MAX_SHUFFLES, 2: MAX_SHUFFLES}
        self.player = 1
        self.description = "The game has started"
        self.events: list[object] = []
        self.spent: dict[int, list[int]] = {1: [], 2: []}
        """The places in each hand that the last turn redrew."""

    @property
    def distance(self) -> int:
        return self.positions[2] - self.positions[1]

    def get_player_for_current_turn(self) -> int:
        return self.player

    def get_player_one_board(self) -> str:
        return f"1;{digits(self.tiles[1])};{self._island()}"

    def get_player_two_board(self) -> str:
        return f"2;{digits(self.tiles[2])};{self._island()}"

    def get_complete_board(self) -> str:
        return f"{digits(self.tiles[1])};{self._island()};{digits(self.tiles[2])}"

    def set_board(self, board: str) -> None:
        """The rival keeps the tiles that were just dealt, and nobody has shuffled yet."""
        island = board.rpartition(";")[2]
        if len(island) != CELLS or not re.fullmatch(r"[12];[1-4]{5};0*(10*2|1|2)0*", board):
            raise UserError("A board is the player, tiles and island: 1;42143;000100020000000")
        self.player = int(board[0])
        self.tiles[self.player] = [int(tile) for tile in board.split(";")[1]]
        self.positions = IN_THE_SEA | {int(at): cell for cell, at in enumerate(island) if at != "0"}

    def get_legal_moves(self, player: int) -> list[str]:
        hand, distance = self.tiles[player], self.distance
        held = sorted(set(hand))
        return [
            *(f"move;{tile}" for tile in held if tile < distance),
            *(f"retreat;{tile}" for tile in held),
            *(f"attack;{str(distance) * count}" for count in range(1, hand.count(distance) + 1)),
            *(["shuffle"] if self.shuffles_left[player] else []),
        ]

    def get_all_moves(self) -> list[str]:
        steps = [f"{action};{tile}" for action in ("move", "retreat") for tile in TILES]
        attacks = [f"attack;{str(tile) * (n + 1)}" for tile in TILES for n in range(HAND_SIZE)]
        return [*steps, *attacks, "shuffle"]

    def get_observation(self, player: int) -> list[float]:
        """The share of the hand that each tile is; then the player's cell, and the rival's.

        Cells count from the player's own shore.
        """
        cells = range(CELLS)[:: FORWARD[player]]
        hand = [self.tiles[player].count(tile) / HAND_SIZE for tile in TILES]
        return hand + [self.positions[p] == cell for p in (player, 3 - player) for cell in cells]

    def validate_move(self, move: str | None, player: int) -> str | None:
        if move is None:
            return f"No move arrived. {ALLOWED}"
        try:
            self._check(parse(move), player)
        except IllegalMoveError as error:
            return str(error)
        return None

    def update_board(self, move: str, player: int) -> None:
        action, tiles = parse(move)
        self.events = []
        self.spent = {1: [], 2: []}
        if action == "shuffle":
            self._shuffle(player)
        elif action == "attack":
            self._attack(player, len(tiles))
        else:
            self._step(player, tiles[0], forward=action == "move")
        self.player = 3 - player

    def is_game_over(self) -> bool:
        return self.get_winner() is not None

    def get_winner(self) -> int | None:
        return next((3 - p for p in (1, 2) if self.positions[p] == IN_THE_SEA[p]), None)

    def get_initial_game_state(self) -> GameState:
        return GameState(self._game_data())

    def get_mid_game_state(self, move: str, stderr: list[str], player: int) -> GameState:
        action, tiles = parse(move)
        turn = {
            "player": player,
            "action": action,
            "tiles": tiles,
            "redrawn": [self.spent[1], self.spent[2]],
        }
        return GameState(self._game_data() | {"lastTurn": turn}, animatable_events=self.events)

    def get_final_game_state(self) -> GameState:
        winner, reason = self.result.winner, self.result.reason
        if winner is None:
            description = f"The game is a draw after {self.result.turns:,} turns."
        elif reason in FORFEITS:
            description = f"Player {3 - winner} was disqualified after {FORFEITS[reason]}."
        else:
            description = f"Player {winner} has won the game."
        ending = {"turnDescription": description, "nextPlayer": None, "winner": winner}
        if winner is None:
            return GameState(self._game_data(is_final=True) | ending)
        # The last to move is the one whose turn it is not.
        fall = "retreated" if self.player == winner else "was knocked"
        why = f"Player {3 - winner} {fall} into the sea."
        return GameState(self._game_data(is_final=True) | ending, why=why)

    def _check(self, move: Move, player: int) -> None:
        action, tiles = move
        hand, distance = self.tiles[player], self.distance
        if action == "shuffle" and not self.shuffles_left[player]:
            raise IllegalMoveError(
                f"You have used all {MAX_SHUFFLES} of your shuffles. "
                "Spend a tile on a move, a retreat or an attack instead."
            )
        if any(tiles.count(tile) > hand.count(tile) for tile in tiles):
            raise IllegalMoveError(
                f"You tried to spend {digits(tiles)}, but your tiles are {digits(hand)}. "
                "Spend only tiles that you hold."
            )
        if action == "move" and tiles[0] >= distance:
            raise IllegalMoveError(
                f"You tried to move {tiles[0]}, but the distance to your opponent is {distance}, "
                "and a step must be shorter than that. Pick another tile or another kind of move."
            )
        if action == "attack" and set(tiles) != {distance}:
            advice = "Get closer first." if distance > HIGHEST_TILE else "Use only those, or move."
            raise IllegalMoveError(
                f"You attacked with {digits(tiles)}, but the distance to your opponent is "
                f"{distance}, and an attack takes tiles that equal the distance. {advice}"
            )

    def _shuffle(self, player: int) -> None:
        self.shuffles_left[player] -= 1
        self._redraw(player, list(range(HAND_SIZE)))
        self.description = f"Player {player} shuffles tiles."

    def _step(self, player: int, tile: int, *, forward: bool) -> None:
        self._spend(player, tile, 1)
        self._travel("move", player, tile if forward else -tile)
        verb = "moves forward" if forward else "retreats"
        self.description = f"Player {player} {verb} {tile} space{plural(tile)}."

    def _attack(self, attacker: int, count: int) -> None:
        defender, tile = 3 - attacker, self.distance
        self._spend(attacker, tile, count)
        unblocked = count - self._spend(defender, tile, count)
        start = self.positions[attacker]
        beside_defender = self.positions[defender] - FORWARD[attacker]
        self._record("move", attacker, start, beside_defender)
        if unblocked:
            self._travel("successfulAttack", attacker, tile - 1)
            self._travel("fallback", defender, -KNOCKBACK * unblocked)
        else:
            self._record("defendedAttack", attacker, start, start)
            self._record("fallback", attacker, start, start)
        self.description = (
            f"Player {attacker} attacks with {COUNT_WORDS[count]} {tile} tile{plural(count)}."
        )

    def _travel(self, event: str, player: int, cells_forward: int) -> None:
        start = self.positions[player]
        end = start + FORWARD[player] * cells_forward
        self.positions[player] = end if 0 <= end < CELLS else IN_THE_SEA[player]
        self._record(event, player, start, self.positions[player])

    def _record(self, event: str, player: int, start: int, end: int) -> None:
        data = {"player": f"player{player}", "startPosition": start, "endPosition": end}
        self.events.append({"event": event, "data": data})

    def _spend(self, player: int, tile: int, at_most: int) -> int:
        """Redraw the leftmost matching tiles, and return how many there were."""
        places = [place for place, held in enumerate(self.tiles[player]) if held == tile][:at_most]
        self._redraw(player, places)
        return len(places)

    def _redraw(self, player: int, places: list[int]) -> None:
        self.spent[player] = places
        for place in places:
            self.tiles[player][place] = self._draw()

    def _draw(self) -> int:
        return self.rng.randint(1, HIGHEST_TILE)

    def _island(self) -> str:
        robots = {cell: str(player) for player, cell in self.positions.items()}
        return "".join(robots.get(cell, "0") for cell in range(CELLS))

    def _game_data(self, *, is_final: bool = False) -> dict[str, object]:
        data: dict[str, object] = {
            "player1Tiles": self.tiles[1],
            "player2Tiles": self.tiles[2],
            "turnDescription": self.description,
            "positions": [self.positions[1], self.positions[2]],
            "shufflesLeft": [self.shuffles_left[1], self.shuffles_left[2]],
            "nextPlayer": None if self.is_game_over() else self.player,
        }
        # A person plays on a bot's terms. This is only drawing, and not hidden_information,
        # which would also withhold the input and the log of the bot that they are testing.
        if len(self.human_players) == 1 and not is_final:
            data["faceDown"] = 3 - min(self.human_players)
        return data


def parse(text: str) -> Move:
    word, semicolon, tiles = (part.strip() for part in text.partition(";"))
    action = word.lower()
    if action not in ("move", "retreat", "attack", "shuffle") or not word.isascii():
        raise IllegalMoveError(f"{quoted(text)} is not a move. {ALLOWED}")
    if action == "shuffle":
        if semicolon:
            raise IllegalMoveError(f"{quoted(text)} has too much in it. Send shuffle on its own.")
        return Move(action, [])
    if not 1 <= len(tiles) <= HAND_SIZE or tiles.strip("1234"):
        wanted = "one to five tiles" if action == "attack" else "one tile"
        raise IllegalMoveError(
            f"{quoted(text)} needs {wanted} after a semicolon, and a tile is a digit from 1 to 4. "
            f"{ALLOWED}"
        )
    if action != "attack" and len(tiles) > 1:
        raise IllegalMoveError(
            f"{quoted(text)} spends {len(tiles)} tiles, but a {action} takes only one. "
            f"Pick one, as in {action};{tiles[0]}."
        )
    return Move(action, [int(tile) for tile in tiles])


def digits(tiles: list[int]) -> str:
    return "".join(map(str, tiles))


def plural(count: int) -> str:
    return "" if count == 1 else "s"


def quoted(move: str) -> str:
    """Short, and with any look-alike or invisible character spelt out."""
    return json.dumps(move if len(move) <= 30 else move[:30] + "...")
