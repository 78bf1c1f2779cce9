"""Saying which file of a project a bot starts in."""

import contextlib
from collections.abc import Iterable
from pathlib import Path

from botbattle.cli.terminal import note
from botbattle.errors import UserError
from botbattle.filetree import is_archive
from botbattle.gamekit.samples import BUILT_IN_PREFIX
from botbattle.match.seating import HUMAN, path_of, read_named_bot


def note_start_files(bots: Iterable[str]) -> None:
    """Of a bot that is one file there is nothing to say."""
    for bot in dict.fromkeys(map(path_of, bots)):
        is_one_file = Path(bot).is_file() and not is_archive(bot)
        if bot and not (is_one_file or bot == HUMAN or bot.startswith(BUILT_IN_PREFIX)):
            with contextlib.suppress(UserError):  # Whoever builds it says what is wrong.
                note(f"{bot} starts in {read_named_bot(bot).entry}")
