"""How a contest is marked, the games behind its marks, and what its students were told."""

from django.db import models
from django.utils import timezone

from botbattle.bots.source import StoredBot
from botbattle.web.contests.models.contests import Contest, Enrolment
from botbattle.web.contests.models.stored_bots import stored_bot
from botbattle.web.games.models import GameVersion


class Scheme(models.Model):
    """A contest's rubric, and what is added to it or taken off."""

    contest = models.OneToOneField(Contest, models.CASCADE, primary_key=True)
    rubric = models.JSONField()
    """As `tournament.marks.rubric.Rubric`."""
    rank_points = models.JSONField(default=list)
    """For the first places in the finals, in order."""
    late_penalty = models.FloatField(default=0)
    """The percentage of a mark that each late day takes."""


class PrivateBot(models.Model):
    """A teacher's opponent to mark against. Only a marking ever seats it."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="private_bots")
    name = models.CharField(max_length=100)
    language = models.CharField(max_length=20)
    start_file = models.TextField()
    digest = models.CharField(max_length=32)
    files = models.BinaryField()

    class Meta:
        unique_together = (("contest", "name"),)

    def stored(self) -> StoredBot:
        row = PrivateBot.objects.filter(pk=self.pk)
        return stored_bot(self.name, self.digest, self.language, self.start_file, row)


class MarkedGame(models.Model):
    """It is played once, and then stands for as long as its bot is in the contest."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="marked_games")
    key = models.CharField(max_length=32)
    """The hash of all that decides it."""
    bot = models.CharField(max_length=32, db_index=True)
    """The digest of the marked bot."""
    game_version = models.ForeignKey(GameVersion, models.PROTECT)
    result = models.JSONField()
    """As `tournament.marks.receipt.GameLine`."""
    replay = models.BinaryField()

    class Meta:
        unique_together = (("contest", "key"),)


class Override(models.Model):
    enrolment = models.OneToOneField(Enrolment, models.CASCADE, primary_key=True)
    mark = models.FloatField()
    out_of = models.FloatField(default=0)
    """At the time."""
    reason = models.TextField()
    by = models.CharField(max_length=150)
    made = models.DateTimeField(default=timezone.now)


class ReleasedMark(models.Model):
    """A copy, so that nothing but a teacher's release or override changes what a student sees."""

    enrolment = models.OneToOneField(Enrolment, models.CASCADE, primary_key=True)
    statement = models.JSONField()
    """As `statements.Statement`."""
    receipt = models.JSONField(null=True)
    released = models.DateTimeField(default=timezone.now)
