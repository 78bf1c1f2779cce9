"""What someone is in a course, and whose accounts they look after."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet, prefetch_related_objects

from botbattle.web.accounts.models import User
from botbattle.web.contests.models import Course, Member, Role, Staff


def role_in(user: User | AnonymousUser | None, course_id: int) -> Role | None:
    """None for a student or a stranger. An administrator is a teacher of every course."""
    if not isinstance(user, User):
        return None
    if user.is_administrator:
        return Role.TEACHER
    prefetch_related_objects([user], "posts")  # A page asks many times.
    return next((Role(p.role) for p in user.posts.all() if p.course_id == course_id), None)


def staffed_courses(user: User | None) -> QuerySet[Course]:
    if user is None:
        return Course.objects.none()
    if user.is_administrator:
        return Course.objects.all()
    return Course.objects.filter(pk__in=user.posts.values("course"))


def staff_accounts(course: Course) -> QuerySet[User]:
    """Those that cannot be its students."""
    return User.objects.filter(
        Q(is_administrator=True) | Q(is_teacher=True) | Q(pk__in=course.staff.values("user"))
    )


def looked_after_by(course: Course) -> QuerySet[Member]:
    """The students whose passwords and details its staff may see to.

    Any teacher can enrol any student, so that is only for the course that had them first.
    """
    elsewhere = Member.objects.exclude(course=course).filter(user__memberships__course=course)
    own = dict(course.members.values_list("user", "pk"))
    earlier = [user for user, pk in elsewhere.values_list("user", "pk") if pk < own[user]]
    students = course.members.filter(
        user__is_administrator=False, user__is_teacher=False, user__has_school_login=False
    )
    return students.exclude(user__in=earlier).exclude(user__in=Staff.objects.values("user"))


def looks_after(actor: User, person: User) -> bool:
    """Whether `actor` may read the first password of `person`, reset it, and edit the account."""
    if actor.is_administrator:
        return True
    if person.makes_contests or person.has_school_login:
        return False
    classes = list(person.memberships.order_by("pk").values_list("course", flat=True))
    if posts := list(person.posts.all()):
        courses = [*classes, *(post.course_id for post in posts)]
        is_assistant = all(post.role == Role.ASSISTANT for post in posts)
        return is_assistant and all(role_in(actor, each) == Role.TEACHER for each in courses)
    return bool(classes and role_in(actor, classes[0]))
