"""The classes that a game's rules extend: GameRules for any shape, GameInterface for two."""

import enum
from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, Any

from botbattle.gamekit.seats import ranks_by
from botbattle.gamekit.state import GameState

if TYPE_CHECKING:
    from botbattle.gamekit.result import MatchResult

UNKNOWN_WINNER = -1_000
"""What `get_winner` gives for a Java game that names no winner."""

SIMULATION_NAMES = ("get_legal_moves", "set_board")
"""Optional methods of both kinds. No base class has them: a game may use one for its own ends."""


class GameType(enum.Enum):
    BOT_VS_BOT = "BOT_VS_BOT"
    BOT_VS_HUMAN = "BOT_VS_HUMAN"


class BaseGame(ABC):
    """What both kinds share. Each match gets a new instance, built with no arguments.

    A new name here could collide with a helper of an existing GameInterface game.
    """

    options: dict[str, Any] = {}  # noqa: RUF012 (each match gets its own copy)
    """Variants, as names and typed defaults. On an instance, the values for this match."""
    max_invalid_moves: int = 1
    """Refusals in a row at which a bot forfeits."""
    max_turns: int = 10_000
    """Calls of `update_board` at which the game is a draw."""
    hidden_information: bool = False
    """Whether a person playing is sent only their own seat's data until the result."""

    rng: Random
    """The only source of chance that a seed repeats. Set before `initialize_game`."""
    human_players: set[int]
    """The seats that people hold. Set before `initialize_game`."""
    result: "MatchResult"
    """Set before `get_final_game_state`."""

    @abstractmethod
    def initialize_game(self, game_type: GameType) -> None:
        """Set up the board."""

    @abstractmethod
    def validate_move(self, move: str | None, player: int) -> str | None:
        """None for a legal move, or else why not. `move` is None when no answer came in time."""

    @abstractmethod
    def is_game_over(self) -> bool:
        """Asked before every turn."""

    @abstractmethod
    def get_complete_board(self) -> str:
        """The whole position, as a spectator sees it. By default, the first player's board."""

    def get_name(self) -> str:
        """The name that people see. Left empty, it is the folder's."""
        return ""

    def get_scores(self) -> Sequence[float] | None:
        """By seat, and higher is better. Not asked if forfeits end a match of several."""
        return None

    def get_initial_game_state(self) -> GameState:
        return GameState({"board": self.get_complete_board()})

    def get_final_game_state(self) -> GameState:
        """After a forfeit or the turn limit, this finds the game unfinished: see `self.result`.

        Otherwise its `why`, a sentence, follows the verdict.
        """
        return GameState({"board": self.get_complete_board()})

    def get_bot_timeout_in_milliseconds(self) -> int:
        return 3_000

    def get_human_timeout_in_milliseconds(self) -> int:
        return 300_000


class GameRules(BaseGame):
    """The rules of a game for one to eight players, who move in turn or at once."""

    players: tuple[int, int] | int = (2, 2)
    """The fewest and the most, or one number."""
    time_bank_ms: int = 0
    """What each bot may use, over the whole match, on top of its time for each move."""

    player_count: int
    """The seats count from 1 to this. Set before `initialize_game`."""
    forfeited_players: frozenset[int] = frozenset()
    """Brought up to date before `remove_player`."""

    @abstractmethod
    def get_players_for_current_turn(self) -> Sequence[int]:
        """The seats that move now, all at once. One that has forfeited is passed over."""

    @abstractmethod
    def get_board(self, player: int) -> str:
        """What this player's bot reads."""

    @abstractmethod
    def update_board(self, moves: dict[int, Any]) -> None:
        """Play this turn's accepted moves, by seat. A seat that has forfeited has none."""

    def remove_player(self, player: int) -> None:
        """The player has forfeited. If the match goes on, `update_board` follows."""

    def get_ranks(self) -> Sequence[int]:
        """By seat: 1 is best, and ties share. Asked once the game is over."""
        return ranks_by([-score for score in self.get_scores() or [0] * self.player_count])

    def get_complete_board(self) -> str:
        staying = set(range(1, self.player_count + 1)) - self.forfeited_players
        return self.get_board(min(staying, default=1))

    def get_mid_game_state(self, moves: dict[int, Any]) -> GameState:
        """The state after these moves were played."""
        return GameState({"board": self.get_complete_board()})


class GameInterface(BaseGame):
    """The rules of a two-player game, as the original specification has them."""

    @abstractmethod
    def get_player_for_current_turn(self) -> int:
        """1 or 2. Turns need not alternate."""

    @abstractmethod
    def get_player_one_board(self) -> str:
        """What player 1's bot reads."""

    @abstractmethod
    def get_player_two_board(self) -> str:
        """What player 2's bot reads."""

    @abstractmethod
    def update_board(self, move: Any, player: int) -> None:
        """Play a move that `validate_move` accepted: a string, unless the game accepts None."""

    @abstractmethod
    def get_winner(self) -> int | None:
        """1, 2, or None for a draw. Asked once the game is over."""

    def get_complete_board(self) -> str:
        return self.get_player_one_board()

    def get_mid_game_state(self, move: Any, stderr: list[str], player: int) -> GameState:
        """The state after `player` made `move`, having logged the lines in `stderr`."""
        return GameState({"board": self.get_complete_board()})


def interface_names(kind: type) -> list[str]:
    """The methods and settings that a game of this kind may define."""
    return [name for name in dir(kind) if not name.startswith("_")]
