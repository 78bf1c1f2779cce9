"""Reading from the disk."""

import os
from collections.abc import Iterator
from pathlib import Path

from botbattle.errors import UserError
from botbattle.filetree.files import Files
from botbattle.filetree.leftovers import VENV_MARK, is_clutter
from botbattle.filetree.limits import UPLOAD_MB, check_upload_size
from botbattle.filetree.members import Member, read_members


def read_upload(path: Path, limit_mb: int = UPLOAD_MB) -> bytes:
    try:
        check_upload_size(path.name, path.stat().st_size, limit_mb)
        return path.read_bytes()
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None


def read_folder(folder: Path, limit_mb: int = UPLOAD_MB) -> Files:
    try:
        return read_members(str(folder), _members(folder), limit_mb)
    except OSError as error:
        raise UserError(f"Cannot read {error.filename}: {error.strerror}.") from None


def _members(folder: Path) -> Iterator[Member]:
    home = folder.resolve()
    for parent, folders, names in os.walk(folder, onerror=_raise):
        folders[:] = [name for name in folders if not _is_tooling(Path(parent, name))]
        for name in [*folders, *names]:
            if is_clutter(name):
                continue
            path = Path(parent, name)
            relative = path.relative_to(folder).as_posix()
            # A link in a stranger's folder would otherwise hand their bot any file of ours.
            if path.is_symlink() and not (path.is_file() and path.resolve().is_relative_to(home)):
                yield Member(relative, 0, bytes, is_link=True)
            elif path.is_file():
                yield Member(relative, path.stat().st_size, path.read_bytes)


def _is_tooling(folder: Path) -> bool:
    return is_clutter(folder.name) or (folder / VENV_MARK).exists()


def _raise(error: OSError) -> None:
    raise error
