"""A run's link, on the Finals tab."""

from django import template
from django.http import HttpRequest

from botbattle.web.audience.teacher_views import link_context
from botbattle.web.contests.models import Run

register = template.Library()


@register.inclusion_tag("audience/link.html")
def audience_link(request: HttpRequest, run: Run) -> dict[str, object]:
    return link_context(request, run.pk)
