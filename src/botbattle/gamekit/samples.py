"""The bots that come with a game: opponents, and starters for students to build on."""

from pathlib import Path

from botbattle.bots.languages import language_of
from botbattle.bots.source import BotSource, read_bot
from botbattle.errors import UserError
from botbattle.filetree import listing
from botbattle.gamekit.folder import GameFolder

BUILT_IN_PREFIX = "builtin:"
_NOT_BOTS = {".md", ".txt", ".pdf", ".html", ".class", ".h", ".hpp"}


def opponents(game: GameFolder) -> list[str]:
    """What can follow `builtin:`, starters aside, with `random` first."""
    bots = [path for path in _bots(game) if not _is_starter(path)]
    stems = [path.stem for path in bots]
    names = [path.stem if stems.count(path.stem) == 1 else path.name for path in bots]
    return sorted(names, key=lambda name: (name.lower() != "random", name.lower()))


def starters(game: GameFolder) -> dict[str, Path]:
    """The game's own starters, by language id."""
    found = ((language_of(path.name), path) for path in _bots(game) if _is_starter(path))
    return {language.id: path for language, path in found if language}


def sample_bot(game: GameFolder, name: str) -> BotSource:
    """By its name, or its whole file name. Of several with one name, Python's comes first."""
    for path in sorted(_bots(game), key=lambda path: path.suffix != ".py"):
        if name.lower() in (path.stem.lower(), path.name.lower()):
            return read_bot(path)
    known = [*opponents(game), *(path.name for path in starters(game).values())]
    raise UserError(f"{game.id} has no built-in bot {name!r}. It has: {listing(known)}.")


def _bots(game: GameFolder) -> list[Path]:
    return [path for path in game.sample_bots() if path.suffix.lower() not in _NOT_BOTS]


def _is_starter(path: Path) -> bool:
    return path.stem.lower() == "starter"
