"""One instance of a game as the engine sees it, with everything that it returns checked.

A simulation applies turns through this too, even inside a bot: import only the standard library.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, KeysView, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any

from botbattle.errors import GameError
from botbattle.gamekit.interface import BaseGame, GameType
from botbattle.gamekit.options import OptionValue, resolve_options
from botbattle.gamekit.seats import IN_WORDS, require_seats
from botbattle.gamekit.state import GameState, labelled

if TYPE_CHECKING:
    from botbattle.match.stream.messages import Turn

NO_MOVE = "No move was received."
Call = Callable[..., Any]
"""`GameHost.call`"""
Moves = Mapping[int, str | None]
"""By seat."""


class Rules(ABC):
    """The calls that the loop makes. A subclass maps them onto one kind of game."""

    format: int
    """Of the stream that its matches write."""
    is_verbatim = False
    """Whether the game wrote the whole of its last state, so that nothing is filled in."""

    def __init__(self, game: BaseGame, call: Call, game_id: str) -> None:
        self.game = game
        self._call = call
        self._game_id = game_id
        self.seats = range(0)
        self.options: dict[str, OptionValue] = {}
        self.finished = False
        self.out: set[int] = set()
        """The seats that have forfeited."""
        self.private: Collection[int] = ()
        """The seats whose logs the game must not be shown."""

    @abstractmethod
    def movers(self) -> list[int]:
        """In order, and without those that are out."""

    @abstractmethod
    def board(self, player: int) -> str: ...

    @abstractmethod
    def apply(self, moves: Moves) -> None:
        """Play one turn's accepted moves."""

    @abstractmethod
    def state_after(self, moves: Moves, logs: Mapping[int, list[str]]) -> GameState: ...

    @abstractmethod
    def ranks(self) -> Sequence[int] | None:
        """Of a game that is over. None if it cannot say."""

    @abstractmethod
    def seat_range(self) -> tuple[int, int]: ...

    @abstractmethod
    def bank_ms(self) -> int: ...

    def play(self, turns: Sequence["Turn"]) -> GameState:
        """Play one turn's accepted moves. Returns the state that follows."""
        moves = {turn.player: turn.move for turn in turns}
        self.apply(moves)
        return self.state_after(moves, {turn.player: self.public_log(turn) for turn in turns})

    def next_movers(self, turns_played: int) -> list[int] | None:
        """None once the game is over, or at its turn limit: `finished` says which."""
        self.finished = self.is_over()
        if self.finished or turns_played >= self.setting("max_turns"):
            return None
        return self.movers()

    def after_refusal(self, player: int, board: str) -> tuple[int, str]:
        """Who is asked next, and with what board."""
        return player, board

    def has_disqualified(self) -> bool:
        """Whether the game has ended itself over the move that it just refused."""
        return False

    def ranks_nobody(self) -> bool:
        """Whether the game has no way to tell its players apart."""
        return False

    def remove(self, players: Collection[int]) -> None:
        self.out.update(players)

    def close(self) -> None:  # noqa: B027
        """Release what the game holds."""

    def begin(
        self, seed: int, seats: int | None, humans: set[int], chosen: Mapping[str, OptionValue]
    ) -> None:
        """With `seats` left as None, the fewest that can play."""
        game = self.game
        self.options = options = resolve_options(self.setting("options"), chosen)
        game.options, game.rng, game.human_players = dict(options), Random(seed), set(humans)
        players = self.seat_range()
        self.seats = range(1, 1 + (players[0] if seats is None else seats))
        require_seats(self._game_id, players, len(self.seats))
        self._initialize(GameType.BOT_VS_HUMAN if humans else GameType.BOT_VS_BOT)
        for limit in ("max_turns", "max_invalid_moves"):
            self._whole_number(limit, least=1)

    def name(self) -> str:
        return self._text("get_name") or self._game_id

    def has(self, method: str) -> bool:
        """Whether the game defines a method that no base class does."""
        return callable(getattr(type(self.game), method, None))

    def allows_rules_in_bots(self) -> bool:
        return getattr(type(self.game), "rules_in_bots", None) is True

    def legal_moves(self, player: int) -> list[str]:
        """The list may be the game's own, so it must not be changed, or kept past this turn."""
        moves = self._call("get_legal_moves", self.game.get_legal_moves, (player,))  # type: ignore[attr-defined]
        if type(moves) is list or isinstance(moves, tuple | KeysView):
            try:
                "".join(moves)  # The quickest way to find that each is a string.
            except TypeError:
                pass
            else:
                return moves if type(moves) is list else list(moves)
        raise wrong("get_legal_moves", moves, 'a list of moves as a bot prints them, as in ["3"]')

    def set_board(self, board: str) -> None:
        self.ask("set_board", board)

    def setting(self, name: str) -> Any:
        """A class attribute, which a game may have made a property."""
        return self._call(name, getattr, (self.game, name))

    def ask(self, method: str, *arguments: object) -> Any:
        return self._call(method, getattr(self.game, method), arguments)

    def is_over(self) -> bool:
        return bool(self._call("is_game_over", self.game.is_game_over))

    def time_limit_ms(self, *, human: bool) -> int:
        method = "get_human_timeout_in_milliseconds" if human else "get_bot_timeout_in_milliseconds"
        limit = self._call(method, getattr(self.game, method))
        if not _is_number(limit) or limit < 1:
            raise wrong(method, limit, "a number of milliseconds, from 1 up")
        return int(limit)

    def refusal(self, move: str | None, player: int) -> str | None:
        try:
            reason = self._call("validate_move", self.game.validate_move, (move, player))
        except GameError as error:
            if move is None and error.__cause__:
                return NO_MOVE
            raise
        if reason is not None and not isinstance(reason, str):
            raise wrong("validate_move", reason, "None for a legal move, or else a reason as text")
        return reason and encodable(reason)

    def state(self, method: str, *arguments: object) -> GameState:
        state = self._call(method, getattr(self.game, method), arguments)
        if not isinstance(state, GameState):
            raise wrong(method, state, "a GameState, as in GameState(game_data={...})")
        return state

    def scores(self) -> tuple[float, ...] | None:
        scores, count = self.ask("get_scores"), len(self.seats)
        if scores is None and count > 1:
            return None
        if not self._is_by_seat(scores, _is_number):
            wanted = f"a list of {IN_WORDS[count]} numbers, one for each player, or None"
            solo = "a list of one number, as in [self.score]: a game for one must give a score"
            raise wrong("get_scores", scores, wanted if count > 1 else solo)
        return tuple(int(score) if isinstance(score, int) else float(score) for score in scores)

    def public_log(self, turn: "Turn") -> list[str]:
        return [] if turn.player in self.private else turn.stderr.copy()

    def labelled_log(self, turn: "Turn") -> list[str]:
        return [labelled(turn.player, line) for line in self.public_log(turn)]

    def is_seat(self, value: object) -> bool:
        return isinstance(value, int) and type(value) is not bool and value in self.seats

    def _initialize(self, game_type: GameType) -> None:
        self.ask("initialize_game", game_type)

    def _is_by_seat(self, values: object, fits: Callable[[object], bool]) -> bool:
        if not isinstance(values, tuple | list):
            return False
        return len(values) == len(self.seats) and all(map(fits, values))

    def _whole_number(self, setting: str, *, least: int) -> int:
        if type(value := self.setting(setting)) is not int or value < least:
            raise GameError(
                f"Game.{setting} must be a whole number from {least} up, not {value!r}."
            )
        return value

    def _text(self, method: str, *arguments: object) -> str:
        text = self._call(method, getattr(self.game, method), arguments)
        if type(text) is str and text.isascii():
            return text
        if not isinstance(text, str):
            raise wrong(method, text, "a string")
        return encodable(text)


def encodable(text: str) -> str:
    return text.encode(errors="replace").decode()


def wrong(method: str, value: object, wanted: str) -> GameError:
    return GameError(f"{method} returned {repr(value)[:200]}, but must return {wanted}.")


def _is_number(value: object) -> bool:
    return isinstance(value, (int, float)) and type(value) is not bool and abs(value) < 2**63
