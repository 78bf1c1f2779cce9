"""Folders that are made once, named by what went into them, and shared between processes."""

import contextlib
import fcntl
import hashlib
import os
import shutil
import time
from collections.abc import Callable
from pathlib import Path

import platformdirs

UNUSED_DAYS = 30


def cache_root() -> Path:
    chosen = os.environ.get("BOTBATTLE_CACHE") or platformdirs.user_cache_dir("botbattle")
    return Path(chosen).resolve()


def cached_folder(kind: str, recipe: object, fill: Callable[[Path], object]) -> Path:
    """The folder for `recipe` (told apart by its repr), filled by `fill` if there is none yet."""
    shelf = cache_root() / "entries" / kind
    folder = shelf / hashlib.sha256(repr(recipe).encode()).hexdigest()[:32]
    with contextlib.suppress(FileNotFoundError):
        os.utime(folder)  # Marks it as in use, for prune().
        return folder
    shelf.mkdir(mode=0o700, parents=True, exist_ok=True)
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.is_dir():
            # Filled under another name, so that a killed process leaves no half-made entry.
            draft = folder.with_suffix(".draft")
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            try:
                fill(draft)
                draft.rename(folder)
            finally:
                shutil.rmtree(draft, ignore_errors=True)
    return folder


def prune() -> None:
    """Remove what nothing has used for UNUSED_DAYS."""
    cutoff = time.time() - UNUSED_DAYS * 86_400
    for entry in cache_root().glob("entries/*/*"):
        with contextlib.suppress(FileNotFoundError):
            if entry.stat().st_mtime >= cutoff:
                continue
            if entry.is_dir():
                # Renamed first, so that nobody is handed a half-removed entry.
                shutil.rmtree(entry.rename(entry.with_suffix(f".{os.getpid()}")))
            else:
                entry.unlink()
