"""What the Arena stores."""

from django.conf import settings
from django.db import models


class Share(models.Model):
    """A replay behind a link, or a bot behind a code, until it expires."""

    REPLAY, BOT = "replay", "bot"

    key = models.CharField(primary_key=True, max_length=40)
    kind = models.CharField(max_length=10)
    owner = models.CharField(max_length=40, db_index=True)
    name = models.TextField()
    game = models.CharField(max_length=255, default="")
    """The one that a bot plays, if its owner said."""
    digest = models.CharField(max_length=64)
    size = models.IntegerField()
    expires = models.DateTimeField(db_index=True)
    data = models.BinaryField()
    """A gzipped replay, or a zip of the bot's files."""


class Draft(models.Model):
    """The editor's code, for someone who is logged in."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    game = models.CharField(max_length=255)
    language = models.CharField(max_length=20)
    source = models.BinaryField()
    replaced = models.BinaryField(null=True)
    """The last code that was replaced: by a button, or by a computer that had not seen it."""
    revision = models.IntegerField(default=0)

    class Meta:
        unique_together = (("user", "game", "language"),)


class CodeVersion(models.Model):
    """The editor's code as it once ran, for someone who is logged in."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    game = models.CharField(max_length=255)
    number = models.IntegerField()
    language = models.CharField(max_length=20)
    source = models.BinaryField()
    made_at = models.DateTimeField(auto_now_add=True)
    ran_at = models.DateTimeField(auto_now=True)
    forfeits = models.BooleanField(default=False)

    class Meta:
        unique_together = (("user", "game", "number"),)


class Pins(models.Model):
    """The positions of one game that someone who is logged in has pinned."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    game = models.CharField(max_length=255)
    positions = models.BinaryField()
    """A JSON list."""

    class Meta:
        unique_together = (("user", "game"),)
