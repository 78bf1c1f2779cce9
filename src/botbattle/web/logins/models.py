"""The school's systems, who came from them, and what is linked to them."""

from importlib import util

from django.db import models

from botbattle.errors import HostError
from botbattle.web.accounts.models import User
from botbattle.web.contests.models import Contest, Enrolment

MAX_ID_LENGTH = 255
"""Both standards' limit for a person's, a course's and a link's id."""


class Kind(models.TextChoices):
    """Each is named as its extra is."""

    OIDC = "oidc", "OpenID Connect"
    LTI = "lti", "LTI 1.3"

    @property
    def missing_extra(self) -> str:
        """What to do about it, or nothing if it is installed."""
        modules = ("authlib", "requests") if self == Kind.OIDC else ("pylti1p3",)
        if all(map(util.find_spec, modules)):
            return ""
        return f'{self.label} needs an extra. In a clone, run: pip install ".[{self.value}]"'

    def require_extra(self) -> None:
        if advice := self.missing_extra:
            raise HostError(advice)


class Provider(models.Model):
    """A system that says who people are: the OpenID provider, or an LTI platform."""

    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=60)
    is_on = models.BooleanField(default=True)
    issuer = models.CharField(max_length=500)
    client_id = models.CharField(max_length=MAX_ID_LENGTH)
    trusts_emails = models.BooleanField(default=False)
    """Whether an email counts as verified when the provider does not say."""

    client_secret = models.TextField(blank=True)
    domains = models.JSONField(default=list)
    """If there are any, only a verified email in one of them is let in."""
    student_id_claim = models.CharField(max_length=MAX_ID_LENGTH, blank=True)

    deployments = models.JSONField(default=list)
    login_url = models.TextField(blank=True)
    keys_url = models.TextField(blank=True)
    token_url = models.TextField(blank=True)
    token_audience = models.TextField(blank=True)
    trusts_student_ids = models.BooleanField(default=False)
    makes_no_teachers = models.BooleanField(default=False)
    """Then an instructor can make contests only if an administrator says so."""

    class Meta:
        unique_together = (("issuer", "client_id"),)


class Identity(models.Model):
    """A provider's name for the owner of an account."""

    provider = models.ForeignKey(Provider, models.CASCADE, related_name="identities")
    subject = models.CharField(max_length=MAX_ID_LENGTH)
    user = models.ForeignKey(User, models.CASCADE, related_name="identities")
    email = models.CharField(max_length=254, blank=True, db_index=True)
    """Verified. Unlike an account's, no roster can change this or the id."""
    student_id = models.CharField(max_length=60, blank=True, db_index=True)

    class Meta:
        unique_together = (("provider", "subject"), ("provider", "user"))


class SigningKey(models.Model):
    """What this server proves itself with when it sends marks. There is one row at most."""

    private_pem = models.TextField()
    public_pem = models.TextField()
    public_jwk = models.JSONField()


class PlatformCourse(models.Model):
    """What LTI calls a context."""

    platform = models.ForeignKey(Provider, models.CASCADE, related_name="courses")
    deployment = models.CharField(max_length=MAX_ID_LENGTH)
    key = models.CharField(max_length=MAX_ID_LENGTH)
    title = models.TextField()
    is_canvas = models.BooleanField(default=False)

    class Meta:
        unique_together = (("platform", "deployment", "key"),)


class PlatformRole(models.TextChoices):
    LEARNER = "learner"
    ASSISTANT = "assistant"
    INSTRUCTOR = "instructor"


class PlatformMember(models.Model):
    """Someone who has launched from a platform's course, and their role at the last launch."""

    course = models.ForeignKey(PlatformCourse, models.CASCADE, related_name="members")
    identity = models.ForeignKey(Identity, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=PlatformRole)

    class Meta:
        unique_together = (("course", "identity"),)


class Retried(models.Model):
    """How the latest calls to a platform about this have gone."""

    failures = models.IntegerField(default=0)
    problem = models.TextField(blank=True)
    next_try = models.DateTimeField(null=True)

    class Meta:
        abstract = True


class Link(Retried):
    """An assignment or other link in a platform's course, and the contest that it opens."""

    course = models.ForeignKey(PlatformCourse, models.CASCADE, related_name="links")
    key = models.CharField(max_length=MAX_ID_LENGTH)
    title = models.TextField()
    contest = models.ForeignKey(Contest, models.CASCADE, null=True, related_name="links")
    column_url = models.TextField(blank=True)
    """Its line item, if the platform takes scores for one."""
    columns_url = models.TextField(blank=True)
    """Where a line item can be made, if the platform allows that."""
    own_column_url = models.TextField(blank=True)
    """The one that was made there."""
    sends_marks = models.BooleanField(default=False)

    class Meta:
        unique_together = (("course", "key"),)

    @property
    def can_send_marks(self) -> bool:
        return bool(self.column_url or self.columns_url)


class Score(Retried):
    """The last mark that a link's column was sent for someone. With no failures, it arrived."""

    link = models.ForeignKey(Link, models.CASCADE, related_name="scores")
    member = models.ForeignKey(PlatformMember, models.CASCADE, related_name="scores")
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="+")
    """So that it is erased when they leave the class."""
    points = models.FloatField()
    out_of = models.FloatField()

    class Meta:
        unique_together = (("link", "member"),)
