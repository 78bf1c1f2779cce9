"""The practice ladder."""

from django.db import models

from botbattle.web.contests.models.contests import Contest, Submission


class LadderBot(models.Model):
    """A bot on the ladder: an active version, or a built-in."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="ladder_bots")
    submission = models.OneToOneField(Submission, models.CASCADE, null=True)
    built_in = models.TextField(blank=True)
    games = models.IntegerField(default=0)
    rating = models.FloatField(default=0)
    margin = models.FloatField(default=0)
    scores = models.JSONField(default=list)
    """In a solo game, on each of the ladder's seeds. None until it is played."""
    tries = models.IntegerField(default=0)
    """At those seeds."""


class LadderTable(models.Model):
    """How some bots on the ladder have done at one table."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="ladder_tables")
    bots = models.JSONField()
    """The ids of a `LadderBot` for each seat, in order."""
    tries = models.IntegerField(default=0)
    totals = models.JSONField(default=list)
    """For each seed with no void game, the half-points of each of `bots`."""
    fingerprints = models.JSONField(default=list)


class RatingPoint(models.Model):
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="ratings")
    time = models.DateTimeField()
    rating = models.FloatField()
    is_score = models.BooleanField(default=False)
    """Whether it is a mean score, from when the contest's bots played alone."""
