"""`run_tournament` and `compare`: the two commands, for programs."""

import contextlib
import functools
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import msgspec

from botbattle.errors import UserError
from botbattle.execution.batches.base import BatchRunner, OnNotice
from botbattle.filetree import listing
from botbattle.gamekit.folder import find_game
from botbattle.gamekit.options import OptionValue, checked_options
from botbattle.gamekit.seats import players_in_words
from botbattle.match.seating import find_bot
from botbattle.match.spec import Limits, check_seed
from botbattle.tournament import preparing
from botbattle.tournament.entrants import FindBot, bots_in_words
from botbattle.tournament.preparing import NameOrPath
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
from botbattle.tournament.statistics.comparison import VERDICTS, Comparison, VerdictError
from botbattle.tournament.statistics.shares import check_hypotheses
from botbattle.tournament.statistics.summary import Tournament
from botbattle.tournament.storage.store import SETTINGS, saved_settings
from botbattle.viewer.document import player_document

if TYPE_CHECKING:
    from botbattle.execution.remote.arena import RemoteArena


def run_tournament(
    game: NameOrPath,
    bots: Iterable[NameOrPath],
    *,
    format: str | None = None,
    players: int | None = None,
    games: int | None = None,
    rounds: int | None = None,
    extend: bool = False,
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

    The `format` is a round robin if left out.
    With `extend`, the tournament in `out` takes added bots or more games, and keeps those it has.
    `on_progress(played, expected)` is called after each game, and stops the run if it raises.
    `on_notice(text)` is given what the command would print as a warning. Raises UserError for bad
    input.
    """
    if format not in [None, *Format]:
        raise UserError(f"There is no format {format!r}. The formats are {listing(Format)}.")
    folder, path = find_game(os.fspath(game)), preparing.out_path(out)
    names = preparing.bot_names(bots)
    if extend and not path:
        raise UserError("--extend adds to a tournament that was kept. Name its folder with --out.")
    saved = saved_settings(path) if path else None
    format = format or (saved.plan.format if saved and extend else Format.ROUND_ROBIN)
    if saved and extend:
        players = saved.plan.seats if players is None else players
        games = saved.plan.games if games is None else games
        rounds = saved.plan.rounds if rounds is None and format == Format.SWISS else rounds
    # The second time, a pattern such as * also matches the folder that the first run made.
    if path and (path / SETTINGS).exists():
        names = [name for name in names if os.path.realpath(name) != str(path.resolve())]
    limits = Limits(timeout_ms, startup_ms, memory_mb, bank_ms, packages, rules_in_bots)
    chosen = checked_options(options)
    with preparing.execution(jobs, scheduler, sandbox, limits, on_notice) as execution:
        seats = preparing.seats(execution, folder, players, least=1, bots=len(names))
        if len(names) < seats:
            old = f" Name its old bots too: {listing(saved.players)}." if saved and extend else ""
            raise UserError(
                f"A tournament with {players_in_words((seats, seats))} in each game needs at least "
                f"{bots_in_words(seats)}, and was given {len(names)}.{old}"
            )
        entrants = preparing.entrants(
            folder,
            functools.partial(find_bot, folder),
            names,
            path,
            on_notice,
            by_position=False,
            saved=saved if saved and (extend or saved.earlier) else None,
        )
        challenger = entrants[0].name if format == Format.GAUNTLET else None
        games = whole_games(DEFAULT_GAMES, seats) if games is None else games
        # Two seats keep the seeds that they have always had.
        same_seeds = format == Format.GAUNTLET and seats > 2
        plan = Plan(Format(format), games, rounds, challenger, seats=seats, same_seeds=same_seeds)
        plan = _checked(plan, seed)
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
            extend=extend,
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
    require: str | Iterable[str] = (),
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
    Raises VerdictError if the verdict is not `require`, or not one of several.
    The other keywords are `run_tournament`'s, but for `_arena`, which is the command's --server.
    """
    required = [require] if isinstance(require, str) else list(require or ())
    if unknown := [word for word in required if word not in VERDICTS]:
        raise UserError(
            f"There is no verdict {unknown[0]!r}. The verdicts are {listing(VERDICTS)}."
        )
    folder, path = _arena.game if _arena else find_game(os.fspath(game)), preparing.out_path(out)
    find: FindBot = _arena.find_bot if _arena else functools.partial(find_bot, folder)
    opponents = [] if against is None else preparing.bot_names(against)
    entrants = preparing.entrants(
        folder, find, preparing.bot_names([new, old]) + opponents, path, on_notice, by_position=True
    )
    new_name, old_name = entrants[0].name, entrants[1].name
    limits = Limits(timeout_ms, startup_ms, memory_mb, bank_ms, packages, rules_in_bots)
    chosen = checked_options(options)
    opened: contextlib.AbstractContextManager[BatchRunner[Any]]
    if _arena:
        opened, limits = contextlib.nullcontext(_arena), _arena.limits
    else:
        opened = preparing.execution(jobs, scheduler, sandbox, limits, on_notice)
    with opened as execution:
        seats = preparing.seats(execution, folder, players, least=2 if opponents else 1, bots=2)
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
    found = msgspec.structs.replace(found, against=[entrant.name for entrant in entrants[2:]])
    if required and found.verdict not in required:
        raise VerdictError(found, required)
    return found


def _checked(plan: Plan, seed: int | None) -> Plan:
    check_hypotheses(*plan.sprt or ())
    plan.check()
    if seed is not None:
        check_seed(seed)
    return plan
