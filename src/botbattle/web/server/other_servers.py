"""Keeping servers that share a data folder from judging with different versions of a game.

Uploaded games are in the database. Each server lists its other ones in a file that it holds locked.
"""

import contextlib
import fcntl
import secrets
from collections.abc import Iterator
from pathlib import Path

import msgspec

from botbattle.errors import UserError
from botbattle.gamekit.folder import open_game
from botbattle.web.common.locks import file_lock
from botbattle.web.games.catalog import Catalog


class _Offer(msgspec.Struct):
    folders: dict[str, str]
    """Those given with --game, by id. Their authors may have edited them since."""
    versions: dict[str, str]
    """The rest."""


@contextlib.contextmanager
def judging_alike(data_folder: Path, games: Catalog) -> Iterator[None]:
    """Raises UserError if a running server has another version of one of these games."""
    ours = _Offer(
        {key: str(path) for key, path in games.operators.items()}, games.installed_versions()
    )
    own_file = data_folder / f"server-{secrets.token_hex(8)}.lock"
    with contextlib.ExitStack() as held:
        with file_lock(data_folder / "servers.lock"):
            for theirs in _running(data_folder):
                _require_alike(_versions(ours, games), _versions(theirs, games))
            held.enter_context(file_lock(own_file))
            held.callback(own_file.unlink, missing_ok=True)
            with contextlib.suppress(
                OSError
            ):  # A full disk must not keep the server from starting.
                own_file.write_bytes(msgspec.json.encode(ours))
        yield


def _running(data_folder: Path) -> Iterator[_Offer]:
    for file in data_folder.glob("server-*.lock"):
        try:
            with file_lock(file, fcntl.LOCK_EX | fcntl.LOCK_NB):
                file.unlink(missing_ok=True)  # Its server was killed.
        except BlockingIOError:
            with contextlib.suppress(OSError, msgspec.DecodeError):
                yield msgspec.json.decode(file.read_bytes(), type=_Offer)


def _versions(offer: _Offer, games: Catalog) -> dict[str, str]:
    versions = offer.versions | games.uploaded
    for game_id, path in offer.folders.items():
        with contextlib.suppress(UserError):
            versions[game_id] = open_game(Path(path), game_id).version
    return versions


def _require_alike(ours: dict[str, str], theirs: dict[str, str]) -> None:
    if differing := sorted(key for key in ours.keys() & theirs.keys() if ours[key] != theirs[key]):
        raise UserError(
            f"A server that is running on this data folder has another version of {differing[0]}, "
            "so the two would judge differently. Stop that one first, or give both the same "
            "release and the same --game. For more processes, one server takes --workers."
        )
