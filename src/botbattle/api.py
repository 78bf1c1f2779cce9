"""`botbattle.play`: one match, for programs."""

import contextlib
import os
import sys
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec

from botbattle.bots.packages import require_installed
from botbattle.errors import UserError
from botbattle.gamekit.folder import find_game
from botbattle.gamekit.options import OptionValue, checked_options
from botbattle.host import require_can_run_bots
from botbattle.match.playing import Prompt
from botbattle.match.seating import named_apart
from botbattle.match.spec import Limits, MatchSpec, random_seed
from botbattle.match.typed_moves import TypedMoves


@dataclass(frozen=True)
class PlayedMatch:
    outcome: str
    winner: int | None
    reason: str
    detail: str
    turns: int
    scores: list[float] | None
    messages: list[dict[str, Any]] = field(repr=False)
    ranks: list[int] | None = None


def play(
    game: str | os.PathLike[str],
    bot1: str | os.PathLike[str],
    bot2: str | os.PathLike[str] | None = None,
    *more: str | os.PathLike[str] | int | None,
    seed: int | None = None,
    options: Mapping[str, OptionValue] | None = None,
    timeout_ms: int | None = None,
    startup_ms: int = Limits().startup_ms,
    memory_mb: int = Limits().memory_mb,
    bank_ms: int | None = None,
    packages: Sequence[str] = (),
    rules_in_bots: bool = False,
    sandbox: str = "auto",
) -> PlayedMatch:
    """Play one match, with the game and the players named as on the command line.

    A number after the players is the seed. A `human` seat takes its moves from standard input.
    Raises UserError for bad input, and its subclass BuildError for a bot that does not build.
    """
    require_can_run_bots("botbattle.play")
    from botbattle.execution.service import kept_execution
    from botbattle.sandbox.probe import use_sandbox_or_warn

    execution = kept_execution(sandboxed=use_sandbox_or_warn(sandbox, warnings.warn))
    folder = find_game(os.fspath(game))
    *names, last = [each for each in (bot1, bot2, *more) if each is not None]
    if isinstance(last, str | os.PathLike):
        names.append(last)
    else:
        seed = last
    seats = named_apart([execution.seat(folder, _name_of(bot)) for bot in names])
    seed = random_seed() if seed is None else seed
    limits = Limits(timeout_ms, startup_ms, memory_mb, bank_ms, packages, rules_in_bots)
    require_installed(limits.package_names)
    match = execution.job().match(MatchSpec(folder, seats, seed, checked_options(options), limits))
    messages = []
    typed = TypedMoves(sys.stdin)
    with contextlib.closing(match.raw_events()) as events:
        for event in events:
            if isinstance(event, Prompt):
                typed.answer(match, event)
            else:
                messages.append(msgspec.json.decode(event))
    assert match.result
    result = msgspec.json.decode(msgspec.json.encode(match.result))  # As plain strings and lists.
    del result["messageType"]
    ranks = match.result.ranking
    return PlayedMatch(**result | {"ranks": ranks and list(ranks)}, messages=messages)


def _name_of(player: object) -> str:
    if not isinstance(player, str | os.PathLike):
        raise UserError(f"A player is a path or a name, not {player!r}. The seed goes last.")
    return str(os.fspath(player))
