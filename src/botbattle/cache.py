"""The build cache: folders that are made once, shared between processes, and limited in size."""

import contextlib
import hashlib
import os
import shutil
import time
from collections.abc import Callable, Iterable
from pathlib import Path

import platformdirs

from botbattle import file_lock
from botbattle.errors import UserError

UNUSED_DAYS = 30
DEFAULT_LIMIT_MB = 4096
BUILDS, UPLOADS, RECEIVED = _BOTS_KINDS = ("bots", "uploads", "received")
"""The kinds that hold bots' files. The label of a build or an upload is the bot's version."""
_IN_USE_SECONDS = 15 * 60
_TRIM_EVERY_SECONDS = 30


def cache_root() -> Path:
    chosen = os.environ.get("BOTBATTLE_CACHE") or platformdirs.user_cache_dir("botbattle")
    return Path(chosen).resolve()


def cached_folder(
    kind: str, recipe: object, fill: Callable[[Path], object], label: str = ""
) -> Path:
    """The folder for `recipe` (told apart by its repr), filled by `fill` if there is none yet."""
    folder = entry_path(kind, recipe, label)
    if mark_in_use(folder):
        return folder
    folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if kind in _BOTS_KINDS:
        _trim_now_and_then()
    with folder.with_suffix(".lock").open("w") as lock:
        file_lock.lock(lock)
        if not folder.is_dir():
            # Filled under another name, so that a killed process leaves no half-made entry.
            draft = folder.with_suffix(".draft")
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            try:
                fill(draft)
                size = sum(_bytes_on_disk(path.lstat()) for path in draft.rglob("*"))
                folder.with_suffix(".size").write_text(str(size))
                draft.rename(folder)
            finally:
                shutil.rmtree(draft, ignore_errors=True)
    return folder


def entry_path(kind: str, recipe: object, label: str = "") -> Path:
    return cache_root() / "entries" / kind / f"{label}-{_digest(recipe)}".lstrip("-")


def mark_in_use(folder: Path | str) -> bool:
    """False if it is not there."""
    try:
        os.utime(folder)
    except FileNotFoundError:
        return False
    return True


def forget_uploads(owner: str) -> set[str]:
    """Remove the uploads whose recipe is this owner. Returns their versions."""
    entries = list(cache_root().glob(f"entries/{UPLOADS}/*-{_digest(owner)}"))
    for entry in entries:
        _remove(entry)
    return {entry.name.partition("-")[0] for entry in entries}


def forget_builds(versions: Iterable[str]) -> None:
    """Remove these versions' builds, unless someone still has an upload of the same files."""
    for version in versions:
        if not any(path.is_dir() for path in cache_root().glob(f"entries/{UPLOADS}/{version}-*")):
            for entry in cache_root().glob(f"entries/{BUILDS}/{version}-*"):
                _remove(entry)


def prune() -> None:
    """Remove what nothing has used for UNUSED_DAYS, and bots' files past the size limit."""
    cutoff = time.time() - UNUSED_DAYS * 86_400
    for entry in cache_root().glob("entries/*/*"):
        with contextlib.suppress(FileNotFoundError):
            is_spare_size = entry.suffix == ".size" and not entry.with_suffix("").exists()
            if entry.stat().st_mtime < cutoff and (entry.suffix != ".size" or is_spare_size):
                _remove(entry)
    _trim()


def _bytes_on_disk(status: os.stat_result) -> int:
    return status.st_blocks * 512 if hasattr(status, "st_blocks") else status.st_size


def _trim_now_and_then() -> None:
    stamp = cache_root() / "trimmed"
    if not stamp.exists() or time.time() - stamp.stat().st_mtime >= _TRIM_EVERY_SECONDS:
        stamp.touch()
        _trim()


def _trim() -> None:
    """Those used longest ago go first. One that a match may be running from stays."""
    entries = []
    for kind in _BOTS_KINDS:
        for size in cache_root().glob(f"entries/{kind}/*.size"):
            with contextlib.suppress(FileNotFoundError, ValueError):
                folder = size.with_suffix("")
                entries.append((folder.stat().st_mtime, int(size.read_text()), folder))
    excess = sum(size for _, size, _ in entries) - _limit_mb() * 2**20
    for used_at, bytes_used, folder in sorted(entries):
        if excess <= 0 or time.time() - used_at < _IN_USE_SECONDS:
            break
        _remove(folder)
        excess -= bytes_used


def _limit_mb() -> int:
    chosen = os.environ.get("BOTBATTLE_CACHE_MB", "").strip() or str(DEFAULT_LIMIT_MB)
    if not chosen.isdecimal():
        raise UserError(f"BOTBATTLE_CACHE_MB must be a whole number of MiB, not {chosen!r}.")
    return int(chosen)


def _remove(entry: Path) -> None:
    with contextlib.suppress(FileNotFoundError):
        if not entry.is_dir():
            entry.unlink()
            return
        # Renamed first, so that nobody is handed a half-removed entry.
        shutil.rmtree(entry.rename(entry.with_suffix(f".{os.getpid()}")))
        for suffix in (".size", ".lock"):
            entry.with_suffix(suffix).unlink(missing_ok=True)


def _digest(recipe: object) -> str:
    return hashlib.sha256(repr(recipe).encode()).hexdigest()[:32]
