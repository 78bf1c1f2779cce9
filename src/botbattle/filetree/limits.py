"""What an upload may hold."""

import os
import re

from botbattle.errors import UserError

MIB = 1024 * 1024
UPLOAD_MB = 10
"""The usual limit. Each reader takes another as `limit_mb`."""
HIGHEST_UPLOAD_MB = 100
"""The most that a contest can allow, and so the limit for a bot on its author's own machine."""
MAX_UPLOAD_BYTES = UPLOAD_MB * MIB
MAX_UNPACKED_BYTES = 50 * MIB
MAX_FILES = 1000
_MAX_NAME_BYTES = 240
_MAX_DEPTH = 30
_UNREADABLE = re.compile(r"[\x00-\x1f\ud800-\udfff]")
_ADVICE = "Leave out what the program does not need."


def unpacked_bytes(limit_mb: int) -> int:
    return max(MAX_UNPACKED_BYTES, 2 * limit_mb * MIB)


def check_upload_size(name: str, size: int, limit_mb: int = UPLOAD_MB) -> None:
    if size > limit_mb * MIB:
        raise too_large(name, limit_mb)


def path_parts(path: str) -> list[str]:
    """As pathlib's, which is too slow for the 100,000 names that an archive may list."""
    return [part for part in path.split("/") if part not in ("", ".")]


def check_path(label: str, path: str) -> None:
    """Refuse a relative path that could not be written safely inside a folder."""
    parts = path_parts(path)
    if not parts or path.startswith("/") or ".." in parts:
        raise UserError(f"{label} holds {path!r}, which points outside its own folder.")
    too_long = len(path) > 2 * _MAX_NAME_BYTES or len(parts) > _MAX_DEPTH
    if too_long or max(map(len, os.fsencode(path).split(b"/"))) > _MAX_NAME_BYTES:
        raise UserError(f"{label} holds a name that is too long: {path[:60]!r}. Shorten it.")
    if _UNREADABLE.search(path):
        raise UserError(f"{label} holds a name with unreadable characters: {path!r}. Rename it.")


def too_many_files(label: str) -> UserError:
    return UserError(f"{label} holds more than the limit of {MAX_FILES:,} files. {_ADVICE}")


def too_large(name: str, limit_mb: int) -> UserError:
    return UserError(f"{name} is larger than the limit of {limit_mb} MiB. {_ADVICE}")


def too_large_unpacked(label: str, limit_mb: int) -> UserError:
    limit = f"{unpacked_bytes(limit_mb) // MIB} MiB"
    return UserError(f"{label} holds more than the limit of {limit} unpacked. {_ADVICE}")
