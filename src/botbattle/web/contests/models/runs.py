"""The runs that a teacher asks for, and the bots that played in them."""

from pathlib import Path

from django.conf import settings
from django.db import models
from django.utils import timezone

from botbattle.web.accounts.models import User
from botbattle.web.contests.models.contests import Contest, Entry, Submission
from botbattle.web.contests.roster.names import MAX_NAME_LENGTH
from botbattle.web.games.models import GameVersion


def runs_folder() -> Path:
    return Path(settings.BOTBATTLE_RUNS)


class Run(models.Model):
    """The finals, the games behind a grade sheet's win rates, or a marking by the rubric."""

    class Kind(models.TextChoices):
        FINALS = "finals"
        GRADING = "grading"
        MARKING = "marking"

    class State(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        FINISHED = "finished"
        FAILED = "failed"
        CANCELLED = "cancelled"

    UNFINISHED = (State.WAITING, State.PLAYING)

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="runs")
    kind = models.CharField(max_length=10, choices=Kind)
    number = models.IntegerField()
    state = models.CharField(max_length=10, choices=State, default=State.WAITING, db_index=True)
    requested = models.DateTimeField(default=timezone.now)
    seed = models.BigIntegerField()
    game_version = models.ForeignKey(GameVersion, models.PROTECT)
    terms = models.JSONField()
    """The contest's settings when it was requested, as `lifecycle.RunSettings`."""
    played = models.IntegerField(default=0)
    expected = models.IntegerField(default=0)
    notice = models.TextField(blank=True)
    rounds = models.IntegerField(default=0)
    published_rounds = models.IntegerField(default=0)
    built_in_scores = models.JSONField(default=dict)
    """In a solo game's grading, each one's mean on the same seeds."""

    @property
    def folder(self) -> Path:
        return runs_folder() / str(self.pk)

    @property
    def is_unfinished(self) -> bool:
        return self.state in self.UNFINISHED


class Finalist(models.Model):
    """The version with which an entry played in a run."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="finalists")
    submission = models.ForeignKey(Submission, models.SET_NULL, null=True, related_name="finalists")
    members = models.ManyToManyField(User, related_name="+")
    """At the time, so that a later change of teams changes nobody's grade."""
    name = models.CharField(max_length=MAX_NAME_LENGTH + 10, blank=True)
    """What it played as. It is erased when its members have all left the contest."""
    entry = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="finalists")
    """The one whose disqualification strikes it out. It follows its members when teams change."""
    was_disqualified = models.BooleanField(default=False)
    """Whether its entry was disqualified when that was deleted."""
    grades = models.JSONField(default=dict)
    """By built-in, its share of the points. None if every game was void.

    In a marking, its receipt's summary.
    """
    mean_score = models.FloatField(null=True)
    """In a solo game's grading."""
    receipt = models.JSONField(null=True)
    """In a marking."""
    arrived = models.DateTimeField(null=True)
    extension = models.DateTimeField(null=True)
    """In a marking, of a version that can be late. It may be deleted with a former partner."""

    @property
    def key(self) -> str:
        """Its name in the run's folder, which therefore names no student."""
        return f"entry-{self.pk}"

    @property
    def is_disqualified(self) -> bool:
        return self.entry.disqualified if self.entry else self.was_disqualified

    @property
    def label(self) -> str:
        name = self.name or "Former entry"
        return f"{name} (disqualified)" if self.is_disqualified else name
