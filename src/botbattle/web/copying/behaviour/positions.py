"""Gathering the positions that every bot is asked about, from real matches."""

import contextlib
import random
from collections.abc import Iterable, Iterator, Sequence

import msgspec

from botbattle.bots.source import BotSource
from botbattle.errors import BuildError, UserError
from botbattle.execution.batches.base import BatchSettings
from botbattle.execution.job import Job
from botbattle.gamekit import samples
from botbattle.gamekit.folder import GameFolder
from botbattle.match.spec import MAX_SEED, MatchSpec, Seat
from botbattle.match.stream.messages import GameInfo, MatchStart, MidState, turns_of

WANTED = 300
_MOST_IN_A_MATCH = 30
_MOST_MATCHES = 40
_MOST_IN_VAIN = 6
"""Matches in a row with no new board."""
_MOST_CHARACTERS = 2_000_000
_MOST_THINKING_MS = 120_000


class Positions(msgspec.Struct):
    """It is stored, so a new field needs a default."""

    matches: list[list[str]] = []
    """The boards that one seat was sent in each, in order, for a bot that remembers."""
    limit_ms: int = 1
    bank_ms: int = 0
    seats: int = 2
    shares_rules: bool = False
    """Whether a bot in those matches could import the game's rules."""

    @property
    def boards(self) -> list[str]:
        """Each once, or one habit would count again in every match."""
        return list(dict.fromkeys(board for boards in self.matches for board in boards))

    @property
    def are_enough(self) -> bool:
        size = sum(len(board) for boards in self.matches for board in boards)
        is_full = len(self.matches) >= _MOST_MATCHES or size > _MOST_CHARACTERS
        return is_full or len(self.boards) >= WANTED


def public_bots(game: GameFolder) -> tuple[list[BotSource], list[BotSource]]:
    """Its starters, and its built-ins."""

    def readable(names: Iterable[str]) -> Iterator[BotSource]:
        for name in names:
            with contextlib.suppress(UserError):
                yield samples.sample_bot(game, name)

    starters = [path.name for path in samples.starters(game).values()]
    return list(readable(starters)), list(readable(samples.opponents(game)))


def gather(
    job: Job,
    settings: BatchSettings,
    info: GameInfo,
    seats: int,
    seed: int,
    entries: Iterable[BotSource],
) -> Positions:
    """From the built-ins' matches, and then, if those give too few, from these entries'.

    Raises UserError if the game refuses its options.
    """
    shares_rules = info.rules_in_bots or bool(settings.limits.rules_in_bots)
    positions = Positions(seats=seats, shares_rules=shares_rules)
    rng, players = random.Random(seed), list[Seat]()
    for bots in (public_bots(settings.game)[1], entries):
        if not positions.are_enough:
            players += _built(job, bots)
            _add_matches(job, positions, _matches(settings, seats, players, rng), rng)
    return positions


def _built(job: Job, bots: Iterable[BotSource]) -> Iterator[Seat]:
    for bot in bots:
        with contextlib.suppress(BuildError):
            yield Seat("bot", job.build(bot), private=True)


def _matches(
    settings: BatchSettings, seats: int, players: Sequence[Seat], rng: random.Random
) -> Iterator[MatchSpec]:
    while players:
        table, seed = tuple(rng.choices(players, k=seats)), rng.randint(0, MAX_SEED)
        yield MatchSpec(settings.game, table, seed, settings.options, settings.limits)


def _add_matches(
    job: Job, positions: Positions, matches: Iterator[MatchSpec], rng: random.Random
) -> None:
    in_vain, thinking_ms = 0, 0.0
    for spec in matches:
        seat, boards = rng.randint(1, len(spec.seats)), list[str]()
        with contextlib.closing(job.match(spec).events()) as events:
            for event in events:
                if isinstance(event, MatchStart):
                    positions.bank_ms = event.limits.bank_for(0)
                for turn in turns_of(event) if isinstance(event, MidState) else ():
                    thinking_ms += turn.ms
                    positions.limit_ms = max(positions.limit_ms, turn.limit_ms)
                    if turn.player == seat:
                        boards.append(turn.board)
                if len(boards) >= _MOST_IN_A_MATCH or thinking_ms > _MOST_THINKING_MS:
                    break
        job.check()
        in_vain += 1
        if set(boards).difference(positions.boards):
            positions.matches.append(boards)
            in_vain = 0
        if positions.are_enough or in_vain >= _MOST_IN_VAIN or thinking_ms > _MOST_THINKING_MS:
            return
