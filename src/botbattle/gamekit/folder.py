"""Finding a game's folder, and the files in it. Nothing here runs a game's code."""

from pathlib import Path

import msgspec

from botbattle import filetree
from botbattle.cache import cached_folder
from botbattle.errors import UserError
from botbattle.gamekit import openspiel

BUILT_IN_GAMES = Path(__file__).resolve().parent.parent / "games"
_RULES_FILES = ("game.py", "game.java")


class GameFolder(msgspec.Struct, frozen=True):
    id: str
    version: str
    """A hash of every file in the folder."""
    directory: str

    @property
    def path(self) -> Path:
        return Path(self.directory)

    @property
    def code(self) -> Path:
        """`game.py` or `Game.java`."""
        found = self._find(*_RULES_FILES)
        if found is None:
            raise UserError(f"{self.path} no longer has a game.py or a Game.java.")
        return found

    @property
    def is_java(self) -> bool:
        return self.code.suffix.lower() == ".java"

    @property
    def viewer_script(self) -> Path | None:
        return self._find("game.js")

    @property
    def rules_page(self) -> Path | None:
        """Markdown, HTML or PDF."""
        named = self._find("rules.md", "rules.html", "rules.htm", "rules.pdf")
        return named or next((p for p in _entries(self.path) if p.suffix.lower() == ".pdf"), None)

    def viewer_modules(self) -> filetree.Files:
        """The scripts that `game.js` may import, by their path under `viewer/`."""
        folder = self._find("viewer")
        files = filetree.read_folder(folder) if folder and folder.is_dir() else {}
        return {path: data for path, data in files.items() if path.endswith(".js")}

    def resources(self) -> filetree.Files:
        """Pictures and sounds for the viewer, by their path under `resources/`."""
        files: filetree.Files = {}
        if archive := self._find("resources.zip"):
            data = filetree.read_upload(archive)
            for path, content in filetree.read_zip(archive.name, data, as_zipped=True).items():
                files[path.removeprefix("resources/")] = content
        if folder := self._find("resources"):
            files |= filetree.read_folder(folder)
        return files

    def sample_bots(self) -> list[Path]:
        """Opponents and starters: the files, folders and zips that the author supplied."""
        folders = filter(None, (self._find("bots"), self._find("preloaded_bots")))
        return [entry for folder in folders for entry in _entries(folder)]

    def _find(self, *names: str) -> Path | None:
        present = {entry.name.lower(): entry for entry in _entries(self.path)}
        return next((present[name] for name in names if name in present), None)


def installed_games() -> dict[str, Path]:
    """The built-in games, then those that installed packages offer, by id."""
    from importlib import metadata, util  # Slow to load, and most commands name a built-in game.

    games = _built_in_games()
    for entry in metadata.entry_points(group="botbattle.games"):
        try:
            spec = util.find_spec(entry.module)
        except ImportError:
            continue
        if spec and spec.submodule_search_locations:
            games.setdefault(entry.name, Path(next(iter(spec.submodule_search_locations))))
        elif spec and spec.origin:
            games.setdefault(entry.name, Path(spec.origin).parent)
    return games


def find_game(name: str) -> GameFolder:
    """The game with this id, or at this path, as it is now."""
    if built_in := _built_in_games().get(name):
        return open_game(built_in)
    if openspiel.is_openspiel(name):
        return _openspiel_game(name)
    if name and Path(name).exists():
        return open_game(Path(name))
    games = installed_games()
    if name in games:
        return open_game(games[name], name)
    raise UserError(
        f"There is no game called {name!r}. "
        f"Give one of {filetree.listing(games)}, or the path of a game's folder or zip."
    )


def open_game(path: Path, game_id: str | None = None) -> GameFolder:
    path = path.resolve()
    if any("\ud800" <= character <= "\udfff" for character in str(path)):
        raise UserError(f"The path {str(path)!r} has unreadable characters. Rename the game.")
    if path.is_file() and path.name.lower() in _RULES_FILES:
        path = path.parent
    if path.is_dir():
        # Checked first, so that a wrong folder is not blamed for its size.
        _require_rules(path, [entry.name for entry in _entries(path)])
        version = filetree.content_hash(filetree.read_folder(path))
        return GameFolder(game_id or path.name, version, str(path))
    if not path.is_file() or path.suffix.lower() != ".zip":
        raise UserError(f"{path} is not a game. A game is a folder, or a zip of one.")
    files = filetree.read_zip(path.name, filetree.read_upload(path))
    return unpacked_game(str(path), game_id or path.stem, files)


def unpacked_game(label: str, game_id: str, files: filetree.Files) -> GameFolder:
    _require_rules(label, list(files))
    version = filetree.content_hash(files)
    unpacked = cached_folder("games", version, lambda folder: filetree.write_files(folder, files))
    return GameFolder(game_id, version, str(unpacked))


def _openspiel_game(game_id: str) -> GameFolder:
    if not openspiel.is_installed():
        raise UserError(openspiel.NOT_INSTALLED)
    from botbattle.gamekit.openspiel.files import game_files

    return unpacked_game(game_id, game_id, game_files(game_id.removeprefix(openspiel.PREFIX)))


def _built_in_games() -> dict[str, Path]:
    return {path.name: path for path in _entries(BUILT_IN_GAMES) if (path / "game.py").exists()}


def _entries(folder: Path) -> list[Path]:
    try:
        return sorted(entry for entry in folder.iterdir() if not filetree.is_clutter(entry.name))
    except OSError as error:
        raise UserError(f"Cannot read {folder}: {error.strerror}.") from None


def _require_rules(path: Path | str, names: list[str]) -> None:
    if not any(name.lower() in _RULES_FILES for name in names):
        raise UserError(
            f"{path} is not a game: it has no game.py or Game.java. "
            f"Found: {filetree.listing(names)}."
        )
