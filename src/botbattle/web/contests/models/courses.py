"""A course: its class, its staff, and the record of what they changed."""

from django.db import models
from django.utils import timezone

from botbattle.web.accounts.models import User


class Course(models.Model):
    """Every contest is a round of one. Pages speak of it only once it has a second round."""

    title = models.CharField(max_length=100, blank=True)
    join_code = models.CharField(max_length=20, unique=True, null=True)

    @property
    def has_rounds(self) -> bool:
        return self.contests.count() > 1

    @property
    def name(self) -> str:
        titles = self.contests.values_list("title", flat=True)
        return self.title if self.title and len(titles) != 1 else next(iter(titles), "")


class Member(models.Model):
    """A student in a course's class."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    own_student_id = models.CharField(max_length=60, null=True)
    """Where this class does not know them by their account's."""
    identifiers = models.JSONField(default=dict)
    """A roster's cells that its school's system knows them by, under their headings."""
    joined_by_code = models.BooleanField(default=False)

    class Meta:
        unique_together = (("user", "course"),)

    @property
    def student_id(self) -> str:
        return self.user.student_id if self.own_student_id is None else self.own_student_id


class Role(models.TextChoices):
    ASSISTANT = "assistant"
    TEACHER = "teacher"


class Staff(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="staff")
    user = models.ForeignKey(User, models.CASCADE, related_name="posts")
    role = models.CharField(max_length=10, choices=Role)

    class Meta:
        unique_together = (("user", "course"),)


class Change(models.Model):
    """A line of a course's history."""

    class Kind(models.TextChoices):
        DEADLINE = "deadline"
        TEAM = "team"
        MARK = "mark"
        DISQUALIFICATION = "disqualification"
        VERSION = "version"
        PEOPLE = "people"
        SETTINGS = "settings"

    course = models.ForeignKey(Course, models.CASCADE, related_name="changes")
    contest = models.ForeignKey("Contest", models.SET_NULL, null=True, related_name="changes")
    made = models.DateTimeField(default=timezone.now)
    by = models.CharField(max_length=250)
    """As text, so that it outlasts the account."""
    kind = models.CharField(max_length=20, choices=Kind)
    summary = models.TextField()
    about = models.ManyToManyField(User, related_name="+")
    """The students whom it concerns. The summary is erased when one of them is removed."""
