"""The files that a new game or a new bot starts from."""

from pathlib import Path

from botbattle import filetree
from botbattle.bots.languages import language_of
from botbattle.bots.languages.base import Language
from botbattle.errors import UserError

_TEMPLATES = Path(__file__).with_name("templates")


def write_game(folder: Path) -> None:
    try:
        if folder.exists() and not all(filetree.is_clutter(p.name) for p in folder.iterdir()):
            raise UserError(f"{folder} is not empty. Choose a new folder, so that nothing is lost.")
        filetree.write_files(folder, filetree.read_folder(_TEMPLATES / "game"))
    except OSError as error:
        raise UserError(f"Cannot write a game to {folder}: {error.strerror}.") from None


def general_starter(language: Language) -> Path:
    """For a game that has no starter of its own in this language."""
    return next(p for p in (_TEMPLATES / "starters").iterdir() if language_of(p.name) is language)
