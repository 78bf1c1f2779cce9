"""A folder's or a zip's files, in memory, within the upload limits."""

import hashlib
import io
import os
import stat
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from botbattle.errors import UserError

MIB = 1024 * 1024
MAX_UPLOAD_BYTES = 10 * MIB
MAX_UNPACKED_BYTES = 50 * MIB
MAX_FILES = 1000
_MAX_NAME_BYTES = 240
_MAX_DEPTH = 30

_CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "venv"}
_VENV_MARK = "pyvenv.cfg"
_ZIP_FAULTS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    OSError,
    OverflowError,
    ValueError,
)

Files = dict[str, bytes]
"""Contents by relative path, written with forward slashes."""


def is_clutter(name: str) -> bool:
    """Whether an operating system or an editor, not the author, left this file or folder."""
    return name.startswith(".") or name.lower() in _CLUTTER


def check_upload_size(name: str, size: int) -> None:
    if size > MAX_UPLOAD_BYTES:
        raise UserError(
            f"{name} is larger than the limit of {MAX_UPLOAD_BYTES // MIB} MiB. "
            "Leave out what the program does not need."
        )


def check_path(label: str, path: str) -> None:
    """Refuse a relative path that could not be written safely inside a folder."""
    parts = PurePosixPath(path).parts
    if not parts or path.startswith("/") or ".." in parts:
        raise UserError(f"{label} holds {path!r}, which points outside its own folder.")
    too_long = len(path) > 2 * _MAX_NAME_BYTES or len(parts) > _MAX_DEPTH
    if too_long or any(len(os.fsencode(part)) > _MAX_NAME_BYTES for part in parts):
        raise UserError(f"{label} holds a name that is too long: {path[:60]!r}. Shorten it.")
    if any(character < " " or "\ud800" <= character <= "\udfff" for character in path):
        raise UserError(f"{label} holds a name with unreadable characters: {path!r}. Rename it.")


def read_upload(path: Path) -> bytes:
    try:
        check_upload_size(path.name, path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None


def read_folder(folder: Path) -> Files:
    files: Files = {}
    size = 0
    home = folder.resolve()
    try:
        for parent, folders, names in os.walk(folder, onerror=_raise):
            folders[:] = [name for name in folders if not _is_tooling(Path(parent, name))]
            for name in [*folders, *names]:
                path = Path(parent, name)
                if is_clutter(name):
                    continue
                relative = path.relative_to(folder).as_posix()
                # A link in a stranger's folder would otherwise hand their bot any file of ours.
                if path.is_symlink() and not (
                    path.is_file() and path.resolve().is_relative_to(home)
                ):
                    raise _link_error(str(folder), relative)
                if path.is_file():
                    check_path(str(folder), relative)
                    size += path.stat().st_size
                    _check_totals(str(folder), len(files) + 1, size)
                    files[relative] = path.read_bytes()
    except OSError as error:
        raise UserError(f"Cannot read {error.filename}: {error.strerror}.") from None
    return files


def read_zip(label: str, data: bytes, *, as_zipped: bool = False) -> Files:
    """A zip's files, less clutter and, unless `as_zipped`, any folder that encloses them all."""
    check_upload_size(label, len(data))
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = _members(label, archive)
            _check_totals(label, len(members), sum(m.file_size for m in members.values()))
            files = {path: _extract(label, archive, member) for path, member in members.items()}
    except _ZIP_FAULTS as error:
        raise UserError(f"{label} is not a readable zip file ({error}). Zip it again.") from None
    for path in files:
        if clash := next((str(p) for p in PurePosixPath(path).parents if str(p) in files), None):
            raise UserError(f"{label} holds both a file and a folder named {clash!r}.")
    return files if as_zipped else without_enclosing_folder(files)


def without_enclosing_folder(files: Files) -> Files:
    while all("/" in path for path in files) and len({p.split("/")[0] for p in files}) == 1:
        files = {path.split("/", 1)[1]: data for path, data in files.items()}
    return files


def zipped(files: Files) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, data in files.items():
            archive.writestr(path, data)
    return buffer.getvalue()


def write_files(folder: Path, files: Files) -> None:
    for path, data in files.items():
        target = folder / path
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(data)


def content_hash(files: Files) -> str:
    digest = hashlib.sha256()
    for path, data in sorted(files.items()):
        digest.update(f"{path}\0{len(data)}\0".encode())
        digest.update(data)
    return digest.hexdigest()[:32]


def as_text(data: bytes) -> str:
    """The text of a file that a person saved."""
    return data.decode("utf-8-sig", errors="replace")


def listing(names: Iterable[str], most: int = 12) -> str:
    """Names for an error message."""
    ordered = sorted(names)
    more = f" and {len(ordered) - most} more" if len(ordered) > most else ""
    return ", ".join(ordered[:most]) + more or "none"


def _is_tooling(folder: Path) -> bool:
    return is_clutter(folder.name) or (folder / _VENV_MARK).exists()


def _members(label: str, archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    members = {}
    # Windows PowerShell writes paths with backslashes.
    entries = [(member.filename.replace("\\", "/"), member) for member in archive.infolist()]
    marked = [name for name, _ in entries if name.endswith(f"/{_VENV_MARK}")]
    environments = tuple(name.removesuffix(_VENV_MARK) for name in marked[:MAX_FILES])
    for written, member in entries:
        if written.endswith("/") or written.startswith(environments):
            continue
        check_path(label, written)
        path = PurePosixPath(written)
        if any(is_clutter(part) for part in path.parts):
            continue
        if stat.S_ISLNK(member.external_attr >> 16):
            raise _link_error(label, written)
        members[str(path)] = member
        _check_totals(label, len(members), 0)
    return members


def _extract(label: str, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & 1:
        raise UserError(f"{label} is protected by a password. Zip it again without one.")
    # zipfile can bound how much it inflates at once only for the standard method.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UserError(f"{label} uses unusual compression. Zip it again with Deflate.")
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def _check_totals(label: str, count: int, size: int) -> None:
    advice = "Leave out what the program does not need."
    if count > MAX_FILES:
        raise UserError(f"{label} holds more than the limit of {MAX_FILES:,} files. {advice}")
    if size > MAX_UNPACKED_BYTES:
        limit = f"{MAX_UNPACKED_BYTES // MIB} MiB"
        raise UserError(f"{label} holds more than the limit of {limit} unpacked. {advice}")


def _link_error(label: str, path: str) -> UserError:
    return UserError(f"{label} holds a link, {path!r}. Put the real file in its place.")


def _raise(error: OSError) -> None:
    raise error
