"""The link to a projector. It is in the database, so that any web process can serve it."""

import textwrap
from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from botbattle.web.accounts.models import User
from botbattle.web.arena.models import Share
from botbattle.web.common import codes
from botbattle.web.contests.models import Run

_CODE_LENGTH = 12
"""60 bits, since nothing limits how often a stranger may guess."""
_IDLE = timedelta(hours=1)


def new_code() -> str:
    return codes.new_code(_CODE_LENGTH)


def idle_deadline() -> datetime:
    return timezone.now() + _IDLE


class LiveLink(models.Model):
    """It has a run, or else a presenter, who keeps one link from match to match."""

    run = models.OneToOneField(Run, models.CASCADE, null=True, related_name="+")
    presenter = models.OneToOneField(User, models.CASCADE, null=True, related_name="+")
    share = models.ForeignKey(Share, models.CASCADE, null=True, related_name="+")
    game = models.CharField(max_length=255, default="")
    game_version = models.CharField(max_length=64, default="")
    """These three are the presenter's match, and the kept game that draws it."""
    code = models.CharField(max_length=_CODE_LENGTH, unique=True, default=new_code)
    ends = models.DateTimeField(default=idle_deadline)
    """Each change on the projector puts it off."""
    screen = models.TextField(blank=True)
    """A `screens.Screen` as JSON, once the projector has told of one."""

    @property
    def path(self) -> str:
        return reverse("follow", args=["-".join(textwrap.wrap(self.code, 4))])


def open_links() -> models.QuerySet[LiveLink]:
    return LiveLink.objects.filter(ends__gt=timezone.now())


def remove_ended_links() -> None:
    LiveLink.objects.filter(ends__lte=timezone.now()).delete()


def links_at(typed: str) -> models.QuerySet[LiveLink]:
    """The open one with this code, however it was typed."""
    code = codes.tidied(typed)
    return open_links().filter(code=code) if code.isalnum() else LiveLink.objects.none()
