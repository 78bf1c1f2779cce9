"""`botbattle.simulate`. It runs inside bots too, so it imports only what `bundle` lists."""

import contextlib
import os
import random
from collections.abc import Mapping
from numbers import Integral
from typing import Any, Self

from botbattle.errors import GameError, UserError
from botbattle.gamekit.interface import BaseGame
from botbattle.gamekit.options import OptionValue, checked_options
from botbattle.gamekit.quoting import quoted
from botbattle.gamekit.seats import ranks_by
from botbattle.match.rules import Moves, Rules
from botbattle.simulation.cloning import clone
from botbattle.simulation.direct_rules import direct_rules
from botbattle.simulation.finding import imported_game, match_settings

Move = str | int | None
"""As a bot would print it. None is a move that never came, which a game may take for a pass."""


def simulate(
    game: str | os.PathLike[str] | None = None,
    seed: int | None = None,
    options: Mapping[str, OptionValue] | None = None,
    players: int | None = None,
    *,
    board: str | None = None,
) -> "Simulation":
    """Start a game, named as on the command line, to be played move by move in this process.

    With `board`, a line that a bot was sent, it starts there, and makes up what that leaves out.
    Inside a bot, the game, the options and the number of players are those of its match.
    """
    imported = imported_game(None if game is None else os.fspath(game))
    chosen, seats = match_settings()
    if options:
        chosen |= checked_options(options)
    if players is not None and not _is_whole(players):
        raise UserError(f"players is how many are playing, as in players=3, not {players!r}.")
    rules = direct_rules(imported.game_class(), imported.id)
    rules.begin(_checked_seed(seed), seats if players is None else int(players), set(), chosen)
    return Simulation(rules, board)


