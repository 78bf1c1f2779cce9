"""The messages of a match's stream, and their JSON. docs/replays.md describes each key."""

import enum
from collections.abc import Iterable, Sequence
from typing import Literal, TypeVar, get_args

import msgspec
from msgspec import UNSET, Raw, UnsetType

from botbattle.gamekit.options import OptionValue
from botbattle.gamekit.result import MatchResult, PlayerOut
from botbattle.gamekit.seats import require_seats
from botbattle.match.spec import Limits, MatchSpec

FORMAT = 2
"""The newest. Games of the original specification still write format 1."""

Flag = Literal[True] | UnsetType
"""A key that is written only when it is true."""


class _Part(msgspec.Struct, rename="camel", gc=False):
    pass


class GameInfo(_Part):
    """What a game says of itself once it is set up."""

    name: str
    options: dict[str, OptionValue]
    hidden_information: bool = False
    players: tuple[int, int] = (2, 2)
    """The fewest and the most."""
    bank_ms: int = 0
    timeout_ms: int | None = None
    """A bot's time for the first move, if the game was asked and could say."""
    rules_in_bots: bool = False
    """Whether the game lets a bot import its rules, and a student download them."""

    def require_seats(self, count: int) -> None:
        require_seats(self.name, self.players, count)


class PlayedGame(_Part):
    id: str
    name: str = ""
    version: str = ""
    options: dict[str, OptionValue] = {}
    hidden_information: Flag = UNSET


class PlayerKind(enum.StrEnum):
    BOT = "bot"
    HUMAN = "human"


class Player(_Part):
    name: str
    kind: PlayerKind
    version: str | UnsetType = UNSET
    private: Flag = UNSET


class Continuation(_Part):
    turns: int
    human_players: list[int]


class Turn(_Part):
    player: int
    board: str = ""
    move: str | None = None
    stderr: list[str] = []
    ms: int | float = 0
    limit_ms: int = 0
    startup_ms: int | UnsetType = UNSET
    """Time allowed on top of the limit, on a bot's first move."""
    replayed: Flag = UNSET
    """Whether the move stands from an earlier match, whatever the player would now have said."""
    by: str | UnsetType = UNSET
    """For such a move, the name of whoever made it."""
    bank_ms: int | UnsetType = UNSET
    """What is left in the bot's time bank, if the match has one."""


class _Tagged(_Part, tag_field="messageType"):
    pass


class MatchStart(_Tagged, tag="matchStart", kw_only=True):
    format: int
    game: PlayedGame
    seed: int | UnsetType = UNSET
    reproducible: bool = False
    limits: Limits = Limits()
    players: list[Player]
    continues: Continuation | UnsetType = UNSET

    @property
    def human_players(self) -> list[int]:
        seats = enumerate(self.players, 1)
        return [seat for seat, player in seats if player.kind == PlayerKind.HUMAN]


class _Extensible(_Tagged):
    other_keys: dict[str, Raw] | UnsetType = msgspec.field(default=UNSET, name="botbattle:other")
    """Keys with no field here, as a Java game may write. `encode` puts them beside the rest."""


class State(_Extensible):
    """The values are the game's own, and are passed on as the JSON that it gave."""

    enable_human_input: Raw | UnsetType = UNSET
    game_data: Raw | UnsetType = UNSET
    debug_data: Raw | UnsetType = UNSET
    animatable_events: Raw | UnsetType = UNSET
    seat_data: Raw | UnsetType = UNSET
    screen_seat: Raw | UnsetType = UNSET
    """Whose `seat_data` to show, when several people share a screen against a bot."""


class InitialState(State, tag="initialGameState"):
    pass


class MidState(State, tag="midGameState"):
    turn: Turn | UnsetType | None = UNSET
    """In format 1."""
    turns: list[Turn] | UnsetType = UNSET
    """In format 2."""


class FinalState(State, tag="finalGameState"):
    pass


class InvalidMove(_Extensible, tag="invalidMove"):
    """The keys before `turn` are the original system's, for a game.js that reads them."""

    player: Raw | UnsetType = UNSET
    human_or_bot: Raw | UnsetType = UNSET
    reason: Raw | UnsetType = UNSET
    move: Raw | UnsetType = UNSET
    stderr: Raw | UnsetType = UNSET
    turn: Turn | UnsetType | None = UNSET

    @property
    def why(self) -> str:
        return text_in(self.reason) or ""


class UnknownMessage(_Extensible, tag=""):
    """Of a type that a later release added. All its keys are in `other_keys`."""


class HiddenTurn(_Part):
    """Stands in place of a turn, for a reader who may know only who moved."""

    player: int


_Known = MatchStart | InitialState | MidState | InvalidMove | PlayerOut | FinalState | MatchResult
Message = _Known | UnknownMessage
Step = MidState | InvalidMove
"""The messages that have turns."""

_M = TypeVar("_M", bound=_Known)
_TYPES: dict[str, type[_Known]] = {
    str(kind.__struct_config__.tag).lower(): kind for kind in get_args(_Known)
}
_KEYS: dict[type, list[str]] = {
    kind: [each.encode_name for each in msgspec.structs.fields(kind)] for kind in _TYPES.values()
}
_encode = msgspec.json.Encoder().encode
_decode_keys = msgspec.json.Decoder(dict[str, Raw]).decode
_KNOWN = msgspec.json.Decoder(_Known)


