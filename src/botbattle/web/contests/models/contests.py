"""A contest, its entries and their versions."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import models
from django.utils import timezone

from botbattle.bots.languages import BY_ID
from botbattle.bots.source import BotSource, StoredBot
from botbattle.gamekit.bundle import can_bundle
from botbattle.match.spec import Limits
from botbattle.tournament.marks.final_mark import days_late
from botbattle.web.accounts.models import User
from botbattle.web.contests.models.courses import Course, Member
from botbattle.web.contests.models.stored_bots import stored_bot
from botbattle.web.contests.roster.names import MAX_NAME_LENGTH
from botbattle.web.games.models import GameVersion
from botbattle.web.games.versions import kept_game


class Contest(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="contests")
    title = models.CharField(max_length=100)
    game = models.CharField(max_length=255)
    game_name = models.TextField()
    game_version = models.ForeignKey(GameVersion, models.PROTECT)
    """The last one seen, for when the game is no longer there."""
    options = models.JSONField(default=dict)
    seats = models.IntegerField(default=2)
    """At each match: of those that the game allows, the nearest to `chosen_seats`."""
    chosen_seats = models.IntegerField(default=2)
    format = models.CharField(max_length=20)
    games = models.IntegerField()
    """A multiple of `chosen_seats`."""
    challenger = models.TextField(blank=True)
    """The built-in of a gauntlet."""
    rounds = models.IntegerField(null=True)
    timeout_ms = models.IntegerField(null=True)
    startup_ms = models.IntegerField()
    memory_mb = models.IntegerField()
    bank_ms = models.IntegerField(null=True)
    languages = models.JSONField(default=list)
    deadline = models.DateTimeField()
    time_zone = models.CharField(max_length=64)
    has_ladder = models.BooleanField(default=True)
    late_days = models.IntegerField(default=0)
    """For how long after an entry's deadline it can still submit."""
    carries_over = models.BooleanField(default=False)
    """Whether an entry that submits nothing here gets its bot from the round before."""
    packages = models.JSONField(default=list)
    """That its Python bots may import."""
    upload_mb = models.IntegerField(default=10)
    shares_game = models.BooleanField(default=False)
    """Whether students may download the game's folder, and their bots import its rules."""

    class Meta:
        ordering = ("pk",)

    @property
    def limits(self) -> Limits:
        numbers = self.timeout_ms, self.startup_ms, self.memory_mb, self.bank_ms
        return Limits(*numbers, self.packages, self.shares_game)

    @property
    def conditions(self) -> tuple[object, ...]:
        """What its games must have in common to be counted together."""
        return self.seats, self.options, self.limits

    @property
    def imports(self) -> list[str]:
        """What its Python bots have besides the standard library, in words."""
        return [*self.packages, *["the game's rules"] * self.shares_rules]

    @property
    def shares_rules(self) -> bool:
        """Those of a Java or an OpenSpiel game cannot run inside a bot."""
        return self.shares_game and can_bundle(kept_game(self.game, self.game_version_id))

    @property
    def is_solo(self) -> bool:
        return self.seats == 1

    @property
    def is_closed(self) -> bool:
        """To entries with no extension."""
        return self.deadline < timezone.now()

    @property
    def is_in_late_days(self) -> bool:
        return self.is_closed and timezone.now() <= self.deadline + timedelta(days=self.late_days)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def language_titles(self) -> list[str]:
        return [BY_ID[language].title for language in self.languages]

    def when(self, time: datetime, *, exactly: bool = False) -> str:
        local = time.astimezone(self.zone)
        clock = f"{local:%H:%M:%S}" if exactly else f"{local:%H:%M}"
        return f"{local:%a} {local.day} {local:%b %Y}, {clock} ({self.time_zone})"


