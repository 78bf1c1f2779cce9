"""The games' stored versions, and the administrators' choices."""

from django.db import models


class GameVersion(models.Model):
    """A game's files as they once were, so that what was played with them can still be shown."""

    version = models.CharField(primary_key=True, max_length=32)
    files = models.BinaryField()


class GameChoice(models.Model):
    """What the administrators did about one game."""

    id = models.CharField(primary_key=True, max_length=255)
    uploaded = models.ForeignKey(GameVersion, models.PROTECT, null=True)
    retired = models.BooleanField(default=False)
