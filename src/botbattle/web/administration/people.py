"""Every account on the server, and who may use the Arena."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from botbattle import cache
from botbattle.web.accounts import people
from botbattle.web.accounts.access import set_arena_needs_login
from botbattle.web.accounts.forms import PersonForm, StudentForm
from botbattle.web.accounts.models import Policy, User
from botbattle.web.arena import shares
from botbattle.web.arena.visitors import visitor_id
from botbattle.web.common.refusals import ConflictError, NotFoundError
from botbattle.web.common.storage import wipe_deleted
from botbattle.web.contests.courses import history, roles
from botbattle.web.contests.courses.guards import require_staff
from botbattle.web.contests.models import Course
from botbattle.web.contests.requests import ContestRequest, action
from botbattle.web.contests.roster import removal, student_ids
from botbattle.web.contests.submissions.versions import forget_builds

_ROLES = [
    ("teacher", "Teacher: makes contests, and sees only their own"),
    ("administrator", "Administrator: sees everything, and installs games"),
]


class _EditStudentForm(StudentForm):
    def clean_student_id(self) -> str:
        student_id: str = self.cleaned_data["student_id"]
        assert self.editing
        for member in self.editing.memberships.filter(own_student_id=None):
            if student_ids.holder(member.course, student_id, besides=self.editing):
                raise ValidationError(f"Someone else has that id in {member.course.name}.")
        return student_id


class _NewStaffForm(PersonForm):
    role = forms.ChoiceField(choices=_ROLES, required=False)


def _as_flags(role: str) -> dict[str, bool]:
    return {f"is_{each}": role == each for each, _ in _ROLES}


def require_looking_after(user: User, named: dict[str, Any]) -> None:
    require_staff(user)
    person = User.objects.filter(pk=named["user_id"]).first()
    if not (person and roles.looks_after(user, person)):
        raise NotFoundError(
            "There is no such account, or it is not in your care. An administrator can see to it."
        )


def people_page(request: ContestRequest) -> HttpResponse:
    form = _NewStaffForm(request.POST or None)
    if form.is_valid():
        # Programs that were written before there were teachers name no role.
        flags: dict[str, Any] = _as_flags(form.cleaned_data.pop("role") or "administrator")
        return redirect("person", people.create_account(**form.cleaned_data, **flags).pk)
    users = User.objects.order_by("-is_administrator", "-is_teacher", "name")
    courses = {course.pk: course.name for course in Course.objects.all()}
    rows = [
        (
            user,
            [courses[m.course_id] for m in user.memberships.all()]
            + [courses[p.course_id] for p in user.posts.all()],
        )
        for user in users.prefetch_related("memberships", "posts")
    ]
    context = {"rows": rows, "form": form, "policy": Policy.objects.first()}
    return render(request, "administration/people.html", context)


@action
def set_policy(request: ContestRequest) -> str:
    needs_login = "arena_needs_login" in request.POST
    set_arena_needs_login(needs_login)
    return "The Arena now needs a login." if needs_login else "The Arena is open to anyone."


def person_page(request: ContestRequest, user_id: int) -> HttpResponse:
    person = get_object_or_404(User, pk=user_id)
    kind = PersonForm if person.makes_contests else _EditStudentForm
    fields = {field: getattr(person, field) for field in kind.base_fields}
    form = kind(request.POST or None, initial=fields, editing=person)
    if form.is_valid():
        User.objects.filter(pk=person.pk).update(**form.cleaned_data)
        if form.has_changed():
            changed = ", ".join(form.changed_data).replace("_", " ")
            _note(request, person, f"The account of {person.name} was edited: {changed}.")
        messages.success(request, "The account is saved.")
        return redirect("person", person.pk)
    seen = person.enrolments.filter(contest__course__in=roles.staffed_courses(request.user))
    enrolments = seen.select_related("contest", "entry", "member")
    context = {"person": person, "form": form, "enrolments": enrolments, "roles": _ROLES}
    return render(request, "administration/person.html", context)


@action
def reset_password(request: ContestRequest, user_id: int) -> HttpResponse:
    person = _someone_else(request, user_id)
    _note(request, person, f"The password of {person.name} was reset.")
    people.reset_password(person)
    messages.success(request, f"{person.username} can log in with the first password below.")
    return redirect("person", person.pk)


@action
def set_role(request: ContestRequest, user_id: int) -> str:
    person, flags = _someone_else(request, user_id), _as_flags(request.POST.get("role", ""))
    if any(flags.values()) and person.memberships.exists():
        raise ConflictError(f"{person.name} is a student. Remove them from their classes first.")
    if person.first_password and any(flags.values()) and not person.makes_contests:
        people.reset_password(person)  # Whoever looked after the account knows the last one.
    User.objects.filter(pk=person.pk).update(**flags)
    return "Their role is saved."


@action
def delete_person(request: ContestRequest, user_id: int) -> HttpResponse:
    person = _someone_else(request, user_id)
    visitor = visitor_id(person)
    removal.remove_from_every_course(person)
    with transaction.atomic():
        shares.remove_all_of(visitor)
        people.delete_account(person)
    wipe_deleted()
    forget_builds(cache.forget_uploads(visitor))
    messages.success(request, "The account and its data are deleted.")
    return redirect("people")


def _note(request: ContestRequest, person: User, news: str) -> None:
    for member in person.memberships.all():
        history.record(member.course, request.user, history.Kind.PEOPLE, news, [person])


def _someone_else(request: ContestRequest, user_id: int) -> User:
    if user_id == request.user.pk:
        raise ConflictError("That would lock you out. Another administrator can do it for you.")
    return get_object_or_404(User, pk=user_id)
