"""Keeping each student id to one student in a class. Another class may use the same ids."""

from django.db.models import Q

from botbattle.web.accounts.models import User
from botbattle.web.contests.models import Course, Member


def holder(course: Course, student_id: str, besides: User | None = None) -> User | None:
    has_it = Q(own_student_id=student_id) | Q(own_student_id=None, user__student_id=student_id)
    found = course.members.filter(has_it).exclude(user=besides).first() if student_id else None
    return found.user if found else None


def give(member: Member, student_id: str) -> None:
    """An account keeps its first id, by which its other classes know it."""
    user = member.user
    if not user.student_id and not user.memberships.exclude(pk=member.pk).exists():
        user.student_id = student_id
        user.save(update_fields=["student_id"])
    member.own_student_id = None if student_id == user.student_id else student_id
    member.save(update_fields=["own_student_id"])


def drop_if_taken(member: Member) -> None:
    """For an id that came with the account, from another class."""
    if holder(member.course, member.student_id, besides=member.user):
        give(member, "")
