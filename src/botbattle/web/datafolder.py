"""The folder that outlives the server."""

import contextlib
import os
import secrets
import tempfile
from pathlib import Path

import platformdirs

from botbattle.errors import UserError

_KEY_BYTES = 48


def secret_key(chosen_folder: Path | None) -> str:
    """The key that signs cookies, made on the first start."""
    folder = chosen_folder or platformdirs.user_data_path("botbattle")
    file = folder / "secret-key"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not file.exists():
            _write_key(file)
        key = file.read_text(errors="replace").strip()
    except OSError as error:
        why = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise UserError(
            f"Cannot use {folder} as the data folder: {why}. Choose another with --data."
        ) from None
    if len(key) < _KEY_BYTES:
        raise UserError(f"{file} is damaged. Delete it, and a new key will be made.")
    return key


def _write_key(file: Path) -> None:
    # Linked into place, so that two servers starting at once agree on one whole key, with mode 600.
    with tempfile.NamedTemporaryFile("w", dir=file.parent) as draft:
        draft.write(secrets.token_urlsafe(_KEY_BYTES) + "\n")
        draft.flush()
        os.fsync(draft.fileno())
        with contextlib.suppress(FileExistsError):
            os.link(draft.name, file)
