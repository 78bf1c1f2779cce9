"""Giving someone who has launched the place in a course that the platform says is theirs."""

from django.db import transaction
from django.urls import reverse

from botbattle.errors import UserError
from botbattle.web.accounts.models import User
from botbattle.web.common.refusals import ConflictError
from botbattle.web.contests.courses import roles, staff
from botbattle.web.contests.models import Course, Member, ReleasedMark, Role, Staff, Submission
from botbattle.web.contests.roster import entries, removal, student_ids
from botbattle.web.contests.roster.columns import identifier_of
from botbattle.web.logins.lti.launch import Launch
from botbattle.web.logins.models import Identity, Link, PlatformCourse, PlatformRole, Provider

_POSTS = {PlatformRole.INSTRUCTOR: Role.TEACHER, PlatformRole.ASSISTANT: Role.ASSISTANT}


def require_open(platform: Provider, launch: Launch) -> None:
    """Asked first, so that nobody gets an account for a link that leads nowhere."""
    link = Link.objects.filter(
        course__platform=platform,
        course__deployment=launch.deployment,
        course__key=launch.course_key,
        key=launch.link_key,
        contest__isnull=False,
    )
    if launch.role != PlatformRole.INSTRUCTOR and not link.exists():
        raise ConflictError(
            f"{launch.link_title} does not lead to a contest yet. Your teacher must open it in "
            f"{platform.name} first, and choose one."
        )


def admit(identity: Identity, launch: Launch) -> tuple[str, str]:
    """Returns the page to go to, and anything that they should be told there."""
    require_open(identity.provider, launch)
    user = identity.user
    with transaction.atomic():
        link = _link_of(identity.provider, launch)
        _note_role(link.course, identity, launch.role)
    if link.contest is None:
        if not (identity.provider.makes_no_teachers or user.makes_contests):
            User.objects.filter(pk=user.pk, memberships=None).update(is_teacher=True)
        return reverse("link", args=[link.pk]), ""
    course = link.contest.course
    if launch.role == PlatformRole.LEARNER:
        notice = _enrol(course, identity, launch)
    else:
        notice = _appoint(course, user, _POSTS[launch.role])
    page = "students" if roles.role_in(user, course.pk) else "contest"
    return reverse(page, args=[link.contest.pk]), notice


def _link_of(platform: Provider, launch: Launch) -> Link:
    course, _ = platform.courses.update_or_create(
        deployment=launch.deployment,
        key=launch.course_key,
        defaults={"title": launch.course_title, "is_canvas": launch.is_canvas},
    )
    link, _ = course.links.get_or_create(key=launch.link_key)
    if launch.column_url not in ("", link.column_url):  # A new column has none of the marks.
        link.scores.all().delete()
    link.title = launch.link_title
    # A platform need not tell every role where its gradebook is.
    link.column_url = launch.column_url or link.column_url
    link.columns_url = launch.columns_url or link.columns_url
    link.save(update_fields=["title", "column_url", "columns_url"])
    return link


def _note_role(course: PlatformCourse, identity: Identity, role: PlatformRole) -> None:
    """Only a change of role there takes anything away, so what a teacher gave by hand stays."""
    member, _ = course.members.get_or_create(identity=identity, defaults={"role": role})
    if member.role == role:
        return
    member.role = role
    member.save(update_fields=["role"])
    posts = Staff.objects.filter(user=identity.user, course__contests__links__course=course)
    for post in posts.distinct():
        others = post.course.staff.filter(role=Role.TEACHER).exclude(pk=post.pk)
        if post.role == Role.TEACHER and not others.exists():
            continue
        if role in _POSTS:
            staff.appoint(post.course, identity.user, _POSTS[role], None)
        else:
            staff.dismiss(post, None)


def _appoint(course: Course, user: User, role: Role) -> str:
    # A post is left as it is. Moodle calls its assistants instructors, so a teacher must say.
    if user.is_administrator or course.staff.filter(user=user).exists():
        return ""
    if member := course.members.filter(user=user).first():
        if _has_work(member):
            return (
                "You are on this course's staff at your school, but have work here as a student. "
                "Once a teacher removes you from the class, open the link again."
            )
        removal.remove(member)
    staff.appoint(course, user, role, None)
    return ""


def _has_work(member: Member) -> bool:
    return (
        Submission.objects.filter(entry__enrolments__member=member).exists()
        or ReleasedMark.objects.filter(enrolment__member=member).exists()
    )


@transaction.atomic
def _enrol(course: Course, identity: Identity, launch: Launch) -> str:
    user = identity.user
    if user.is_administrator or course.staff.filter(user=user).exists():
        return "You came as a student, but are on the staff here, so you were not enrolled."
    if user.is_teacher:
        raise UserError(
            "Your account here is a teacher's, and teachers do not enter contests. If you are a "
            "student in this course, ask the server's administrator to change its role."
        )
    member = entries.admit(course, user)
    if identity.student_id and not member.student_id:
        student_ids.give(member, identity.student_id)
    student_ids.drop_if_taken(member)
    id_heading = "SIS User ID" if launch.is_canvas else "ID number"
    brought = ("email", "Email", launch.email), ("student_id", id_heading, launch.student_id)
    for field, heading, cell in brought:  # For exports. A roster's own cells come first.
        if cell and not identifier_of(member.identifiers, field) and _is_free(course, field, cell):
            member.identifiers[heading] = cell
            member.save(update_fields=["identifiers"])
    return ""


def _is_free(course: Course, field: str, cell: str) -> bool:
    """Or an export would give a classmate this student's mark."""
    classmates = course.members.values_list("identifiers", flat=True)
    return all(identifier_of(each, field).lower() != cell.lower() for each in classmates)
