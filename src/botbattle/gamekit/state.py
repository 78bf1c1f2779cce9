"""What a game tells its viewer after each step."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from botbattle.gamekit.seats import MAX_SEATS

# Stricter than msgspec, which would quietly turn sets into lists and NaN into null.
_encode = json.JSONEncoder(allow_nan=False, ensure_ascii=False, separators=(",", ":")).encode
_MAX_WHY_LENGTH = 300


class GameState:
    """Plain JSON values for `game.js`, copied at once, so a game may go on changing its own."""

    __slots__ = ("_why", "fields")

    def __init__(
        self,
        game_data: object = None,
        debug_data: object = None,
        animatable_events: Iterable[object] = (),
        enable_human_input: object = None,
        seat_data: Mapping[int, object] | None = None,
        *,
        why: str = "",
    ) -> None:
        if not isinstance(why, str):
            raise TypeError(f"why must be a sentence, not {why!r}.")
        self._why = why
        if isinstance(animatable_events, dict | str):
            raise TypeError("animatable_events must be a list of events. Put [ ] around the event.")
        if seat_data is not None and not set(seat_data) <= set(range(1, MAX_SEATS + 1)):
            raise TypeError(
                f"The keys of seat_data must be players, such as 1 and 2, not {list(seat_data)}."
            )
        self.fields: dict[str, bytes] = {}
        """The message's keys, each already serialised."""
        if enable_human_input is not None:
            self.fields["enableHumanInput"] = _frozen("enable_human_input", enable_human_input)
        if game_data is not None:
            self.fields["gameData"] = _frozen("game_data", game_data)
        if debug_data is not None:
            self.fields["debugData"] = _frozen("debug_data", debug_data)
        if animatable_events and (events := list(animatable_events)):
            self.fields["animatableEvents"] = _frozen("animatable_events", events)
        if seat_data is not None:
            self.fields["seatData"] = _frozen("seat_data", dict(seat_data))

    @property
    def why(self) -> str:
        """Of a final state: how the rules decided the game, as in "Three in a row." """
        why = getattr(self, "_why", "")  # A subclass may not call our __init__.
        return " ".join(why.encode(errors="replace").decode().split())[:_MAX_WHY_LENGTH]

    @property
    def game_data(self) -> Any:
        return self._thawed("gameData")

    @property
    def debug_data(self) -> Any:
        return self._thawed("debugData")

    @property
    def animatable_events(self) -> list[Any]:
        return self._thawed("animatableEvents") or []

    @property
    def enable_human_input(self) -> Any:
        return self._thawed("enableHumanInput")

    @property
    def seat_data(self) -> dict[int, Any] | None:
        seats = self._thawed("seatData")
        return None if seats is None else {int(seat): data for seat, data in seats.items()}

    def _thawed(self, key: str) -> Any:
        return json.loads(self.fields.get(key, b"null"))


class VerbatimState(GameState):
    """A whole state as a Java game wrote it. The engine fills nothing in."""

    def __init__(self, fields: dict[str, bytes]) -> None:
        self.fields = fields


def labelled(player: int, text: str | None) -> str:
    """A move or a log line as the debug lists show it."""
    return f"Player {player}: null" if text is None else f'Player {player}: "{text}"'


def _frozen(argument: str, value: object) -> bytes:
    try:
        return _encode(value).encode()
    except (TypeError, ValueError) as error:
        raise TypeError(
            f"{argument} is not JSON: {error}. "
            "Use only dicts, lists, strings, finite numbers, True, False and None."
        ) from None
