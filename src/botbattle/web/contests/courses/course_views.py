"""A course's staff and history."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from botbattle.errors import UserError
from botbattle.web.accounts.forms import PersonForm
from botbattle.web.accounts.models import User
from botbattle.web.accounts.new_accounts import note_new_account, take_new_account
from botbattle.web.accounts.people import create_account
from botbattle.web.common.actions import checked
from botbattle.web.common.forms import LineField, SiteForm
from botbattle.web.contests.courses import roles, staff
from botbattle.web.contests.models import Change, Contest, Course, Role, Staff
from botbattle.web.contests.requests import ContestRequest, action

_CHANGES_A_PAGE = 100


class _StaffForm(PersonForm):
    name = LineField(
        label="Full name",
        max_length=150,
        required=False,
        help_text="Only for someone who has no account yet.",
    )
    role = forms.ChoiceField(choices=Role)
    field_order = ("username", "name", "role")

    def is_free(self, username: str) -> bool:
        return True


class _TitleForm(SiteForm):
    title = LineField(max_length=100)


def staff_page(request: ContestRequest, contest_id: int) -> HttpResponse:
    contest = get_object_or_404(Contest, pk=contest_id)
    form = _StaffForm(request.POST or None)
    if form.is_valid():
        try:
            messages.success(request, _appoint(request, contest.course, **form.cleaned_data))
            return redirect("staff", contest.pk)
        except UserError as error:
            form.add_error(None, str(error))
    posts = contest.course.staff.select_related("user").order_by("-role", "user__name")
    rows = [(post, roles.looks_after(request.user, post.user)) for post in posts]
    context = {"contest": contest, "form": form, "rows": rows}
    return render(
        request, "manage/staff.html", context | {"new_account": take_new_account(request)}
    )


@transaction.atomic
def _appoint(request: ContestRequest, course: Course, username: str, name: str, role: str) -> str:
    user = User.objects.filter(username=username).first()
    if user and name and name.casefold() != user.name.casefold():
        raise UserError(
            f"The username {username} is taken, by someone with another name. "
            "To add that person, leave the name empty."
        )
    if not (user or name):
        raise UserError(f"There is no account {username}. To make one, give their full name too.")
    person = user or create_account(name, username)
    staff.appoint(course, person, Role(role), request.user)
    if user is None:
        note_new_account(request, person)
    return f"{person.name} ({username}) is on the staff."


@action
def dismiss(request: ContestRequest, contest_id: int, user_id: int) -> HttpResponse:
    if post := Staff.objects.filter(course__contests=contest_id, user__pk=user_id).first():
        staff.dismiss(post, request.user)
    messages.success(request, "They are no longer on the staff.")
    return redirect("contests") if user_id == request.user.pk else redirect("staff", contest_id)


@require_safe
def history_page(request: ContestRequest, contest_id: int) -> HttpResponse:
    contest = get_object_or_404(Contest, pk=contest_id)
    changes = contest.course.changes.select_related("contest").order_by("-pk")
    if (shown := request.GET.get("show")) in Change.Kind.values:
        changes = changes.filter(kind=shown)
    context = {
        "contest": contest,
        "changes": Paginator(changes, _CHANGES_A_PAGE).get_page(request.GET.get("page")),
        "kinds": Change.Kind.choices,
        "shown": shown if shown in Change.Kind.values else "",
    }
    return render(request, "manage/history.html", context)


@action
def rename_course(request: ContestRequest, course_id: int) -> str:
    Course.objects.filter(pk=course_id).update(**checked(_TitleForm(request.POST)))
    return "The course is renamed."
