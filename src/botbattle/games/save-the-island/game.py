"""Save the Island: two robots on a strip of cells, each trying to push the other into the sea."""

from typing import Any

from botbattle import GameInterface, GameState, GameType

CELLS = 15
HAND_SIZE = 5
MAX_SHUFFLES = 20
KNOCKBACK = 3
SEA = {1: -1, 2: 17}
FORWARD = {1: 1, 2: -1}
COUNTS = ["no", "one", "two", "three", "four", "five"]
FORFEITS = {
    "invalid_move": "making an invalid move",
    "timeout": "running out of time",
    "crash": "crashing",
    "memory": "running out of memory",
    "output": "printing too much",
}


def split_move(move: str) -> tuple[str, str | None]:
    """The word, and what follows its semicolon if it has one."""
    word, semicolon, tiles = move.partition(";")
    return word.strip().lower(), tiles.strip() if semicolon else None


def spaces(count: int) -> str:
    return f"{count} space{'' if count == 1 else 's'}"


class Game(GameInterface):
    max_turns = 1_000

    def get_name(self) -> str:
        return "Save The Island"

    def initialize_game(self, game_type: GameType) -> None:
        self.tiles = {player: self.draw(HAND_SIZE) for player in (1, 2)}
        self.cells = {1: 0, 2: CELLS - 1}
        self.shuffles = {1: 0, 2: 0}
        self.player = 1
        self.description = "The game has started"
        self.events: list[dict[str, Any]] = []
        self.clash: dict[str, int] | None = None

    def get_player_for_current_turn(self) -> int:
        return self.player

    def get_player_one_board(self) -> str:
        return self.board(1)

    def get_player_two_board(self) -> str:
        return self.board(2)

    def validate_move(self, move: str | None, player: int) -> str | None:
        if move is None:
            return "No move was received."
        word, tiles = split_move(move)
        if word not in ("move", "retreat", "attack", "shuffle"):
            return "A move looks like move;3 or retreat;3 or attack;22 or shuffle."
        if word == "shuffle":
            if tiles is not None:
                return "Write shuffle by itself: it redraws all five tiles."
            used_up = self.shuffles[player] >= MAX_SHUFFLES
            return f"You have used all {MAX_SHUFFLES} of your shuffles." if used_up else None
        if not tiles or not set(tiles) <= set("1234"):
            return f"After {word} come a semicolon and tiles from 1 to 4, as in {word};2."
        if word != "attack" and len(tiles) > 1:
            return f"To {word} takes exactly one tile, as in {word};{tiles[0]}."
        return self.tile_problem(word, tiles, player)

    def tile_problem(self, word: str, tiles: str, player: int) -> str | None:
        tile, hand, distance = int(tiles[0]), self.tiles[player], self.distance()
        if word == "attack" and set(tiles) != {str(distance)}:
            return f"Every tile in an attack must equal the distance, which is {distance}."
        if hand.count(tile) < len(tiles):
            held = ", ".join(map(str, hand))
            return (
                f"You do not hold {'enough' if tile in hand else 'any'} {tile}s. You hold {held}."
            )
        if word == "move" and tile >= distance:
            return f"A step forward must be less than the distance, which is {distance}."
        return None

    def update_board(self, move: str, player: int) -> None:
        word, tiles = split_move(move)
        self.events, self.clash, self.player = [], None, 3 - player
        if not tiles:
            self.tiles[player] = self.draw(HAND_SIZE)
            self.shuffles[player] += 1
            self.description = f"Player {player} shuffles tiles."
            return
        tile = int(tiles[0])
        self.spend(player, tile, len(tiles))
        if word == "attack":
            self.attack(player, tile, len(tiles))
        else:
            self.step("move", player, tile if word == "move" else -tile)
            verb = "moves forward" if word == "move" else "retreats"
            self.description = f"Player {player} {verb} {spaces(tile)}."

    def attack(self, player: int, tile: int, count: int) -> None:
        defender, start = 3 - player, self.cells[player]
        beside = self.cells[defender] - FORWARD[player]
        blocked = min(count, self.tiles[defender].count(tile))
        self.spend(defender, tile, blocked)
        self.clash = {"tile": tile, "fired": count, "blocked": blocked}
        plural = "" if count == 1 else "s"
        self.description = f"Player {player} attacks with {COUNTS[count]} {tile} tile{plural}."
        self.report("move", player, start, beside)
        if blocked == count:
            self.report("defendedAttack", player, start, start)
            self.report("fallback", player, start, start)
        else:
            self.cells[player] = beside
            self.report("successfulAttack", player, start, beside)
            self.step("fallback", defender, -KNOCKBACK * (count - blocked))

    def step(self, event: str, player: int, forward: int) -> None:
        start = self.cells[player]
        end = start + forward * FORWARD[player]
        self.cells[player] = end if 0 <= end < CELLS else SEA[player]
        self.report(event, player, start, self.cells[player])

    def report(self, event: str, player: int, start: int, end: int) -> None:
        data = {"player": f"player{player}", "startPosition": start, "endPosition": end}
        self.events.append({"event": event, "data": data})

    def draw(self, count: int) -> list[int]:
        return [self.rng.randint(1, 4) for _ in range(count)]

    def spend(self, player: int, tile: int, count: int) -> None:
        hand = self.tiles[player]
        places = [place for place, held in enumerate(hand) if held == tile][:count]
        for place, drawn in zip(places, self.draw(count), strict=True):
            hand[place] = drawn

    def distance(self) -> int:
        return self.cells[2] - self.cells[1]

    def board(self, player: int) -> str:
        island = ["0"] * CELLS
        for robot, cell in self.cells.items():
            if cell != SEA[robot]:
                island[cell] = str(robot)
        return f"{player};{''.join(map(str, self.tiles[player]))};{''.join(island)}"

    def is_game_over(self) -> bool:
        return self.get_winner() is not None

    def get_winner(self) -> int | None:
        return 2 if self.cells[1] == SEA[1] else 1 if self.cells[2] == SEA[2] else None

    def get_initial_game_state(self) -> GameState:
        return GameState(self.game_data(self.description))

    def get_mid_game_state(self, move: str, stderr: list[str], player: int) -> GameState:
        data = self.game_data(self.description) | {"mover": player, "clash": self.clash}
        return GameState(data, animatable_events=self.events)

    def get_final_game_state(self) -> GameState:
        winner = self.result.winner
        if winner is None:
            description = f"The game is a draw after {self.result.turns:,} turns."
        elif self.result.reason in FORFEITS:
            description = (
                f"Player {3 - winner} was disqualified after {FORFEITS[self.result.reason]}."
            )
        else:
            description = f"Player {winner} has won the game."
        return GameState(self.game_data(description) | {"nextPlayer": None, "winner": winner})

    def game_data(self, description: str) -> dict[str, Any]:
        return {
            "player1Tiles": self.tiles[1],
            "player2Tiles": self.tiles[2],
            "turnDescription": description,
            "positions": [self.cells[1], self.cells[2]],
            "shufflesLeft": [MAX_SHUFFLES - self.shuffles[player] for player in (1, 2)],
            "nextPlayer": None if self.is_game_over() else self.player,
        }
