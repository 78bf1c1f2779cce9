"""Everything that decides a match."""

import hashlib
import os
from collections.abc import Mapping, Sequence

import msgspec

from botbattle.bots.bot import Bot
from botbattle.bots.packages import package_names
from botbattle.errors import UserError
from botbattle.gamekit.folder import GameFolder
from botbattle.gamekit.options import OptionValue
from botbattle.gamekit.result import PlayerOut
from botbattle.match.checks.positions.file import Position

MAX_SEED = 2**53 - 1
"""The largest whole number that JavaScript holds exactly."""
_DAY_MS = 86_400_000


def _require_between(what: str, value: object, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        raise UserError(f"{what} must be a whole number from {low:,} to {high:,}, not {value!r}.")


class Limits(msgspec.Struct, frozen=True, rename="camel"):
    timeout_ms: int | None = None
    """Replaces the game's time per move on every bot turn."""
    startup_ms: int = 3_000
    memory_mb: int = 512
    bank_ms: int | msgspec.UnsetType | None = msgspec.UNSET
    """Replaces the game's time bank. None is kept as UNSET, so that it is not written."""
    packages: Sequence[str] | msgspec.UnsetType = msgspec.UNSET
    """Installed distributions that Python bots may import. If there are none, UNSET."""
    rules_in_bots: bool | msgspec.UnsetType = msgspec.UNSET
    """Lets Python bots import the rules of a game that does not itself. False is kept as UNSET."""

    def __post_init__(self) -> None:
        packages = package_names(self.packages or ())
        msgspec.structs.force_setattr(self, "packages", packages or msgspec.UNSET)
        msgspec.structs.force_setattr(
            self, "rules_in_bots", bool(self.rules_in_bots) or msgspec.UNSET
        )
        if self.bank_ms is None or self.bank_ms is msgspec.UNSET:
            msgspec.structs.force_setattr(self, "bank_ms", msgspec.UNSET)
        else:
            _require_between("The time bank, in ms,", self.bank_ms, 0, _DAY_MS)
        if self.timeout_ms is not None:
            _require_between("The time per move, in ms,", self.timeout_ms, 1, _DAY_MS)
        _require_between("The start-up time, in ms,", self.startup_ms, 0, _DAY_MS)
        _require_between("The memory limit, in MiB,", self.memory_mb, 16, 1_048_576)

    @property
    def package_names(self) -> tuple[str, ...]:
        return tuple(self.packages or ())

    def lowered_to(
        self, asked: Mapping[str, int | None], games_ms: int | None, games_bank_ms: int
    ) -> "Limits":
        """A server's limits, with those that a visitor asks for. It refuses a higher one."""
        most = {
            "timeout_ms": self.timeout_ms or games_ms or 0,
            "startup_ms": self.startup_ms,
            "memory_mb": self.memory_mb,
            "bank_ms": self.bank_for(games_bank_ms),
        }
        chosen = {name: value for name, value in asked.items() if value is not None}
        for name, value in chosen.items():
            if value > most[name]:
                raise UserError(
                    f"The server allows --{name.replace('_', '-')} up to {most[name]} in this "
                    f"game, not {value}."
                )
        return msgspec.structs.replace(self, **chosen)

    def for_bots_of(self, contest: "Limits") -> "Limits":
        """A server's limits, with a contest's imports, and the room that it gives to load them."""
        return msgspec.structs.replace(
            self,
            packages=contest.packages,
            rules_in_bots=contest.rules_in_bots,
            startup_ms=max(self.startup_ms, contest.startup_ms),
            memory_mb=max(self.memory_mb, contest.memory_mb),
        )

    def bank_for(self, games_own_ms: int) -> int:
        return self.bank_ms if isinstance(self.bank_ms, int) else games_own_ms


class Seat(msgspec.Struct, frozen=True):
    name: str
    bot: Bot | None
    """None for a person."""
    private: bool = False
    """Keeps the bot's log out of everything but `turn.stderr`."""


class PastTurn(msgspec.Struct, frozen=True):
    player: int
    board: str
    move: str | None
    accepted: bool
    by: str
    """The name of whoever chose the move."""


class PastStep(msgspec.Struct, frozen=True):
    """All that led to one call of `update_board`."""

    turns: list[PastTurn]
    """Refused ones too, but none of a seat that forfeited."""
    forfeits: list[PlayerOut]


class History(msgspec.Struct, frozen=True):
    """The start of an earlier match, which stands in this one."""

    steps: list[PastStep]
    human_players: list[int]
    """The seats that people held then. A game may set itself up differently for them."""


class MatchSpec(msgspec.Struct, frozen=True, tag=True):
    game: GameFolder
    seats: tuple[Seat, ...]
    seed: int
    options: dict[str, OptionValue] = {}
    limits: Limits = Limits()
    history: History | None = None
    slice_ms: int | None = None
    """If set, the match takes a break after running this long, and after a person has moved."""
    keep_warm: bool = False
    """Whether the bots' sandboxes wait a moment for another match."""
    position: Position | None = None
    """If set, no game is played: the one seat's bot is asked for its move there."""

    def __post_init__(self) -> None:
        check_seed(self.seed)

    @property
    def human_players(self) -> set[int]:
        return {number for number, seat in enumerate(self.seats, 1) if seat.bot is None}

    @property
    def private_players(self) -> set[int]:
        return {number for number, seat in enumerate(self.seats, 1) if seat.private}

    @property
    def labels(self) -> list[str]:
        return [player_label(number, seat.name) for number, seat in enumerate(self.seats, 1)]

    def bot_seed(self, player: int) -> int:
        """One-way, so that a bot cannot work out the game's dice from it."""
        digest = hashlib.sha256(f"{self.seed}:{player}".encode()).digest()
        return int.from_bytes(digest[:4]) >> 1


def rivals_of(seat: int, seat_count: int) -> list[int]:
    return [other for other in range(1, seat_count + 1) if other != seat]


def player_label(seat: int, name: str) -> str:
    """How a result's `detail` names a player."""
    return f"Player {seat} ({name})"


def random_seed() -> int:
    return int.from_bytes(os.urandom(8)) & MAX_SEED


def check_seed(seed: int) -> None:
    _require_between("The seed", seed, 0, MAX_SEED)
