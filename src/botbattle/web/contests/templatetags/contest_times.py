"""Times in a contest's own zone, which is always named."""

from datetime import datetime

from django import template

from botbattle.web.contests.models import Contest

register = template.Library()


@register.filter
def at(time: datetime, contest: Contest) -> str:
    return contest.when(time)


@register.filter
def briefly_at(time: datetime, contest: Contest) -> str:
    """For a table, on a page that has named the zone."""
    local = time.astimezone(contest.zone)
    return f"{local.day} {local:%b, %H:%M:%S}"


@register.filter
def for_input(time: datetime | None, contest: Contest) -> str:
    return f"{time.astimezone(contest.zone):%Y-%m-%dT%H:%M}" if time else ""
