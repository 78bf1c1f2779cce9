"""The folder that outlives the server."""

import contextlib
import fcntl
import os
import secrets
import tempfile
from pathlib import Path
from typing import NamedTuple

import platformdirs
from django.core.management import call_command
from django.db import DatabaseError

from botbattle.errors import UserError

_KEY_BYTES = 48


class DataFolder(NamedTuple):
    secret_key: str
    """It signs cookies."""
    database: Path

    def migrate(self) -> None:
        """Once Django is set up. Locked, because two servers may start at once."""
        try:
            with self.database.with_name("secret-key").open() as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        except DatabaseError as error:
            raise UserError(f"Cannot use the database {self.database}: {error}.") from None


def open_data_folder(chosen_folder: Path | None) -> DataFolder:
    """Makes what is missing, readable by this user only."""
    folder = chosen_folder or platformdirs.user_data_path("botbattle")
    file, database = folder / "secret-key", folder / "botbattle.sqlite3"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not file.exists():
            _write_key(file)
        database.touch(mode=0o600)
        key = file.read_text(errors="replace").strip()
    except OSError as error:
        why = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise UserError(
            f"Cannot use {folder} as the data folder: {why}. Choose another with --data."
        ) from None
    if len(key) < _KEY_BYTES:
        raise UserError(f"{file} is damaged. Delete it, and a new key will be made.")
    return DataFolder(key, database)


def _write_key(file: Path) -> None:
    # Linked into place, so that two servers starting at once agree on one whole key, with mode 600.
    with tempfile.NamedTemporaryFile("w", dir=file.parent) as draft:
        draft.write(secrets.token_urlsafe(_KEY_BYTES) + "\n")
        draft.flush()
        os.fsync(draft.fileno())
        with contextlib.suppress(FileExistsError):
            os.link(draft.name, file)