class Entry(models.Model):
    """One student or a team. It owns submissions, and through them results."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="entries")
    name = models.CharField(max_length=MAX_NAME_LENGTH + 10)
    """All that the public sees of it."""
    roster_team = models.TextField(blank=True)
    """What rosters call it. Its name would not do, since students can choose that."""
    extension = models.DateTimeField(null=True)
    disqualified = models.BooleanField(default=False)
    active = models.ForeignKey("Submission", models.SET_NULL, null=True, related_name="+")
    chosen = models.ForeignKey("Submission", models.SET_NULL, null=True, related_name="+")
    """An older version that was made active. `versions.settle_active` says for how long."""
    chosen_at = models.DateTimeField(null=True)
    chosen_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    @property
    def deadline(self) -> datetime:
        return max(self.contest.deadline, self.extension or self.contest.deadline)

    @property
    def closes(self) -> datetime:
        """The end of the late days."""
        return self.deadline + timedelta(days=self.contest.late_days)

    @property
    def is_closing(self) -> bool:
        return self.is_open and self.closes - timezone.now() < timedelta(minutes=1)

    @property
    def is_open(self) -> bool:
        return not self.disqualified and timezone.now() <= self.closes

    @property
    def is_in_late_days(self) -> bool:
        return self.is_open and timezone.now() > self.deadline


class Enrolment(models.Model):
    """A member's place in one round. Each member of a course has one in each of its rounds."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="enrolments")
    user = models.ForeignKey(User, models.CASCADE, related_name="enrolments")
    contest = models.ForeignKey(Contest, models.CASCADE, related_name="enrolments")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="enrolments")
    placed_by_hand = models.BooleanField(default=False)
    """The staff put them in this entry, so no roster moves them."""

    class Meta:
        unique_together = (("user", "contest"),)

    @property
    def student_id(self) -> str:
        return self.member.student_id


class TeamChange(models.Model):
    """One that the staff made, with what it takes to undo it."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="team_changes")
    made = models.DateTimeField(default=timezone.now)
    summary = models.TextField()
    record = models.JSONField()
    """As `team_changes.Record`."""
    cause = models.ForeignKey("self", models.SET_NULL, null=True, related_name="consequences")
    """The change in an earlier round that this one followed."""


class Submission(models.Model):
    class State(models.TextChoices):
        QUEUED = "queued", "Being tried"
        PASSED = "passed", "Works"
        UNTRIED = "untried", "Could not be tried"
        FAILED = "failed", "Fails its trial"
        BROKEN = "broken", "Does not build"

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="submissions")
    number = models.IntegerField()
    uploader = models.ForeignKey(User, models.SET_NULL, null=True)
    arrived = models.DateTimeField()
    name = models.CharField(max_length=100)
    language = models.CharField(max_length=20)
    start_file = models.TextField()
    digest = models.CharField(max_length=32)
    size = models.IntegerField()
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED, db_index=True)
    report = models.TextField(blank=True)
    """It may quote the source or the log."""
    by_staff = models.BooleanField(default=False)
    carried_from = models.ForeignKey(Contest, models.SET_NULL, null=True, related_name="+")

    def source(self) -> BotSource:
        return self.stored().read()

    def stored(self, name: str | None = None) -> StoredBot:
        row = Upload.objects.filter(submission=self)
        return stored_bot(name or self.name, self.digest, self.language, self.start_file, row)

    @property
    def handed_in(self) -> datetime | None:
        """The time that late days are counted to. Only a student's own upload has one."""
        return None if self.by_staff or self.carried_from_id else self.arrived

    @property
    def is_late(self) -> bool:
        return days_late(self.handed_in, self.entry.deadline) > 0

    @property
    def can_be_chosen(self) -> bool:
        return self.state in (self.State.PASSED, self.State.UNTRIED)

    @property
    def language_title(self) -> str:
        return BY_ID[self.language].title


class Upload(models.Model):
    """A submission's files, apart from it so that a list of versions stays light."""

    submission = models.OneToOneField(Submission, models.CASCADE, primary_key=True)
    files = models.BinaryField()
