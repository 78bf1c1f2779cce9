"""Joining a contest with its code."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render

from botbattle.web.accounts.access import user_of
from botbattle.web.accounts.forms import SignUpForm, student_id_field
from botbattle.web.accounts.models import User
from botbattle.web.accounts.views import log_in
from botbattle.web.common import codes
from botbattle.web.common.forms import LineField
from botbattle.web.contests.courses import roles, rounds
from botbattle.web.contests.models import Course
from botbattle.web.contests.requests import ContestRequest
from botbattle.web.contests.roster import entries, student_ids
from botbattle.web.contests.roster.names import MAX_NAME_LENGTH, may_be_one_person, name_key


class JoinForm(SignUpForm):
    student_id = student_id_field()
    display_name = LineField(
        max_length=MAX_NAME_LENGTH,
        required=False,
        help_text="The only name that others see. If empty, the first name and an initial.",
    )
    field_order = ("name", "student_id", "display_name", "username", "password", "again")

    def __init__(self, course: Course, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._course = course

    def clean_display_name(self) -> str:
        name: str = self.cleaned_data["display_name"]
        if problem := entries.name_problem(name):
            raise forms.ValidationError(problem)
        return name

    def clean_student_id(self) -> str:
        student_id: str = self.cleaned_data["student_id"]
        if student_ids.holder(self._course, student_id):
            raise forms.ValidationError(
                "Someone in this class already has that student id. If it is you, log in. "
                "Your teacher can give you your username and a password."
            )
        return student_id


def join(request: ContestRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    code = codes.tidied(typed)
    course = Course.objects.filter(join_code=code).first() if code.isalnum() else None
    if course is None:
        return render(
            request, "contests/join_code.html", {"typed": typed}, status=404 if typed else 200
        )
    user, form = user_of(request), JoinForm(course, request.POST or None)
    seems_known = False
    is_staff = user is not None and roles.staff_accounts(course).filter(pk=user.pk).exists()
    if request.method == "POST" and not is_staff:
        is_valid = user is not None or form.is_valid()
        seems_known = _seems_known(course, user, form)
        may_join = is_valid and (not seems_known or "someone_else" in request.POST)
        if may_join and (joined := _enrol(course, user, form)):
            messages.success(request, f"You are in {course.name}.")
            response = redirect("contest", rounds.current(course).pk)
            return response if user else log_in(request, joined, response)
    never_seen = course.members.filter(user__last_login=None)
    context = {"form": form, "seems_known": seems_known, "has_slips": never_seen.exists()}
    return render(
        request, "contests/join.html", context | {"joining": course, "is_staff": is_staff}
    )


def _seems_known(course: Course, user: User | None, form: JoinForm) -> bool:
    """Whether joining would enrol them a second time, or make them a second account.

    A name and an id are no secret, so they never open the account that they match.
    """
    classmates = list(course.members.select_related("user"))
    if user:
        is_in = any(each.user == user for each in classmates)
        return not is_in and any(may_be_one_person(user.name, e.user.name) for e in classmates)
    name, student_id = (form.cleaned_data.get(field, "") for field in ("name", "student_id"))
    elsewhere = User.objects.filter(student_id=student_id) if student_id else []
    return any(may_be_one_person(name, each.user.name) for each in classmates) or any(
        name_key(name) == name_key(other.name) for other in elsewhere
    )


def _enrol(course: Course, user: User | None, form: JoinForm) -> User | None:
    joining = user or form.unsaved_user()
    try:
        with transaction.atomic():
            entries.lock_course(course.pk)
            if user is None:
                joining.save()
            elif course.members.filter(user=user).exists():
                return user
            display_name = "" if user else form.cleaned_data["display_name"]
            member = entries.admit(course, joining, display_name)
            course.members.filter(pk=member.pk).update(joined_by_code=True)
            student_ids.drop_if_taken(member)
    except IntegrityError:
        form.add_error("username", "That username was taken just now. Choose another.")
        return None
    return joining
