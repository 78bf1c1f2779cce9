"""A bot whose files stay in the database until they are needed."""

from typing import Any

from django.db import connection
from django.db.models import QuerySet

from botbattle.bots.source import BotSource, StoredBot
from botbattle.web.common.storage import unpack


def stored_bot(name: str, digest: str, language: str, entry: str, row: QuerySet[Any]) -> StoredBot:
    """`row` finds the one that has its `files`."""

    def read() -> BotSource:
        was_connected = connection.connection is not None
        try:
            return BotSource(
                name, unpack(row.values_list("files", flat=True).get()), language, entry
            )
        finally:
            if not was_connected:  # Nothing else would close a build's thread's connection.
                connection.close()

    return StoredBot(name, digest, language, entry, read)
