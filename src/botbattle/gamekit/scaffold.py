"""The files that a new game or a new bot starts from."""

from pathlib import Path

from botbattle import filetree
from botbattle.bots.languages import language_of
from botbattle.bots.languages.base import Language
from botbattle.errors import UserError
from botbattle.gamekit.seats import players_in_words

_TEMPLATES = Path(__file__).with_name("templates")


def write_game(folder: Path, players: tuple[int, int] | None = None) -> None:
    """With `players`, a GameRules game for that many. Otherwise a GameInterface game."""
    try:
        if folder.exists() and not all(filetree.is_clutter(p.name) for p in folder.iterdir()):
            raise UserError(f"{folder} is not empty. Choose a new folder, so that nothing is lost.")
        filetree.write_files(folder, _game_files(players))
    except OSError as error:
        raise UserError(f"Cannot write a game to {folder}: {error.strerror}.") from None


def _game_files(players: tuple[int, int] | None) -> dict[str, bytes]:
    if players is None or players == (1, 1):
        return filetree.read_folder(_TEMPLATES / ("puzzle" if players else "game"))
    files = filetree.read_folder(_TEMPLATES / "table")
    for name, spelling in (("game.py", str), ("rules.md", players_in_words)):
        files[name] = files[name].replace(spelling((2, 4)).encode(), spelling(players).encode())
    return files


def starter_name(starter: Path) -> str:
    """For a student's copy. Java's is named after its class, so that it also compiles by hand."""
    return starter.name if starter.suffix.lower() == ".java" else f"my_bot{starter.suffix}"


def general_starter(language: Language) -> Path:
    """For a game that has no starter of its own in this language."""
    return next(p for p in (_TEMPLATES / "starters").iterdir() if language_of(p.name) is language)
