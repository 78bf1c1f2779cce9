"""Where a run keeps its games: the --out folder, or with none a temporary file."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import msgspec

from botbattle import file_lock
from botbattle.errors import HostError, UserError
from botbattle.execution.batches.records import FinishedMatch
from botbattle.filetree import listing
from botbattle.tournament.settings import FOLDER_FORMAT, Settings
from botbattle.tournament.storage.results_file import ResultsFile

SETTINGS, RESULTS = "tournament.json", "results.jsonl"
_MARK = "botbattleTournament"
_DRAFT = ".draft"
_HARMLESS = {SETTINGS + _DRAFT, ".DS_Store", "lost+found"}


class Store:
    def __init__(self, results: ResultsFile, folder: Path | None, saved: Settings | None) -> None:
        self.results = results
        self.folder = folder
        self.saved = saved
        """The settings of the games that an earlier run left here."""

    def require_same(self, settings: Settings, advice: str = "") -> None:
        if self.saved and (changes := settings.changes_since(self.saved)):
            raise UserError(
                f"{self.folder} holds a different tournament: {'; '.join(changes)}. {advice}"
                "To carry on, put that back as it was. To start again, choose another --out."
            )

    def begin(self, settings: Settings, *, is_extended: bool = False) -> None:
        if self.folder and (is_extended or not self.saved):
            contents = {_MARK: settings.folder_format, **msgspec.to_builtins(settings)}
            if not settings.earlier:
                del contents["earlier"]
            with self.writing(), replacing(self.folder / SETTINGS) as file:
                file.write(msgspec.json.format(msgspec.json.encode(contents)) + b"\n")
                file.flush()
                os.fsync(file.fileno())

    def add(self, played: FinishedMatch) -> None:
        """The replay goes first, so that a game that counts always has one."""
        with self.writing():
            if self.folder and played.replay:
                path = replay_path(self.folder, played.record.number)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(played.replay)
            self.results.add(played.record)

    @contextlib.contextmanager
    def writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            place = self.folder or tempfile.gettempdir()
            kept = " The finished games are kept: fix that, and run the same command to carry on."
            raise HostError(
                f"Cannot write to {place}: {error.strerror}.{kept if self.folder else ''}"
            ) from error


@contextlib.contextmanager
def open_store(folder: Path | None) -> Iterator[Store]:
    """Only one run at a time has a folder. The results can still be read afterwards."""
    if folder is None:
        yield Store(ResultsFile(tempfile.TemporaryFile(), RESULTS), None, None)  # noqa: SIM115
        return
    try:
        _read_settings(folder)  # Refuses a folder that is not ours, before anything is put in it.
        folder.mkdir(parents=True, exist_ok=True)
        file = os.fdopen(os.open(folder / RESULTS, os.O_RDWR | os.O_CREAT, 0o666), "r+b")
    except OSError as error:
        raise UserError(f"Cannot use {folder} for --out: {error.strerror}.") from None
    with contextlib.ExitStack() as on_failure:
        on_failure.callback(file.close)
        try:
            file_lock.lock(file, wait=False)
        except BlockingIOError:
            raise UserError(
                f"Another run is using {folder}. Wait for it to end, or choose another --out."
            ) from None
        saved = _read_settings(folder)
        results = ResultsFile(file, str(folder / RESULTS))
        on_failure.pop_all()
    try:
        # With no games there is nothing to mix up, so a mistake in the first try can be put right.
        yield Store(results, folder, saved if results.count else None)
    finally:
        file_lock.unlock(file)


def saved_settings(folder: Path) -> Settings | None:
    """Of a folder that has games in it. `open_store` says what is wrong with any other."""
    with contextlib.suppress(OSError):
        return _read_settings(folder) if (folder / RESULTS).stat().st_size else None
    return None


def replay_path(folder: Path, number: int) -> Path:
    """A thousand to a folder, which file managers can still open."""
    return folder / f"replays/{number // 1000:03}/{number:06}.jsonl.gz"


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Write a file so that a reader finds the old one or the whole new one."""
    draft = path.with_name(path.name + _DRAFT)
    try:
        with draft.open("wb") as file:
            yield file
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _read_settings(folder: Path) -> Settings | None:
    names = {entry.name for entry in folder.iterdir()} - _HARMLESS if folder.exists() else set()
    if SETTINGS not in names:
        if not names or (names == {RESULTS} and (folder / RESULTS).stat().st_size == 0):
            return None
        raise UserError(
            f"{folder} is not a tournament's folder, and already holds {listing(names, 5)}. "
            "Give --out a new or empty folder."
        )
    try:
        contents = msgspec.json.decode((folder / SETTINGS).read_bytes(), type=dict[str, Any])
        if (found := msgspec.convert(contents.get(_MARK), int)) > FOLDER_FORMAT:
            raise UserError(
                f"{folder} is in tournament format {found}, and this Bot!Battle! reads up to "
                f"format {FOLDER_FORMAT}. Upgrade it to carry on."
            )
        return msgspec.convert(contents, Settings)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise UserError(
            f"{folder / SETTINGS} is damaged, or is not Bot!Battle!'s ({error}). "
            "Give --out a new or empty folder."
        ) from None
