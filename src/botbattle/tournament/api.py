"""`run_tournament` and `compare`: the two commands, for programs."""

import contextlib
import functools
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from botbattle.bots.packages import require_installed
from botbattle.errors import GameError, UserError
from botbattle.execution.batches.base import BatchRunner, OnNotice
from botbattle.execution.capacity import MAX_JOBS, Capacity
from botbattle.filetree import listing
from botbattle.gamekit.folder import GameFolder, find_game
from botbattle.gamekit.options import OptionValue, checked_options
from botbattle.gamekit.seats import MAX_SEATS, players_in_words, require_seats
from botbattle.host import require_can_run_bots
from botbattle.match.seating import find_bot
from botbattle.match.spec import Limits, check_seed
from botbattle.tournament.entrants import Entrant, FindBot, bots_in_words, read_entrants
from botbattle.tournament.run import TournamentRun
from botbattle.tournament.schedule_player import OnProgress
from botbattle.tournament.settings import (
    DEFAULT_COMPARE_GAMES,
    DEFAULT_GAMES,
    DEFAULT_SPRT_GAMES,
    Format,
    Plan,
    whole_games,
)
from botbattle.tournament.statistics.comparers import HeadOn, SeedBySeed
from botbattle.tournament.statistics.comparison import Comparison
from botbattle.tournament.statistics.shares import check_hypotheses
from botbattle.tournament.statistics.summary import Tournament
from botbattle.tournament.storage.store import SETTINGS
from botbattle.viewer.document import player_document

if TYPE_CHECKING:
    from botbattle.execution.remote.arena import RemoteArena

NameOrPath = str | os.PathLike[str]


def run_tournament(
    game: NameOrPath,
    bots: Iterable[NameOrPath],
    *,
    format: str = Format.ROUND_ROBIN.value,
    players: int | None = None,
    games: int | None = None,
    rounds: int | None = None,
    seed: int | None = None,
    out: NameOrPath | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    options: Mapping[str, OptionValue] | None = None,
    timeout_ms: int | None = None,
    startup_ms: int = Limits().startup_ms,
    memory_mb: int = Limits().memory_mb,
    bank_ms: int | None = None,
    packages: Sequence[str] = (),
    rules_in_bots: bool = False,
    sandbox: str = "auto",
    on_progress: OnProgress | None = None,
    on_notice: OnNotice = warnings.warn,
) -> Tournament:
    """Play a tournament, with the game and the bots named as on the command line.

    `on_progress(played, expected)` is called after each game, and stops the run if it raises.
    `on_notice(text)` is given what the command would print as a warning. Raises UserError for bad
    input.
    """
    if format not in list(Format):
        raise UserError(f"There is no format {format!r}. The formats are {listing(Format)}.")
    folder, path = find_game(os.fspath(game)), _path(out)
    names = _names(bots)
    # The second time, a pattern such as * also matches the folder that the first run made.
    if path and (path / SETTINGS).exists():
        names = [name for name in names if Path(name).resolve() != path.resolve()]
    limits = Limits(timeout_ms, startup_ms, memory_mb, bank_ms, packages, rules_in_bots)
    chosen = checked_options(options)
    with _execution(jobs, scheduler, sandbox, limits, on_notice) as execution:
        seats = _seats(execution, folder, players, least=1, bots=len(names))
        if len(names) < seats:
            raise UserError(
                f"A tournament with {players_in_words((seats, seats))} in each game needs at least "
                f"{bots_in_words(seats)}, and was given {len(names)}."
            )
        entrants = _entrants(
            folder, functools.partial(find_bot, folder), names, path, on_notice, by_position=False
        )
        challenger = entrants[0].name if format == Format.GAUNTLET else None
        games = whole_games(DEFAULT_GAMES, seats) if games is None else games
        # Two seats keep the seeds that they have always had.
        same_seeds = format == Format.GAUNTLET and seats > 2
        plan = Plan(Format(format), games, rounds, challenger, seats=seats, same_seeds=same_seeds)
        plan = _checked(plan, seed)
        run = TournamentRun(
            folder, entrants, plan, seed, chosen, limits, path, on_notice, on_progress
        )
        return run.play(execution, execution.job())