class Simulation:
    """A game in progress. `botbattle.simulate` makes one."""

    __slots__ = ("_legal", "_lists_moves", "_movers", "_rules", "over", "turns")

    over: bool
    turns: int
    """How many have been played."""

    def __init__(self, rules: Rules, board: str | None = None) -> None:
        self._rules = rules
        # A game that lists its moves was written to be simulated, and its states only draw. Any
        # other is asked for them as in a match, which is slower, in case its rules depend on that.
        self._lists_moves = rules.has("get_legal_moves")
        if not self._lists_moves:
            rules.state("get_initial_game_state")
        if board is not None:
            self._set_board(board)
        self.turns = 0
        self._start_turn()

    def __repr__(self) -> str:
        state = "over" if self.over else f"to_move={self._movers}"
        return f"<Simulation of {self._rules.name()}: turns={self.turns}, {state}>"

    @property
    def game(self) -> Any:
        """The instance of the game's own class, to read from."""
        return self._rules.game

    @property
    def players(self) -> int:
        return len(self._rules.seats)

    @property
    def to_move(self) -> list[int]:
        """The seats that move now, all at once. Empty when the game is over."""
        return self._movers.copy()

    @property
    def ranks(self) -> list[int] | None:
        """By seat: 1 is best, and ties share. None until the game is over."""
        if not self.over:
            return None
        rules = self._rules
        own = (rules.finished and rules.ranks()) or [1] * len(rules.seats)
        return ranks_by([(seat in rules.out, rank) for seat, rank in enumerate(own, 1)])

    @property
    def scores(self) -> list[float] | None:
        """By seat, so far. None in a game that keeps no score."""
        scores = self._rules.scores()
        return None if scores is None else list(scores)

    def board(self, player: int | None = None) -> str:
        """What this seat's bot would read. By default, that of the one seat that is to move."""
        return self._rules.board(self._seat(player))

    def legal_moves(self, player: int | None = None) -> list[str]:
        """Empty for a seat that is not to move. By default, those of the one seat that is."""
        movers = self._movers
        if player is None and len(movers) < 2:
            if not movers:
                return []
            player = movers[0]
        elif player not in movers:
            self._seat(player)
            return []
        if not self._lists_moves:
            raise UserError(
                f"{self._rules.name()} does not list its moves: its game.py needs a "
                "get_legal_moves(player). Without that, try a move with step()."
            )
        if (legal := self._legal.get(player)) is None:
            legal = self._legal[player] = self._rules.legal_moves(player)
        return legal.copy()

    def step(self, move: Move | Mapping[int, Move]) -> None:
        """Play one turn: a move, or {seat: move} for all that are to move.

        An illegal move raises UserError, and changes nothing.
        """
        rules, movers = self._rules, self._movers
        # What a search does millions of times: one seat plays a move that it has just been offered.
        if (
            type(move) is str
            and len(movers) == 1
            and move in self._legal.get(player := movers[0], ())
            and rules.game.validate_move(move, player) is None
        ):
            rules.apply({player: move})
        else:
            self._play(self._by_seat(move))
        self.turns += 1
        self._start_turn()

    def copy(self, seed: int | None = None) -> Self:
        """Independent, and with the same luck to come. With a seed, it has other luck from here."""
        twin = object.__new__(type(self))
        rules = twin._rules = object.__new__(type(self._rules))
        vars(rules).update(vars(self._rules))
        rules.game = _copy_of(self._rules.game)
        twin._movers, twin._legal = self._movers, {}
        twin._lists_moves, twin.over, twin.turns = self._lists_moves, self.over, self.turns
        if seed is not None:
            rules.game.rng.seed(_checked_seed(seed))
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def _start_turn(self) -> None:
        movers = self._rules.next_movers(self.turns)
        while movers == []:  # The game names only those who have forfeited.
            self._rules.apply({})
            self.turns += 1
            movers = self._rules.next_movers(self.turns)
        self.over = movers is None
        self._movers = movers or []
        self._legal: dict[int, list[str]] = {}

    def _play(self, moves: Moves) -> None:
        rules = self._rules
        for player, move in moves.items():
            if not self._is_listed(move, player):
                # On a copy, since a game may count refusals, or end itself over one.
                with contextlib.suppress(GameError):  # One that cannot be copied can still play.
                    _require_legal(self.copy()._rules, move, player)
        for player, move in moves.items():
            _require_legal(rules, move, player)
        rules.apply(moves)
        if not self._lists_moves:
            rules.state_after(moves, {})

    def _set_board(self, board: str) -> None:
        name = self._rules.name()
        if not self._rules.has("set_board"):
            raise UserError(f"{name} cannot start from a board: its game.py has no set_board.")
        if not isinstance(board, str):
            raise UserError(f"A board is the text that a bot is sent, not {board!r}.")
        try:
            self._rules.set_board(board.rstrip("\r\n"))
        except (UserError, ValueError, LookupError) as error:
            raise UserError(f"{quoted(board)} is not a board of {name}. {error}") from error

    def _is_listed(self, move: str | None, player: int) -> bool:
        if not self._lists_moves:
            return False
        try:
            return move in self.legal_moves(player)
        except Exception:  # An older game may have a helper of that name, with another meaning.
            self._lists_moves = False
            return False

    def _seat(self, player: int | None) -> int:
        if player is None and len(self._movers) == 1:
            return self._movers[0]
        if player is None and self.players == 1:
            return 1
        if player is None and self._movers:
            seats = " and ".join(map(str, self._movers))
            raise UserError(f"Players {seats} move at once, so say which one you mean.")
        if player is None or not _is_whole(player) or player not in self._rules.seats:
            raise UserError(f"Give a player from 1 to {self.players}, not {player!r}.")
        return int(player)

    def _by_seat(self, move: Move | Mapping[int, Move]) -> Moves:
        movers = self._movers
        if self.over:
            raise UserError("The game is over, so no move can be played.")
        moves = move if isinstance(move, dict | Mapping) else dict.fromkeys(movers[:1], move)
        if moves.keys() != set(movers):
            wanted = ", ".join(f"{seat}: move" for seat in movers)
            raise UserError(
                f"Give one move for each seat that is to move, as in step({{{wanted}}}), "
                f"not {repr(move)[:200]}."
            )
        return {seat: None if moves[seat] is None else str(moves[seat]).strip() for seat in movers}


def _require_legal(rules: Rules, move: str | None, player: int) -> None:
    try:
        refusal = rules.refusal(move, player)
    except Exception:
        if move is not None:
            raise
        refusal = ""  # As in a match, to raise on None is to refuse it.
    if refusal is not None:
        raise UserError(f"Player {player} cannot play {quoted(move)}. {refusal}".rstrip())


def _copy_of(game: BaseGame) -> BaseGame:
    try:
        return clone(game)
    except TypeError as error:
        raise GameError(
            f"The game cannot be copied: {error}. Keep only plain data in it, "
            "or give it a __deepcopy__ method."
        ) from error


def _checked_seed(seed: int | None) -> int:
    if seed is None:
        return random.getrandbits(53)  # So `random.seed` repeats it, as a bot's own seed does.
    if not _is_whole(seed) or seed < 0:
        raise UserError(f"The seed must be a whole number from 0 up, not {seed!r}.")
    return int(seed)


def _is_whole(value: object) -> bool:
    """NumPy's numbers count."""
    return type(value) is int or (type(value) is not bool and isinstance(value, Integral))
