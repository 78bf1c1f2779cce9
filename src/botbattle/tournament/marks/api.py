"""`grade` and `verify_receipt`: the command, for programs."""

import functools
import os
import warnings
from collections.abc import Iterable
from pathlib import Path

from botbattle.bots.source import BotSource, StoredBot
from botbattle.errors import UserError
from botbattle.execution.batches.base import OnNotice
from botbattle.gamekit.folder import GameFolder, find_game
from botbattle.gamekit.samples import BUILT_IN_PREFIX
from botbattle.match.seating import find_bot
from botbattle.tournament import preparing
from botbattle.tournament.marks import rubric_file
from botbattle.tournament.marks.folder import (
    is_receipt_folder,
    open_folder,
    opened_receipt,
    require_own_folders,
)
from botbattle.tournament.marks.marking import Marking, batch_settings, terms_of
from botbattle.tournament.marks.receipt import Mark
from botbattle.tournament.marks.rubric import Rubric
from botbattle.tournament.marks.verifying import Verification, verify
from botbattle.tournament.preparing import NameOrPath
from botbattle.tournament.schedule_player import OnProgress


def grade(
    game: NameOrPath,
    bots: Iterable[NameOrPath],
    *,
    rubric: NameOrPath,
    out: NameOrPath | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    sandbox: str = "auto",
    on_progress: OnProgress | None = None,
    on_notice: OnNotice = warnings.warn,
) -> list[Mark]:
    """Mark each bot by a rubric's file. The other keywords are `run_tournament`'s."""
    folder, root, path = find_game(os.fspath(game)), preparing.out_path(out), Path(rubric)
    names, terms = preparing.bot_names(bots), _read_rubric(path)
    # The second time, a pattern such as * also matches the folder that the first run made.
    if root and is_receipt_folder(root):
        names = [name for name in names if Path(name).resolve() != root.resolve()]
    if not names:
        raise UserError("Name at least one bot to mark.")
    find = functools.partial(_on_disk, folder)
    entrants = preparing.entrants(folder, find, names, root, on_notice, by_position=False)
    if root:
        require_own_folders(entrant.name for entrant in entrants)
    limits = terms.match_limits
    with preparing.execution(jobs, scheduler, sandbox, limits, on_notice) as execution:
        least = 2 if any(part.bot for part in terms.parts) else 1
        seats = preparing.seats(execution, folder, terms.players, least=least, bots=least)
        try:
            terms.check(seats)
            opponents = [_opponent(folder, path, part.bot) for part in terms.parts]
        except UserError as error:
            raise UserError(f"In {path}: {error}") from None
        terms = terms.with_terms(seats, execution.set_up(folder, terms.options).options, limits)
        job, marks = execution.job(), {}
        with (
            open_folder(root) as kept,
            execution.batch(job, batch_settings(folder, terms), on_notice) as batch,
        ):
            settled = terms_of(folder, terms, opponents)
            marking = Marking(settled, opponents, kept, batch, on_progress)
            for receipt in marking.receipts(entrants):
                kept.save(receipt)
                marks[receipt.name] = receipt.summary
    return [marks[entrant.name] for entrant in entrants]


def verify_receipt(game: NameOrPath, receipt: NameOrPath) -> Verification:
    """Feed a receipt's moves through the rules, in this process, and redo its sum."""
    folder = find_game(os.fspath(game))
    with opened_receipt(Path(receipt)) as (stated, read_replay):
        return verify(folder, stated, read_replay)


def _on_disk(game: GameFolder, name: str) -> StoredBot:
    found = find_bot(game, name)
    version = found.files_version

    def read() -> BotSource:
        if (bot := find_bot(game, name)).files_version != version:
            raise UserError(f"{name} changed just now. Run the command again.")
        return bot

    return StoredBot(found.name, version, found.language, found.entry, read, found.parameters)


def _read_rubric(path: Path) -> Rubric:
    try:
        with path.open("rb") as file:
            return rubric_file.parse_rubric(str(path), file.read(rubric_file.MAX_BYTES + 1))
    except OSError as error:
        raise UserError(f"Cannot read the rubric {path}: {error.strerror}.") from None


def _opponent(game: GameFolder, rubric: Path, bot: str | None) -> BotSource | None:
    if bot is None:
        return None
    return find_bot(game, bot if bot.startswith(BUILT_IN_PREFIX) else str(rubric.parent / bot))
