"""Everything that decides a tournament's results. It is also the folder's tournament.json."""

import enum
import hashlib
import itertools
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from botbattle.errors import UserError
from botbattle.gamekit.options import OptionValue, resolve_options
from botbattle.gamekit.seats import MAX_SEATS
from botbattle.gamekit.versions import has_same_rules, is_same_bot
from botbattle.match.spec import MAX_SEED, Limits, check_seed

FOLDER_FORMAT = 3
"""The newest. A folder is written in the oldest that can describe it."""
DEFAULT_GAMES = 10
DEFAULT_COMPARE_GAMES = 100
DEFAULT_SPRT_GAMES = 20_000


class Format(enum.StrEnum):
    ROUND_ROBIN = "round-robin"
    SWISS = "swiss"
    KNOCKOUT = "knockout"
    GAUNTLET = "gauntlet"


def formats_for(seats: int) -> list[Format]:
    """In a game for one nobody meets, so all simply play."""
    return [Format.ROUND_ROBIN] if seats == 1 else list(Format)


def whole_games(games: int, seats: int) -> int:
    """Rounded up, so that each seed is played in every rotation of the seats."""
    return games + -games % seats


class Plan(msgspec.Struct, frozen=True, omit_defaults=True):
    """Who plays whom, and how often."""

    format: Format
    games: int
    """For each pairing."""
    rounds: int | None = None
    """For Swiss. None leaves it to the number of bots."""
    challenger: str | None = None
    """The bot that runs a gauntlet. A comparison is a gauntlet that NEW runs."""
    sprt: tuple[float, float] | None = None
    seats: Annotated[int, msgspec.Meta(ge=1, le=MAX_SEATS)] = 2
    copies: bool = False
    """Whether a gauntlet's opponents each fill all the other seats, in place of sharing them."""
    baseline: str | None = None
    """A bot that plays each of the challenger's games again, in its place."""
    same_seeds: bool = False
    """Whether all of a gauntlet's tables play the same seeds."""

    def check(self) -> None:
        if type(self.games) is not int or self.games < 1 or self.games % self.seats:
            raise UserError(f"{_games_rule(self.seats)}, not {self.games!r}.")
        if self.format not in formats_for(self.seats) and not self.baseline:
            raise UserError(
                f"With one player nobody meets, so there is no {self.format}. Leave out --format, "
                "and every bot plays the same seeds."
            )
        if self.sprt and self.seats == 1:
            raise UserError("--sprt tests Elo, and a game for one has only scores. Use --games.")
        if self.rounds is not None and self.format != Format.SWISS:
            raise UserError(f"--rounds is for --format swiss. A {self.format} sets its own.")
        if self.rounds is not None and (type(self.rounds) is not int or self.rounds < 1):
            raise UserError(f"--rounds must be a whole number from 1 up, not {self.rounds!r}.")
        if self.sprt and not (len(self.sprt) == 2 and self.sprt[0] < self.sprt[1]):
            raise UserError("--sprt takes ELO0 and then a larger ELO1, as in: --sprt 0 20")


def swiss_rounds(plan: Plan, bots: int) -> int:
    """By default, enough to leave at most one bot that has won every round."""
    return plan.rounds or (bots - 1).bit_length()


def _games_rule(seats: int) -> str:
    if seats == 1:
        return "--games must be a whole number from 1 up"
    multiple = "an even number" if seats == 2 else f"a multiple of {seats}"
    return (
        f"Each seed is played once in each of the {seats} seats, so --games must be "
        f"{multiple} from {seats} up"
    )


class GameEntry(msgspec.Struct, frozen=True):
    id: str
    name: str
    version: str
    options: dict[str, OptionValue]


class Size(msgspec.Struct, frozen=True):
    players: list[str]
    games: int


