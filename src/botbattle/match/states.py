"""From a game's states to the stream's messages, with what the engine fills in."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec import UNSET, Raw

from botbattle.errors import GameError
from botbattle.gamekit.state import GameState, VerbatimState
from botbattle.match.rules import Rules
from botbattle.match.stream.messages import FinalState, InitialState, MidState, as_json, from_keys

_State = TypeVar("_State", InitialState, MidState, FinalState)
_YES, _NO = as_json(True), as_json(False)


class StateMessages:
    def __init__(self, rules: Rules, humans: set[int], *, hidden: bool) -> None:
        self._rules, self._humans, self._hidden = rules, humans, hidden
        self._views: dict[int, object] = {}
        self._viewer = min(humans, default=0)

    def message(self, kind: type[_State], state: GameState, asked: Sequence[int]) -> _State:
        """`asked` are the seats that will be asked for a move next."""
        fields = {key: Raw(value) for key, value in state.fields.items()}
        if isinstance(state, VerbatimState):
            return from_keys(kind, fields)
        given = fields.get
        message = kind(
            enable_human_input=given(
                "enableHumanInput", _NO if self._humans.isdisjoint(asked) else _YES
            ),
            game_data=given("gameData", UNSET),
            debug_data=given("debugData", UNSET),
            animatable_events=given("animatableEvents", UNSET),
        )
        if self._hidden:
            message.seat_data = self._seat_data(state.seat_data or {})
            if 1 < len(self._humans) < len(self._rules.seats):
                self._viewer = min(self._humans.intersection(asked), default=self._viewer)
                message.screen_seat = as_json(self._viewer)
        return message

    def _seat_data(self, given: dict[int, object]) -> Raw:
        rules = self._rules
        if unknown := sorted(given.keys() - set(rules.seats)):
            raise GameError(
                f"seat_data has a player {unknown[0]}, but the players of this match are "
                f"1 to {len(rules.seats)}."
            )
        for seat in rules.seats:
            if seat in given:
                self._views[seat] = given[seat]
            elif seat not in rules.out:  # The game may have no board for one that it has removed.
                self._views[seat] = {"board": rules.board(seat)}
        return as_json(self._views)
