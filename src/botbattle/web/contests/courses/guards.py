"""The routes under /manage/ that belong to one course."""

import functools
import re
from collections.abc import Iterable

from django.urls import URLPattern

from botbattle.web.accounts.access import Route, guarded_urls
from botbattle.web.accounts.models import User
from botbattle.web.common.refusals import ForbiddenError, NotFoundError
from botbattle.web.contests.courses.roles import role_in, staffed_courses
from botbattle.web.contests.models import Course, Role

_WAYS_TO_A_COURSE = {
    "course_id": "pk",
    "contest_id": "contests__pk",
    "run_id": "contests__runs__pk",
    "entry_id": "contests__entries__pk",
    "enrolment_id": "contests__enrolments__pk",
    "submission_id": "contests__entries__submissions__pk",
}


def staff_urls(role: Role, routes: Iterable[Route]) -> list[URLPattern]:
    """For the staff, or only the teachers, of the course that a route's first number leads to."""
    patterns = []
    for route in routes:
        name = re.findall(r"<int:(\w+)>", route[0])[0]
        guard = functools.partial(_guard, role, name, _WAYS_TO_A_COURSE[name])
        patterns += guarded_urls(guard, [route])
    return patterns


def require_staff(user: User, _: object = None) -> None:
    """Of any course. It guards a route whose view finds the course, and then asks for a role."""
    if not (user.makes_contests or staffed_courses(user).exists()):
        raise ForbiddenError("That page is for the staff.")


def require_role(user: User, course: Course | None, role: Role) -> Course:
    """Another's course, like one that has gone, does not exist."""
    held = role_in(user, course.pk) if course else None
    if course is None or held is None:
        require_staff(user)
        raise NotFoundError("There is nothing here, or it is not in a course of yours.")
    if role == Role.TEACHER != held:
        raise ForbiddenError("That is for the teacher. An assistant cannot do it.")
    return course


def _guard(role: Role, name: str, way: str, user: User, named: dict[str, object]) -> None:
    require_role(user, Course.objects.filter(**{way: named[name]}).first(), role)