class Settings(msgspec.Struct, frozen=True):
    game: GameEntry
    plan: Plan
    seed: int
    limits: Limits
    bots: dict[str, str | None]
    """Content hashes by name. None for a bot whose files could not be read."""
    errors: dict[str, str] = {}
    """Why each bot that does not play does not."""
    earlier: list[Size] = []
    """What it was before each time that it was extended, oldest first."""

    def __post_init__(self) -> None:
        check_seed(self.seed)
        seats, challenger = self.plan.seats, {self.plan.challenger} - {None}
        for before, after in itertools.pairwise([*self.earlier, self.size]):
            has_games = before.games in range(seats, after.games + 1, seats)
            has_bots = challenger <= {*before.players} <= {*after.players}
            if not (has_games and has_bots and len({*before.players}) >= seats):
                raise ValueError("Expected each earlier size to be a part of the next")

    @property
    def size(self) -> Size:
        return Size(self.players, self.plan.games)

    def at_first(self) -> "Settings":
        """Before it was extended."""
        players, games = msgspec.structs.astuple(self.earlier[0])
        bots, plan = {name: self.bots[name] for name in players}, replace(self.plan, games=games)
        return replace(self, bots=bots, plan=plan, earlier=[])

    @property
    def players(self) -> list[str]:
        return sorted(self.bots.keys() - self.errors.keys())

    def derived_seed(self, *purpose: object) -> int:
        """A number, fit to be a seed, that depends only on the tournament's seed and `purpose`."""
        digest = hashlib.sha256(msgspec.json.encode([self.seed, *purpose])).digest()
        return int.from_bytes(digest[:8]) & MAX_SEED

    @property
    def folder_format(self) -> int:
        if self.earlier or self.limits.packages or self.limits.rules_in_bots:
            return 3
        is_first = self.plan.seats == 2 and not (self.plan.baseline or self.plan.same_seeds)
        return 1 if is_first and self.limits.bank_ms is msgspec.UNSET else 2

    def with_options_resolved(self, defaults: dict[str, OptionValue]) -> "Settings":
        """If the game failed to start when these were saved, its options are still as typed."""
        try:
            options = resolve_options(defaults, self.game.options)
        except UserError:  # It fails now, or has changed.
            return self
        return replace(self, game=replace(self.game, options=options))

    def changes_since(self, earlier: "Settings") -> list[str]:
        """What would make the two sets of results unfit to mix, by name."""
        changes = []
        if not has_same_rules(earlier.game.version, self.game.version):
            changes.append(f"the game {self.game.id} has changed")
        for name in sorted(self.bots.keys() | earlier.bots.keys()):
            if name not in earlier.bots:
                changes.append(f"the bot {name} is new")
            elif name not in self.bots:
                changes.append(f"the bot {name} is missing")
            elif not is_same_bot(earlier.bots[name], self.bots[name]):
                changes.append(f"the bot {name} has changed")
        now, then = self._flags(), earlier._flags()
        return changes + [
            f"{flag} was {_shown(then.get(flag))}, and is now {_shown(now.get(flag))}"
            for flag in then | now
            if now.get(flag) != then.get(flag)
        ]

    def _flags(self) -> dict[str, Any]:
        return {
            "--format": self.plan.format,
            "--players": self.plan.seats,
            "--games": self.plan.games,
            "--rounds": self.plan.rounds,
            "--sprt": self.plan.sprt and "{:.15g} {:.15g}".format(*self.plan.sprt),
            "the first bot": self.plan.challenger,
            "OLD": self.plan.baseline,
            "the command": "compare" if self.plan.copies else "tournament",
            "--seed": self.seed,
            "--timeout-ms": self.limits.timeout_ms,
            "--startup-ms": self.limits.startup_ms,
            "--memory-mb": self.limits.memory_mb,
            "--bank-ms": None if self.limits.bank_ms is msgspec.UNSET else self.limits.bank_ms,
            "--package": ",".join(self.limits.package_names) or None,
            "--rules-in-bots": self.limits.rules_in_bots or None,
        } | {f"--option {name}": value for name, value in self.game.options.items()}


def _shown(value: object) -> str:
    return "not set" if value is None else str(value)
