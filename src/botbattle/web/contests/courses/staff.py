"""Adding to a course's staff, and taking from it."""

from django.db import transaction

from botbattle.errors import UserError
from botbattle.web.accounts.models import User
from botbattle.web.common.refusals import ConflictError
from botbattle.web.contests.courses import history
from botbattle.web.contests.models import Course, Role, Staff
from botbattle.web.contests.roster import entries


@transaction.atomic
def appoint(course: Course, user: User, role: Role, by: User | None) -> None:
    """Or change their role. Doing it twice changes nothing."""
    entries.lock_course(course.pk)
    post = course.staff.filter(user=user).first()
    if post and post.role == role:
        return
    if course.members.filter(user=user).exists():
        raise UserError(f"{user.name} is a student here. Remove them from the class first.")
    if not post and user.first_password and user.memberships.exists():
        raise UserError(
            f"{user.name} still has a first password, which the staff of their own class can "
            "read. Ask them to choose a password, then add them."
        )
    if post:
        _require_another_teacher(post, by)
    Staff.objects.update_or_create(course=course, user=user, defaults={"role": role})
    news = f"{user.name} is now {'a teacher' if role == Role.TEACHER else 'an assistant'}."
    history.record(course, by, history.Kind.PEOPLE, news, [user])


@transaction.atomic
def dismiss(post: Staff, by: User | None) -> None:
    entries.lock_course(post.course_id)
    _require_another_teacher(post, by)
    post.delete()
    news = f"{post.user.name} is no longer on the staff."
    history.record(post.course, by, history.Kind.PEOPLE, news, [post.user])


def _require_another_teacher(leaving: Staff, by: User | None) -> None:
    others = leaving.course.staff.filter(role=Role.TEACHER).exclude(pk=leaving.pk)
    if leaving.role == Role.TEACHER and not (others.exists() or (by and by.is_administrator)):
        raise ConflictError("That would leave no teacher. Add another first.")
