"""What every format provides."""

import abc
import enum
import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec

from botbattle.execution.batches.records import PlannedMatch, table_matches
from botbattle.tournament.settings import Settings
from botbattle.tournament.statistics.tally import Tally


class Decider(enum.StrEnum):
    """What settled a knockout's tie."""

    POINTS = enum.auto()
    EXTRA_GAMES = enum.auto()
    SCORES = enum.auto()
    LOT = enum.auto()
    BYE = enum.auto()
    DISQUALIFICATION = enum.auto()


class Pairing(msgspec.Struct, rename="camel", omit_defaults=True, gc=False):
    """The bots at one table. The rest is for a knockout."""

    round: int
    players: tuple[str, ...]
    """One name is a bye, unless the game is for one."""
    winner: str | None = None
    decided_by: Decider | None = None
    """What parted the last that went on from the first that did not."""
    order: tuple[str, ...] = ()
    """Best first."""
    through: tuple[str, ...] = ()
    """Those that went on, or won the final."""

    def __post_init__(self) -> None:
        if self.winner and not self.order:  # The first release stored only the winner of two.
            self.settle(
                sorted(self.players, key=lambda name: name != self.winner), 1, self.decided_by
            )

    def settle(self, order: Sequence[str], going_on: int, decider: Decider | None) -> None:
        self.winner, self.decided_by = order[0], decider
        self.order, self.through = tuple(order), tuple(order[:going_on])


class Stage(NamedTuple):
    """Games that depend on none of each other's results."""

    pairings: list[Pairing]
    games: int
    """For each pairing."""


class Schedule(abc.ABC):
    ranking: tuple[str, ...]
    """What places are decided by, in order. The standings define each."""

    def __init__(self, settings: Settings, tally: Tally) -> None:
        self.settings = settings
        self.tally = tally
        self.games, self.seats = settings.plan.games, settings.plan.seats
        self.players = sorted(
            settings.players, key=lambda name: settings.derived_seed("draw", name)
        )
        self.pairings: list[Pairing] = []

    @property
    def bye_points(self) -> float:
        return 0.0

    @abc.abstractmethod
    def expected_games(self) -> int:
        """For the whole tournament, as far as is known now."""

    @abc.abstractmethod
    def stages(self) -> Iterator[Stage]:
        """Each stage must be in the tally before the next is asked for."""

    def games_in(self, stage: Stage) -> int:
        return len(stage.pairings) * stage.games

    def matches(self, stage: Stage, before: int) -> Iterator[PlannedMatch]:
        """A stage's games, numbered on from `before`."""
        numbers = itertools.count(before + 1, self.seats)
        for pairing in stage.pairings:
            for place, number in enumerate(itertools.islice(numbers, stage.games // self.seats)):
                seed = self.seed_from(number, place)
                yield from table_matches(
                    self.seated(pairing.players, seed), [seed], number, pairing.round
                )

    def seed_from(self, number: int, place: int) -> int:
        """For the rotations that start at this game. `place` counts its table's seeds, from 0."""
        return self.settings.derived_seed("pair", number)

    def seated(self, players: Sequence[str], seed: int) -> list[str]:
        """Rotating never changes who follows whom, so that is drawn again for each seed."""
        places = sorted(
            range(1, len(players)),
            key=lambda place: self.settings.derived_seed("seat", seed, place),
        )
        return [players[place] for place in (0, *places)]
