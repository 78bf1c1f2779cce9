"""An OpenSpiel game as a GameRules. OpenSpiel counts its players from 0, and we count from 1."""

import copy
import functools
import json
from collections.abc import Sequence
from typing import Any, Self

import pyspiel

from botbattle.errors import GameError, UserError
from botbattle.gamekit.interface import GameRules, GameType
from botbattle.gamekit.openspiel import registry, trial
from botbattle.gamekit.openspiel.pictures import picture, plain
from botbattle.gamekit.options import OptionValue
from botbattle.gamekit.quoting import quoted
from botbattle.gamekit.state import GameState

_MOVES_NAMED = 12
_WITH_RECALL = {
    "bargaining",
    "kuhn_poker",
    "leduc_poker",
    "tiny_bridge_2p",
    "tiny_bridge_4p",
    "universal_poker",
}
"""Their plain observations leave out the bids, or the cards on the table."""


def game_class(name: str) -> type[GameRules]:
    try:
        entry = registry.entry(name)
    except UserError as error:  # The folder was made with another version of OpenSpiel.
        raise GameError(str(error)) from None
    settings = {"entry": entry, "players": entry.players, "options": entry.options}
    return type("Game", (OpenSpielGame,), settings)


class OpenSpielGame(GameRules):
    entry: registry.Entry
    state: Any
    """OpenSpiel's own, with chance already played."""

    def get_name(self) -> str:
        return self.entry.title

    def initialize_game(self, game_type: GameType) -> None:
        self._parameters = self.entry.parameters(self.options, self.player_count)
        if self.options != self.entry.options:
            trial.require_workable(self.entry.name, self._parameters)
        if self.entry.seed_parameter:
            self._parameters[self.entry.seed_parameter] = self.rng.randrange(1, 2**31)
        self.state = self._new_state()
        game = self.state.get_game()
        if game.num_players() != self.player_count:
            raise UserError(
                f"With these options the game is for {game.num_players()} players, "
                f"not {self.player_count}."
            )
        kind, information = game.get_type(), pyspiel.GameType.Information
        self.hidden_information = kind.information == information.IMPERFECT_INFORMATION
        self.max_turns = max(GameRules.max_turns, game.max_game_length())
        self._recalls = self.entry.name in _WITH_RECALL or not kind.provides_observation_string
        self._play_chance()

    def get_players_for_current_turn(self) -> list[int]:
        return list(self._actions)

    def get_board(self, player: int) -> str:
        seen, legal = self._observation(player), self.get_legal_moves(player)
        return json.dumps({"player": player, "observation": seen, "legal": legal})

    def get_complete_board(self) -> str:
        return picture(plain(str(self.state)))

    def get_legal_moves(self, player: int) -> list[str]:
        return list(self.actions(player))

    def actions(self, player: int) -> dict[str, int]:
        """OpenSpiel's number for each legal move."""
        return self._actions.get(player, {})

    def validate_move(self, move: str | None, player: int) -> str | None:
        if move is not None and move.strip() in self.actions(player):
            return None
        legal = self.get_legal_moves(player)
        named = ", ".join(json.dumps(each, ensure_ascii=False) for each in legal[:_MOVES_NAMED])
        problem = "No move arrived." if move is None else f"{quoted(move)} is not a legal move."
        more = f" and {len(legal) - _MOVES_NAMED} more" if len(legal) > _MOVES_NAMED else ""
        return f"{problem} Send one of these, without the quotation marks: {named}{more}."

    def update_board(self, moves: dict[int, Any]) -> None:
        """OpenSpiel cannot empty a seat, so chance plays for one that has forfeited."""
        chosen = {
            seat: legal[moves[seat].strip()]
            if seat in moves
            else self.rng.choice([*legal.values()])
            for seat, legal in self._actions.items()
        }
        if self.state.is_simultaneous_node():
            seats = range(1, self.player_count + 1)
            self.state.apply_actions([chosen.get(seat, pyspiel.INVALID_ACTION) for seat in seats])
        else:
            self.state.apply_action(*chosen.values())
        self._play_chance()

    def is_game_over(self) -> bool:
        return bool(self.state.is_terminal())

    def get_scores(self) -> Sequence[float] | None:
        if self.state.is_terminal():
            scores = self.state.returns()
        elif self.player_count > 1:
            return None
        else:
            # Where points can be lost, a bot could otherwise gain by forfeiting.
            worst = self.state.get_game().min_utility()
            scores = [worst] if worst < 0 else self.state.returns()
        return [int(score) if score.is_integer() else score for score in scores]

    def get_initial_game_state(self) -> GameState:
        views = None
        if self.hidden_information:
            seats = range(1, self.player_count + 1)
            views = {seat: {"board": picture(self._observation(seat))} for seat in seats}
        return GameState({"board": self.get_complete_board()}, seat_data=views)

    def get_mid_game_state(self, moves: dict[int, Any]) -> GameState:
        return self.get_initial_game_state()

    def get_final_game_state(self) -> GameState:
        return self.get_initial_game_state()

    def __deepcopy__(self, memo: object) -> Self:
        twin = copy.copy(self)
        twin.rng = copy.copy(self.rng)
        if self._has_own_dice():  # They are in the game, which all clones of a state share.
            twin.state = self._new_state()
            for action in self.state.history():
                twin.state.apply_action(action)
        else:
            twin.state = self.state.clone()
        return twin

    def _has_own_dice(self) -> bool:
        mode = self.state.get_game().get_type().chance_mode
        return bool(mode == pyspiel.GameType.ChanceMode.SAMPLED_STOCHASTIC)

    def _new_state(self) -> Any:
        load = _load.__wrapped__ if self.entry.seed_parameter else _load
        return load(self.entry.name, **self._parameters).new_initial_state()

    def _play_chance(self) -> None:
        state = self.state
        while state.is_chance_node():
            outcomes, chances = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(self.rng.choices(outcomes, chances)[0])
        if state.is_terminal():
            movers: Sequence[int] = []
        elif state.is_simultaneous_node():
            movers = range(self.player_count)
        else:
            movers = [state.current_player()]
        self._actions = {index + 1: legal for index in movers if (legal := self._named(index))}

    def _named(self, index: int) -> dict[str, int]:
        named: dict[str, int] = {}
        for action in self.state.legal_actions(index):
            # A move is one line, and must tell itself from the others.
            name = " ".join(self.state.action_to_string(index, action).split())
            named[f"{name} #{action}".lstrip() if not name or name in named else name] = action
        return named

    def _observation(self, player: int) -> str:
        state = self.state
        read = state.information_state_string if self._recalls else state.observation_string
        return plain(read(player - 1))


@functools.lru_cache(maxsize=16)
def _load(name: str, /, **parameters: OptionValue) -> Any:
    return pyspiel.load_game(name, parameters)
