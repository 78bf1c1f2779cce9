"""What the reader is in a contest's course."""

from django import template

from botbattle.web.accounts.models import User
from botbattle.web.contests.courses.roles import role_in
from botbattle.web.contests.models import Contest, Role

register = template.Library()


@register.filter
def is_staff_of(user: User, contest: Contest) -> bool:
    return role_in(user, contest.course_id) is not None


@register.filter
def teaches(user: User, contest: Contest) -> bool:
    return role_in(user, contest.course_id) == Role.TEACHER
