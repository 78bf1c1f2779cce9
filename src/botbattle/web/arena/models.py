"""What the Arena stores."""

from datetime import datetime

from django.db import models


class Share(models.Model):
    """A replay behind a link, or a bot behind a code, until it expires."""

    REPLAY, BOT = "replay", "bot"

    key: "models.CharField[str, str]" = models.CharField(primary_key=True, max_length=40)
    kind: "models.CharField[str, str]" = models.CharField(max_length=10)
    owner: "models.CharField[str, str]" = models.CharField(max_length=40, db_index=True)
    name: "models.TextField[str, str]" = models.TextField()
    digest: "models.CharField[str, str]" = models.CharField(max_length=64)
    size: "models.IntegerField[int, int]" = models.IntegerField()
    expires: "models.DateTimeField[datetime, datetime]" = models.DateTimeField(db_index=True)
    data: "models.BinaryField[bytes, bytes]" = models.BinaryField()
    """A gzipped replay, or a zip of the bot's files."""
