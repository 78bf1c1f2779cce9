"""Choosing the database, and bringing it up to date."""

import contextlib
import pkgutil
import sqlite3
from datetime import UTC, datetime
from importlib import util
from pathlib import Path
from typing import Any

import dj_database_url
from django.apps import apps
from django.core.management import call_command
from django.db import DatabaseError, connections

from botbattle.errors import UserError
from botbattle.web.server.data.folder import DATABASE, DataFolder, unusable

_MIGRATIONS_TABLE = "django_migrations"
_UNPOOLED = "unpooled"
_POSTGRES = "django.db.backends.postgresql"


def chosen_database(folder: Path, url: str | None) -> dict[str, Any]:
    if not url:
        return sqlite_at(folder / DATABASE)
    try:
        database: dict[str, Any] = dict(dj_database_url.parse(url))
    except ValueError:
        database = {}
    if database.get("ENGINE") != _POSTGRES:
        raise UserError(
            "DATABASE_URL must be PostgreSQL's, as in postgres://USER:PASSWORD@HOST/NAME. "
            "Leave it unset for SQLite."
        )
    if util.find_spec("psycopg_pool") is None:
        raise UserError("DATABASE_URL needs a driver. In a clone, run: pip install '.[postgres]'")
    return database


def sqlite_at(file: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": file,
        "CONN_MAX_AGE": None,
        # A writer takes its lock at once and waits its turn, so none finds it locked.
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON",
        },
    }


def bring_up_to_date(data: DataFolder) -> None:
    """Once Django is set up. An SQLite file is copied before it is changed."""
    is_sqlite = connections["default"].vendor == "sqlite"
    file = data.path / DATABASE
    try:
        with data.setting_up():
            if is_sqlite:
                file.touch(mode=0o600)
            if _UNPOOLED in connections:  # A pool would wait for half a minute, and give no cause.
                connections[_UNPOOLED].cursor().close()
            is_new = not connections["default"].introspection.table_names()
            if not needs_migrating("default"):
                return
            if is_sqlite and not is_new:
                stamp = f"{datetime.now(UTC):%Y%m%d-%H%M%S}"
                copy_sqlite(file, file.with_name(f"before-upgrade-{stamp}.sqlite3"))
            migrate("default")
    except OSError as error:
        raise unusable(data.path, error) from None
    except (DatabaseError, sqlite3.Error) as error:
        name = file if is_sqlite else "at DATABASE_URL"
        raise UserError(f"Cannot use the database {name}: {error}") from None


def needs_migrating(alias: str) -> bool:
    ours = {
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([str(Path(app.path, "migrations"))])
    }
    if _MIGRATIONS_TABLE not in connections[alias].introspection.table_names():
        return True
    with connections[alias].cursor() as cursor:
        cursor.execute(f"SELECT app, name FROM {_MIGRATIONS_TABLE}")
        applied = set(cursor.fetchall())
    if applied - ours:
        raise UserError("That data is from a newer Bot!Battle! than this one. Upgrade to open it.")
    return applied != ours


def migrate(alias: str) -> None:
    call_command("migrate", database=alias, verbosity=0, interactive=False, skip_checks=True)


def copy_sqlite(file: Path, copy: Path) -> None:
    """As it is at one moment, whoever is writing to it."""
    copy.touch(mode=0o600)
    with (
        contextlib.closing(sqlite3.connect(file, timeout=30)) as source,
        contextlib.closing(sqlite3.connect(copy)) as target,
    ):
        source.backup(target)


def server_databases(database: dict[str, Any], connections_at_most: int = 30) -> dict[str, Any]:
    """PostgreSQL gets a pool, as a class keeps more threads busy than it takes connections."""
    if database["ENGINE"] != _POSTGRES:
        return {"default": database}
    options = database.get("OPTIONS", {}) | {
        "pool": {"min_size": 2, "max_size": connections_at_most}
    }
    return {
        "default": database | {"OPTIONS": options, "CONN_HEALTH_CHECKS": True},
        _UNPOOLED: database,
    }
