"""A server's data as one zip. Its database is always SQLite, whichever kind the server uses."""

import contextlib
import io
import itertools
import os
import re
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.db import DatabaseError, connections, transaction
from django.db.models import Model

from botbattle.errors import UserError
from botbattle.tournament.storage.store import RESULTS
from botbattle.web.server.data import database
from botbattle.web.server.data.folder import (
    DATABASE,
    KEY,
    RUNS,
    DataFolder,
    chosen_folder,
    in_use,
    open_data_folder,
    unusable,
)
from botbattle.web.server.settings import set_up_django

BACKUP_FORMAT = 1
_MARK = "botbattle-backup"
_SERVER, _COPY = "default", "copy"
_APPS = ("accounts", "arena", "audience", "contests", "copying", "games", "logins", "sessions")
_ROWS_AT_ONCE = 20
"""Few, because a row may hold a whole upload."""
_RUN_FILE = re.compile(rf"{RUNS}(/\w[\w.-]*)+")


def back_up(folder: Path | None, database_url: str | None, target: Path) -> None:
    data = open_data_folder(folder, must_exist=True)
    if target.exists():
        raise UserError(f"{target} already exists. Choose another name, or remove it first.")
    if not target.parent.is_dir():
        raise UserError(f"There is no folder {target.parent} to put the backup in.")
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch, _faults_explained():
        copy, draft = Path(scratch, DATABASE), Path(scratch, "backup.zip")
        # The database goes first. A run's folder only grows, so it then has all that is needed.
        if database_url:
            _export(data, database_url, copy)
        elif (data.path / DATABASE).exists():
            database.copy_sqlite(data.path / DATABASE, copy)
        else:
            raise UserError(
                f"{data.path} has no database. If it uses PostgreSQL, set DATABASE_URL."
            )
        draft.touch(mode=0o600)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.writestr(_MARK, str(BACKUP_FORMAT))
            archive.write(data.path / KEY, KEY)
            archive.write(copy, DATABASE)
            for file in _run_files(data.path):
                with contextlib.suppress(FileNotFoundError):  # A cancelled run's, being removed.
                    archive.write(file, file.relative_to(data.path))
        with draft.open("rb") as written:
            os.fsync(written.fileno())
        draft.rename(target)


def restore(source: Path, folder: Path | None, database_url: str | None) -> Path:
    """Into a folder and a database that hold nothing yet, so that nothing can be lost."""
    home = chosen_folder(folder)
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise unusable(home, error) from None
    with in_use(home, alone=True), _faults_explained():
        if any((home / name).exists() for name in (KEY, DATABASE, RUNS)):
            raise UserError(
                f"{home} already holds a server's data. "
                "Move it away first, or name a new folder with --data."
            )
        with tempfile.TemporaryDirectory(dir=home) as scratch:
            unpacked = Path(scratch)
            _unpack(source, unpacked)
            data, copy = open_data_folder(unpacked), unpacked / DATABASE
            server = database.chosen_database(unpacked, database_url)
            set_up_django(data, {_SERVER: server, _COPY: database.sqlite_at(copy)})
            is_older = database.needs_migrating(_COPY)
            if database_url:
                _import(is_older=is_older)
            connections.close_all()
            for name in (RUNS, *([] if database_url else [DATABASE]), KEY):
                if (unpacked / name).exists():
                    (unpacked / name).chmod(0o700 if name == RUNS else 0o600)
                    (unpacked / name).rename(home / name)
    return home


def _run_files(folder: Path) -> Iterator[Path]:
    """Results before replays, since a game is counted only once its replay is written."""
    yield from list((folder / RUNS).rglob(RESULTS))
    for parent, _, names in os.walk(folder / RUNS):
        yield from (Path(parent, name) for name in names if name != RESULTS)


def _unpack(source: Path, folder: Path) -> None:
    try:
        with zipfile.ZipFile(source) as archive:
            if (found := int(archive.read(_MARK))) > BACKUP_FORMAT:
                raise UserError(
                    f"{source} is in backup format {found}, and this Bot!Battle! reads up to "
                    f"format {BACKUP_FORMAT}. Upgrade it to restore this."
                )
            runs = filter(_RUN_FILE.fullmatch, archive.namelist())
            archive.extractall(folder, [KEY, DATABASE, *runs])
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise UserError(f"Cannot read {source}: {error.strerror}.") from None
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, EOFError, RuntimeError):
        raise UserError(f"{source} is damaged, or was not made by botbattle backup.") from None


def _export(data: DataFolder, database_url: str, copy: Path) -> None:
    server = database.chosen_database(data.path, database_url)
    set_up_django(data, {_SERVER: server, _COPY: database.sqlite_at(copy)})
    if database.needs_migrating(_SERVER):
        raise UserError(
            "The database is from an earlier Bot!Battle!. Back it up with that, or with pg_dump."
        )
    database.migrate(_COPY)
    with transaction.atomic(_SERVER), connections[_SERVER].cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")  # All at one moment.
        _copy_rows(_SERVER, _COPY)
    connections.close_all()


def _import(*, is_older: bool) -> None:
    if is_older:
        database.migrate(_COPY)
    if database.needs_migrating(_SERVER):
        database.migrate(_SERVER)
    if any(model._default_manager.using(_SERVER).exists() for model in _models()):
        raise UserError(
            "The database at DATABASE_URL already holds a server's data. Use a new one."
        )
    _copy_rows(_COPY, _SERVER)


def _models() -> list[type[Model]]:
    configs = map(apps.get_app_config, _APPS)
    return [model for app in configs for model in app.get_models(include_auto_created=True)]


def _copy_rows(source: str, target: str) -> None:
    """In any order, because references are checked only at the end."""
    with transaction.atomic(target), connections[target].cursor() as cursor:
        for model in _models():
            rows = model._default_manager.using(source).iterator(chunk_size=_ROWS_AT_ONCE)
            while batch := list(itertools.islice(rows, _ROWS_AT_ONCE)):
                model._default_manager.using(target).bulk_create(batch)
        if connections[target].vendor == "postgresql":
            reset = call_command(
                "sqlsequencereset",
                *_APPS,
                database=target,
                stdout=io.StringIO(),
                no_color=True,
                skip_checks=True,
            )
            for statement in filter(lambda line: line.startswith("SELECT"), reset.splitlines()):
                cursor.execute(statement)


@contextlib.contextmanager
def _faults_explained() -> Iterator[None]:
    try:
        yield
    except (DatabaseError, sqlite3.Error) as error:
        raise UserError(f"Cannot use the database: {error}") from None
