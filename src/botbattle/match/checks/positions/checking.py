"""Trying a bot on positions, each in a new process."""

import contextlib
import enum
import math
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from botbattle.errors import GameError, HostError
from botbattle.gamekit.result import Outcome
from botbattle.match.checks.positions.file import Position
from botbattle.match.playing import Prompt
from botbattle.match.spec import MatchSpec
from botbattle.match.stream.messages import turns_of
from botbattle.match.workers.supervisor import Match
from botbattle.reasons import Reason

_LOG_LINES = 12


class State(enum.StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    UNUSABLE = "unusable"
    """The position is at fault, and not the bot."""
    UNTRIED = "untried"


class PositionResult(NamedTuple):
    state: State
    detail: str
    log: tuple[str, ...] = ()
    """The end of what the bot logged on its last board."""


def check_positions(
    start: Callable[[MatchSpec], Match],
    spec: MatchSpec,
    positions: Iterable[Position],
    thinking_ms: float = math.inf,
) -> Iterator[PositionResult]:
    """`spec` seats the bot alone. Once it has thought for `thinking_ms`, the rest are untried."""
    untried = PositionResult(
        State.UNTRIED, f"The bot had thought for {thinking_ms / 1000:g} s in all by then."
    )
    for position in positions:
        if thinking_ms <= 0:
            yield untried
            continue
        options, log = spec.options | position.options, list[str]()
        match = start(replace(spec, options=options, position=position, keep_warm=True))
        boards_left = len(position.earlier) + 1
        with contextlib.closing(match.events()) as events:
            for event in events:
                for turn in () if isinstance(event, Prompt) else turns_of(event):
                    thinking_ms -= turn.ms
                    log, boards_left = turn.stderr, boards_left - 1
                if thinking_ms <= 0 and boards_left:
                    break
        if (result := match.result) is None:
            yield untried
        elif result.outcome == Outcome.VOID:
            raise (GameError if result.reason == Reason.GAME_ERROR else HostError)(result.detail)
        elif result.outcome == Outcome.UNKNOWN:
            yield PositionResult(State.UNUSABLE, result.detail)
        else:
            state = State.PASSED if result.scores == (1,) else State.FAILED
            yield PositionResult(state, result.detail, tuple(log[-_LOG_LINES:]))
