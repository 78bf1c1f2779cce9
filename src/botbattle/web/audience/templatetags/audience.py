"""A run's link on the Finals tab, and who has the Arena's button."""

from django import template
from django.http import HttpRequest

from botbattle.web.audience.finals_views import link_context
from botbattle.web.audience.match_views import may_present
from botbattle.web.contests.models import Run

register = template.Library()
register.filter(may_present)


@register.inclusion_tag("audience/link.html")
def audience_link(request: HttpRequest, run: Run) -> dict[str, object]:
    return link_context(request, run.pk)
