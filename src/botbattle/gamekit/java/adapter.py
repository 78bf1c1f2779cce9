"""A Java game as the engine sees it.

The Java object gets the original loop's calls, in that order. Old games advance a turn or roll dice
in their getters, so whatever else the engine wants to know is answered without it.
"""

import re
from typing import Any, NamedTuple

import msgspec

from botbattle.errors import GameError, UserError
from botbattle.gamekit.interface import UNKNOWN_WINNER, GameInterface, GameType
from botbattle.gamekit.java.json_text import as_json_simple, parse_state
from botbattle.gamekit.java.jvm import Jvm
from botbattle.gamekit.state import GameState, VerbatimState, labelled

_SEAT = re.compile(r"(?:player)?\s*([12])(?:\.0)?")
_NOBODY = re.compile(r"-?[\d.]*|none|null|nobody|draw|tie")


class Preview(NamedTuple):
    """What the engine needs before the loop begins, learnt from an instance that never plays."""

    name: str = ""
    bot_timeout_ms: int = 3_000


class JavaGame(GameInterface):
    max_invalid_moves = 10
    """Such a game disqualifies players itself, so this only ends an endless argument."""

    def __init__(self, jvm: Jvm, preview: Preview) -> None:
        self._jvm = jvm
        self._preview = preview
        self._instance = jvm.new_instance()
        self._has_begun = False
        self._final_state: VerbatimState | None = None

    def close(self) -> None:
        self._jvm.close_instance(self._instance)

    def get_name(self) -> str:
        return self._preview.name

    def initialize_game(self, game_type: GameType) -> None:
        if 1 in self.human_players:
            raise UserError(
                "A Java game seats a human as player 2 only. Make player 1 a bot, "
                "and player 2 the human."
            )
        self._ask("initializeGame", game_type.name)
        self.max_invalid_moves = self._limit("maxInvalidMoves") or self.max_invalid_moves
        self.max_turns = self._limit("maxTurns") or self.max_turns

    def get_initial_game_state(self) -> GameState:
        self._has_begun = True
        return self._state("getInitialGameStateJSON")

    def is_game_over(self) -> bool:
        return self._ask("isGameOver") == "true"

    def get_player_for_current_turn(self) -> int:
        player = self._number("getPlayerForCurrentTurn")
        if player not in (1, 2):
            raise GameError(f"getPlayerForCurrentTurn returned {player}, but must return 1 or 2.")
        return player

    def get_player_one_board(self) -> str:
        return self._board("getPlayerOneBoard", 1)

    def get_player_two_board(self) -> str:
        return self._board("getPlayerTwoBoard", 2)

    def get_complete_board(self) -> str:
        return self._jvm.ask_optional(self._instance, "getCompleteBoard") or ""

    def get_bot_timeout_in_milliseconds(self) -> int:
        if not self._has_begun:
            return self._preview.bot_timeout_ms
        return self._timeout("getBotTimeoutInMilliseconds")

    def get_human_timeout_in_milliseconds(self) -> int:
        return self._timeout("getHumanTimeoutInMilliseconds")

    def validate_move(self, move: str | None, player: int) -> str | None:
        return self._ask("validateMove", move, str(player))

    def update_board(self, move: Any, player: int) -> None:
        self._ask("updateBoard", move, str(player))

    def get_mid_game_state(self, move: Any, stderr: list[str], player: int) -> GameState:
        safe_move = as_json_simple(labelled(player, move))
        safe_log = as_json_simple([labelled(player, line) for line in stderr])
        return self._state("getMidGameStateJSON", safe_move, safe_log, str(player))

    def get_final_game_state(self) -> VerbatimState:
        self._final_state = self._final_state or self._state("getFinalGameStateJSON")
        return self._final_state

    def get_winner(self) -> int | None:
        final = self.get_final_game_state().fields  # First, as it may be what settles the winner.
        named = self._ask("getWinner")
        if named is None and "winner" not in final:
            return UNKNOWN_WINNER
        written = str(named or msgspec.json.decode(final["winner"])).strip().lower()
        if seat := _SEAT.fullmatch(written):
            return int(seat[1])
        # "Red" is somebody, so calling it a draw would quietly spoil the standings.
        return None if _NOBODY.fullmatch(written) else UNKNOWN_WINNER

    def _ask(self, action: str, *arguments: str | None) -> str | None:
        return self._jvm.ask(self._instance, action, *arguments)

    def _number(self, action: str, *arguments: str) -> int:
        return int(self._ask(action, *arguments) or 0)

    def _limit(self, field: str) -> int:
        """0 if the game has no such field, or uses it to mean "no limit"."""
        return max(0, self._number("field", field))

    def _timeout(self, method: str) -> int:
        limit_ms = self._number(method)
        if limit_ms < 1:
            raise GameError(f"{method} returned {limit_ms}, but must return 1 or more.")
        return limit_ms

    def _board(self, method: str, player: int) -> str:
        board = self._ask(method)
        if board is None and player not in self.human_players:
            raise GameError(f"{method} returned null, but a bot needs a board to read.")
        return board or ""

    def _state(self, method: str, *arguments: str) -> VerbatimState:
        fields = parse_state(method, self._ask(method, *arguments))
        fields.pop("turn", None)  # The stream's own key. No game.js is ever shown it.
        return VerbatimState({key: msgspec.json.encode(each) for key, each in fields.items()})