def compare(
    game: NameOrPath,
    new: NameOrPath,
    old: NameOrPath,
    *,
    players: int | None = None,
    against: Iterable[NameOrPath] | None = None,
    games: int | None = None,
    sprt: tuple[float, float] | None = None,
    seed: int | None = None,
    out: NameOrPath | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    options: Mapping[str, OptionValue] | None = None,
    timeout_ms: int | None = None,
    startup_ms: int = Limits().startup_ms,
    memory_mb: int = Limits().memory_mb,
    bank_ms: int | None = None,
    packages: Sequence[str] = (),
    rules_in_bots: bool = False,
    sandbox: str = "auto",
    on_progress: OnProgress | None = None,
    on_notice: OnNotice = warnings.warn,
    _arena: "RemoteArena | None" = None,
) -> Comparison:
    """Find out whether `new` is better than `old`. With `sprt`, `games` is the most to play.

    With `against`, and in a game for one, the two do not meet, but play the same games.
    The other keywords are `run_tournament`'s, but for `_arena`, which is the command's --server.
    """
    folder, path = _arena.game if _arena else find_game(os.fspath(game)), _path(out)
    find: FindBot = _arena.find_bot if _arena else functools.partial(find_bot, folder)
    opponents = [] if against is None else _names(against)
    entrants = _entrants(
        folder, find, _names([new, old]) + opponents, path, on_notice, by_position=True
    )
    new_name, old_name = entrants[0].name, entrants[1].name
    limits = Limits(timeout_ms, startup_ms, memory_mb, bank_ms, packages, rules_in_bots)
    chosen = checked_options(options)
    opened: contextlib.AbstractContextManager[BatchRunner[Any]]
    if _arena:
        opened, limits = contextlib.nullcontext(_arena), _arena.limits
    else:
        opened = _execution(jobs, scheduler, sandbox, limits, on_notice)
    with opened as execution:
        seats = _seats(execution, folder, players, least=2 if opponents else 1, bots=2)
        if opponents and seats == 1:
            raise UserError(
                "With one player in each game there are no opponents. Leave out --against, and NEW "
                "and OLD each play the same seeds."
            )
        if games is None:
            games = whole_games(DEFAULT_SPRT_GAMES if sprt else DEFAULT_COMPARE_GAMES, seats)
        baseline = old_name if opponents or seats == 1 else None
        copies = seats > 2 and not baseline
        plan = _checked(
            Plan(Format.GAUNTLET, games, None, new_name, sprt, seats, copies, baseline), seed
        )
        run = TournamentRun(
            folder,
            entrants,
            plan,
            seed,
            chosen,
            limits,
            path,
            on_notice,
            on_progress,
            player_of=_arena.player_of if _arena else player_document,
        )
        comparer = (SeedBySeed if baseline else HeadOn)(new_name, old_name, sprt, seats)
        result = run.play(execution, execution.job(), comparer)
    found = comparer.result(result.seed, result.matches)
    return msgspec.structs.replace(found, against=[entrant.name for entrant in entrants[2:]])


def _names(bots: Iterable[NameOrPath]) -> list[str]:
    return [os.fspath(bot) for bot in ([bots] if isinstance(bots, str | os.PathLike) else bots)]


def _seats(
    execution: BatchRunner[Any], game: GameFolder, chosen: int | None, *, least: int, bots: int
) -> int:
    """If none is `chosen`, the game's fewest, but `least` if it takes so many."""
    if chosen is not None and type(chosen) is not int:
        raise UserError(f"--players must be a whole number, not {chosen!r}.")
    try:
        allowed = execution.seat_range(game)
    except GameError:  # Each game will be void, and say what is wrong.
        allowed, least = (1, MAX_SEATS), 2 if bots > 1 else 1
    seats = min(max(allowed[0], least), allowed[1]) if chosen is None else chosen
    require_seats(game.id, allowed, seats)
    return seats


def _execution(
    jobs: int | None, scheduler: str | None, sandbox: str, limits: Limits, on_notice: OnNotice
) -> contextlib.AbstractContextManager[BatchRunner[Any]]:
    require_can_run_bots("Playing bots on this machine")
    from botbattle.execution.service import Cluster, Execution
    from botbattle.sandbox.probe import sandbox_mode, use_sandbox_or_warn

    if jobs is not None and (type(jobs) is not int or not 1 <= jobs <= MAX_JOBS):
        raise UserError(f"--jobs must be a whole number from 1 to {MAX_JOBS:,}, not {jobs!r}.")
    if scheduler is None:
        require_installed(limits.package_names)
        capacity = Capacity.for_one_user(jobs, limits.memory_mb)
        return Execution(capacity, sandboxed=use_sandbox_or_warn(sandbox, on_notice))
    # No bot runs on this machine, so it needs no sandbox.
    return Execution(sandboxed=True, cluster=Cluster(scheduler, sandbox_mode(sandbox), jobs))


def _path(out: NameOrPath | None) -> Path | None:
    if out == "":
        raise UserError("--out needs a folder's name.")
    return None if out is None else Path(out)


def _checked(plan: Plan, seed: int | None) -> Plan:
    check_hypotheses(*plan.sprt or ())
    plan.check()
    if seed is not None:
        check_seed(seed)
    return plan


def _entrants(
    game: GameFolder,
    find: FindBot,
    names: list[str],
    out: Path | None,
    on_notice: OnNotice,
    *,
    by_position: bool,
) -> list[Entrant]:
    for name in filter(None, [game.directory, *names]):
        if out and out.resolve().is_relative_to(Path(name).resolve()):
            raise UserError(
                f"Writing to {out} would change {name}, which is part of the tournament. "
                "Give --out a folder outside it."
            )
    entrants = read_entrants(find, names, by_position=by_position)
    for entrant in entrants:
        if entrant.numbered_from:
            on_notice(f"{entrant.name} is {entrant.numbered_from}")
    return entrants
