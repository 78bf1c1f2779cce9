"""A contest's report. It holds no code, and what it holds of a version goes with that version."""

import msgspec
from django.db import models

from botbattle.web.contests.models import Contest, Submission
from botbattle.web.copying.behaviour.agreement import SimilarAnswers
from botbattle.web.copying.behaviour.asking import PublicAnswers
from botbattle.web.copying.behaviour.positions import Positions
from botbattle.web.copying.source.shapes import SimilarSource


class Report(models.Model):
    class Stage(models.TextChoices):
        SOURCE = "source", "Reading the source"
        POSITIONS = "positions", "Gathering positions"
        ANSWERS = "answers", "Asking the bots"
        FINISHED = "finished"
        STOPPED = "stopped"

    UNFINISHED = (Stage.SOURCE, Stage.POSITIONS, Stage.ANSWERS)

    contest = models.OneToOneField(Contest, models.CASCADE, related_name="+")
    stage = models.CharField(max_length=10, choices=Stage)
    requested = models.DateTimeField()
    """It also tells one request's work from the next one's."""
    last_turn = models.DateTimeField()
    """Reports take turns at the worker."""
    terms = models.CharField(max_length=64)
    """A hash of the game and the contest's conditions, when it was requested."""
    has_source = models.BooleanField(default=False)
    source_failed = models.BooleanField(default=False)
    answers_problem = models.TextField(blank=True)

    @property
    def is_unfinished(self) -> bool:
        return self.stage in self.UNFINISHED

    @property
    def owner(self) -> str:
        """In the execution service's queue."""
        return f"copying {self.pk}"


class Questions(models.Model):
    """What every bot is asked. It is kept, so that comparing again asks only new versions."""

    report = models.OneToOneField(Report, models.CASCADE, primary_key=True)
    terms = models.CharField(max_length=64)
    count = models.IntegerField()
    are_enough = models.BooleanField()
    packed_positions = models.BinaryField()
    """Not JSON, in which PostgreSQL allows no NUL."""
    public_answers = models.JSONField()

    @property
    def positions(self) -> Positions:
        return msgspec.msgpack.decode(self.packed_positions, type=Positions)

    @property
    def public(self) -> PublicAnswers:
        return msgspec.convert(self.public_answers, PublicAnswers)


class ComparedVersion(models.Model):
    """One that was active when the report was requested."""

    class Asking(models.TextChoices):
        WAITING = "waiting"
        ANSWERED = "answered"
        BROKEN = "broken"
        SERVERS_FAULT = "fault"

    report = models.ForeignKey(Report, models.CASCADE, related_name="versions")
    submission = models.OneToOneField(Submission, models.CASCADE, related_name="+")
    is_partly_read = models.BooleanField(default=False)
    asking = models.CharField(max_length=10, choices=Asking, default=Asking.WAITING)
    answers = models.JSONField(default=list)
    firm_answers = models.IntegerField(default=0)


class Pair(models.Model):
    """Two versions that are a lead by their source, by their answers, or by both."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="pairs")
    one = models.ForeignKey(ComparedVersion, models.CASCADE, related_name="+")
    other = models.ForeignKey(ComparedVersion, models.CASCADE, related_name="+")
    source_share = models.FloatField(default=0)
    answers_share = models.FloatField(default=0)
    """Each is 0 unless that makes it a lead."""
    source_found = models.JSONField(null=True)
    answers_found = models.JSONField(null=True)

    @property
    def source(self) -> SimilarSource | None:
        return msgspec.convert(self.source_found, type=SimilarSource | None)

    @property
    def answers(self) -> SimilarAnswers | None:
        return msgspec.convert(self.answers_found, type=SimilarAnswers | None)

    @property
    def others(self) -> int:
        """How many more entries one of the two is a lead with."""
        answers = self.answers if self.answers_share else None
        return max((found.others for found in (self.source, answers) if found), default=0)
