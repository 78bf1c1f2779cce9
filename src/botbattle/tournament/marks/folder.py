"""A folder of receipts: one folder for each bot, with its receipt beside its replays."""

import contextlib
import re
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from pathlib import Path

import msgspec

from botbattle import file_lock
from botbattle.errors import HostError, UserError
from botbattle.filetree import MIB, as_text
from botbattle.match.stream.replay import compress, decompress, read_replay
from botbattle.match.stream.visibility import under_names
from botbattle.tournament.marks.receipt import FORMAT, RECEIPT, GameLine, Receipt
from botbattle.tournament.marks.verifying import ReadReplay, recorded_line
from botbattle.tournament.storage.store import replacing

DOWNLOADED = "receipt"
"""The folder in a server's zip."""
_LOCK = ".lock"
_MAX_RECEIPT_BYTES = 32 * MIB


class _Heading(msgspec.Struct):
    format: int


class ReceiptFolder:
    """With no `root`, nothing is kept."""

    def __init__(self, root: Path | None) -> None:
        self._root = root
        self._lines: dict[str, GameLine] = {}
        self._replays: dict[str, Path | bytes] = {}
        self._replaced: set[Path] = set()
        self._current: set[Path] = set()
        for path in sorted(root.glob(f"*/{RECEIPT}")) if root else ():
            with contextlib.suppress(UserError):  # Its games are then played again.
                for key, line, _ in read_receipt(path).listed_games():
                    self._lines[key], self._replays[key] = line, path.with_name(line.replay)

    def lines(self, keys: Collection[str]) -> Mapping[str, GameLine]:
        return {key: self._lines[key] for key in keys if self._is_whole(key)}

    def add(self, key: str, bot_version: str, line: GameLine, replay: bytes) -> None:
        if self._root:
            self._replays[key] = replay

    def save(self, receipt: Receipt) -> None:
        if self._root is None:
            return
        folder = self._root / folder_name(receipt.name)
        with contextlib.suppress(UserError):
            earlier = read_receipt(folder / RECEIPT).listed_games()
            self._replaced |= {folder / line.replay for _, line, _ in earlier}
        try:
            folder.mkdir(exist_ok=True)
            for key, name, data in receipt_files(receipt, self._replay):
                with replacing(folder / name) as file:
                    file.write(data)
                self._replays[key] = folder / name
                self._current.add(folder / name)
        except OSError as error:
            raise HostError(f"Cannot write to {folder}: {error.strerror}.") from error

    def tidy(self) -> None:
        """Last, since one bot's old games may be another's new ones."""
        for path in self._replaced - self._current:
            path.unlink(missing_ok=True)

    def _replay(self, key: str) -> bytes:
        kept = self._replays[key]
        return kept.read_bytes() if isinstance(kept, Path) else kept

    def _is_whole(self, key: str) -> bool:
        line, path = self._lines.get(key), self._replays.get(key)
        if line is None or not isinstance(path, Path):
            return False
        try:
            return recorded_line(line, read_replay(path)) == line
        except UserError:
            return False


@contextlib.contextmanager
def open_folder(root: Path | None) -> Iterator[ReceiptFolder]:
    with contextlib.ExitStack() as held:
        try:
            if root:
                root.mkdir(parents=True, exist_ok=True)
                file_lock.lock(held.enter_context((root / _LOCK).open("ab")), wait=False)
        except BlockingIOError:
            raise UserError(
                f"Another run is using {root}. Wait for it to end, or choose another --out."
            ) from None
        except OSError as error:
            raise UserError(f"Cannot use {root} for --out: {error.strerror}.") from None
        folder = ReceiptFolder(root)
        yield folder
        folder.tidy()


def is_receipt_folder(path: Path) -> bool:
    return (path / _LOCK).exists()


def folder_name(bot_name: str) -> str:
    return re.sub(r"[/\\]|^\.", "_", bot_name)


def require_own_folders(names: Iterable[str]) -> None:
    """Also where the file system ignores letter case."""
    seen: dict[str, str] = {}
    for name in names:
        if (other := seen.setdefault(folder_name(name).casefold(), name)) != name:
            raise UserError(f"{other} and {name} would share a folder in --out. Rename one.")


def receipt_files(
    receipt: Receipt, replay_of: Callable[[str], bytes]
) -> Iterator[tuple[str, str, bytes]]:
    """Each file's key, name and content. The receipt is last, and has no key."""
    for key, line, names in {each[1].replay: each for each in receipt.listed_games()}.values():
        yield key, line.replay, compress(under_names(names, decompress(replay_of(key))))
    yield "", RECEIPT, receipt.as_json()


@contextlib.contextmanager
def opened_receipt(path: Path) -> Iterator[tuple[Receipt, ReadReplay]]:
    """`path` is the file, a folder that has it, or the zip that a server gives."""
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                yield _receipt_in(zipfile.Path(archive), RECEIPT)
        else:
            yield (
                _receipt_in(path, RECEIPT) if path.is_dir() else _receipt_in(path.parent, path.name)
            )
    except (zipfile.BadZipFile, zlib.error) as error:
        raise UserError(f"{path} is damaged: {error}. Download it again.") from None


def _receipt_in(folder: Path | zipfile.Path, name: str) -> tuple[Receipt, ReadReplay]:
    def file(name: str) -> Path | zipfile.Path:
        if not (folder / name).is_file():
            raise UserError(f"Cannot read {folder / name}: there is no such file.")
        return folder / name

    if not (folder / name).is_file() and (folder / DOWNLOADED / name).is_file():
        folder /= DOWNLOADED
    return read_receipt(file(name)), lambda replay: read_replay(file(replay))


def read_receipt(path: Path | zipfile.Path) -> Receipt:
    try:
        with path.open("rb") as file:
            text = as_text(file.read(_MAX_RECEIPT_BYTES))
        if (found := msgspec.json.decode(text, type=_Heading).format) > FORMAT:
            raise UserError(
                f"{path} is a receipt of format {found}, and this Bot!Battle! reads up to format "
                f"{FORMAT}. Upgrade it."
            )
        receipt = msgspec.json.decode(text, type=Receipt)
        receipt.terms.check()
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise UserError(f"{path} is not a receipt: {error}.") from None
    return receipt
