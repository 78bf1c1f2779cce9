"""The parts that the school's logins add to other pages. With none set up, each is empty."""

from typing import Any

from django import template

from botbattle.web.contests.courses.roles import role_in
from botbattle.web.contests.models import Contest, Role
from botbattle.web.logins.lti.scores import progress_of
from botbattle.web.logins.models import Kind, Link, Provider

register = template.Library()


@register.inclusion_tag("logins/ways_in.html")
def ways_in(next_page: str = "") -> dict[str, Any]:
    on = Provider.objects.filter(is_on=True)
    usable = [provider for provider in on if not Kind(provider.kind).missing_extra]
    return {
        "openid": next((each for each in usable if each.kind == Kind.OIDC), None),
        "platforms": sorted({each.name for each in usable if each.kind == Kind.LTI}),
        "next": next_page,
    }


@register.inclusion_tag("logins/marks_sent.html", takes_context=True)
def marks_sent(context: template.Context, contest: Contest, only: Link | None = None) -> Any:
    """For the staff: a card for each link that opens the contest."""
    links = [only] if only else contest.links.select_related("course__platform").order_by("pk")
    return {
        "contest": contest,
        "links": [(link, progress_of(link)) for link in links],
        "teaches": role_in(context["request"].user, contest.course_id) == Role.TEACHER,
        "is_its_page": bool(only),
    }
