"""From a command's arguments to what a run needs."""

import contextlib
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from botbattle.bots.packages import require_installed
from botbattle.errors import GameError, UserError
from botbattle.execution.batches.base import BatchRunner, OnNotice
from botbattle.execution.capacity import MAX_JOBS, Capacity
from botbattle.gamekit.folder import GameFolder
from botbattle.gamekit.seats import MAX_SEATS, require_seats
from botbattle.host import require_can_run_bots
from botbattle.match.seating import path_of
from botbattle.match.spec import Limits
from botbattle.tournament.entrants import Entrant, FindBot, read_entrants
from botbattle.tournament.extending import under_saved_names
from botbattle.tournament.settings import (
    Settings,
)

NameOrPath = str | os.PathLike[str]


def bot_names(bots: Iterable[NameOrPath]) -> list[str]:
    return [os.fspath(bot) for bot in ([bots] if isinstance(bots, str | os.PathLike) else bots)]


def seats(
    runner: BatchRunner[Any], game: GameFolder, chosen: int | None, *, least: int, bots: int
) -> int:
    """If none is `chosen`, the game's fewest, but `least` if it takes so many."""
    if chosen is not None and type(chosen) is not int:
        raise UserError(f"--players must be a whole number, not {chosen!r}.")
    try:
        allowed = runner.seat_range(game)
    except GameError:  # Each game will be void, and say what is wrong.
        allowed, least = (1, MAX_SEATS), 2 if bots > 1 else 1
    count = min(max(allowed[0], least), allowed[1]) if chosen is None else chosen
    require_seats(game.id, allowed, count)
    return count


def execution(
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


def out_path(out: NameOrPath | None) -> Path | None:
    if out == "":
        raise UserError("--out needs a folder's name.")
    return None if out is None else Path(out)


def entrants(
    game: GameFolder,
    find: FindBot,
    names: list[str],
    out: Path | None,
    on_notice: OnNotice,
    *,
    by_position: bool,
    saved: Settings | None = None,
) -> list[Entrant]:
    """Those that are among the `saved` bots keep the names that they have there."""
    for name in filter(None, [game.directory, *map(path_of, names)]):
        if out and out.resolve().is_relative_to(Path(name).resolve()):
            raise UserError(
                f"Writing to {out} would change {name}, which is part of the tournament. "
                "Give --out a folder outside it."
            )
    found = read_entrants(find, names, by_position=by_position)
    found = under_saved_names(found, saved) if saved else found
    for entrant in found:
        if entrant.numbered_from:
            on_notice(f"{entrant.name} is {entrant.numbered_from}")
    return found