def match_start(spec: MatchSpec, info: GameInfo, stream_format: int) -> MatchStart:
    hidden: Flag = info.hidden_information or UNSET
    past, limits = spec.history, spec.limits
    return MatchStart(
        format=stream_format,
        game=PlayedGame(spec.game.id, info.name, spec.game.version, info.options, hidden),
        seed=spec.seed,
        reproducible=not spec.game.is_java,
        limits=msgspec.structs.replace(limits, bank_ms=limits.bank_for(info.bank_ms) or UNSET),
        players=[
            Player(seat.name, PlayerKind.BOT, seat.bot.version, seat.private or UNSET)
            if seat.bot
            else Player(seat.name, PlayerKind.HUMAN)
            for seat in spec.seats
        ],
        continues=Continuation(len(past.steps), past.human_players) if past else UNSET,
    )


def as_json(value: object) -> Raw:
    return Raw(_encode(value))


def text_in(value: Raw | UnsetType) -> str | None:
    """None for any other kind of value, which is left unread, however large."""
    try:
        return msgspec.json.decode(value or b"null", type=str)
    except msgspec.ValidationError:
        return None


def encode(message: Message) -> bytes:
    """One line, with no newline."""
    if not (isinstance(message, _Extensible) and message.other_keys):
        return _encode(message)
    own_keys = _decode_keys(_encode(msgspec.structs.replace(message, other_keys=UNSET)))
    return _encode(own_keys | message.other_keys)


def encode_lines(messages: Iterable[Message]) -> bytes:
    return b"".join(encode(message) + b"\n" for message in messages)


def decode(line: bytes | str) -> Message:
    """Raises msgspec.DecodeError."""
    keys = _decode_keys(line)
    kind = _TYPES.get(_type_in(keys).lower())
    return from_keys(kind, keys) if kind else UnknownMessage(keys)


def decode_known_keys(line: bytes) -> Message:
    """Quicker, for a type that is spelt as we spell it. It leaves out `other_keys`."""
    message: Message = _KNOWN.decode(line)
    return message


def from_keys(kind: type[_M], keys: dict[str, Raw]) -> _M:
    """A message of this type, whatever type the keys name."""
    tag = _encode(kind.__struct_config__.tag)
    known = {key: keys[key] for key in _KEYS[kind] if key in keys}
    if issubclass(kind, Step):
        for key in known.keys() & {"turn", "turns"}:
            if any(isinstance(turn, HiddenTurn) for turn in _read_turns(known[key])):
                del known[key]
    message = msgspec.json.decode(_encode(known), type=kind)
    if isinstance(message, _Extensible):
        other = {key: value for key, value in keys.items() if key not in known}
        written = bytes(other.pop("messageType", tag))
        if written != tag and written.lower() == tag.lower():
            other["gameMessageType"] = Raw(written)  # Its game.js expects its own spelling back.
        message.other_keys = other or UNSET
    return message


def turns_of(message: Message) -> Sequence[Turn]:
    """In either format. None are given if any is hidden: see `shown_turns`."""
    if isinstance(message, MidState) and message.turns:
        return message.turns
    return [message.turn] if isinstance(message, Step) and message.turn else ()


def shown_turns(message: Message) -> Sequence[Turn | HiddenTurn]:
    other_keys = isinstance(message, Step) and message.other_keys
    written = other_keys and (other_keys.get("turn") or other_keys.get("turns"))
    return _read_turns(written) if written else turns_of(message)


def turns_in(messages: Iterable[Message]) -> list[Turn]:
    return [turn for message in messages for turn in turns_of(message)]


def forfeits_in(messages: Iterable[Message]) -> list[PlayerOut]:
    """In either format. Format 1 tells of its one forfeit in the result."""
    forfeits = []
    for message in messages:
        if isinstance(message, PlayerOut):
            forfeits.append(message)
        elif isinstance(message, MatchResult) and message.ranks is UNSET:
            ranks = message.ranking if message.reason.is_forfeit else None
            losers = [seat for seat, rank in enumerate(ranks or (), 1) if rank > 1]
            forfeits += [PlayerOut(seat, message.reason, message.detail) for seat in losers]
    return forfeits


def decode_engine_lines(lines: bytes) -> Sequence[Message]:
    """Quicker than decoding each line, but only for lines that this release's engine wrote."""
    return _KNOWN.decode_lines(lines)


def _type_in(keys: dict[str, Raw]) -> str:
    return msgspec.json.decode(keys.get("messageType", b"null"), type=str)


def _read_turns(written: Raw) -> list[Turn | HiddenTurn]:
    """The value of `turn` or `turns`."""
    found = msgspec.json.decode(written, type=dict[str, Raw] | list[dict[str, Raw]] | None)
    return [
        msgspec.json.decode(_encode(keys), type=HiddenTurn if keys.keys() == {"player"} else Turn)
        for keys in ([found] if isinstance(found, dict) else found or [])
    ]
