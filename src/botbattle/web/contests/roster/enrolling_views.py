"""Enrolling students by hand or from a roster, and their first passwords."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from botbattle.errors import UserError
from botbattle.web.accounts.forms import StudentForm
from botbattle.web.accounts.new_accounts import note_new_account, take_new_account
from botbattle.web.common.students_address import students_address
from botbattle.web.common.uploads import sent_file
from botbattle.web.contests.courses import roles
from botbattle.web.contests.models import Contest
from botbattle.web.contests.requests import ContestRequest
from botbattle.web.contests.roster import enrolling, preview
from botbattle.web.contests.roster.names import folded
from botbattle.web.contests.roster.reading import Roster, read_roster
from botbattle.web.contests.roster.rows import Row


class _AddStudentForm(StudentForm):
    """A student id, email or username that is known enrols that account."""

    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self.fields["username"].required = False
        self.fields["username"].help_text = "If empty, it is made from the name."

    def is_free(self, username: str) -> bool:
        return True


def add_by_hand(request: ContestRequest, contest_id: int) -> HttpResponse:
    contest = get_object_or_404(Contest, pk=contest_id)
    form = _AddStudentForm(request.POST or None)
    if form.is_valid():
        [step] = enrolling.plan(contest, [Row(1, **form.cleaned_data)], request.user)
        if step.adds_a_student:
            enrolling.enrol_all(contest, [step.row], request.user)
            user = contest.enrolments.get(user__username=step.username).user
            if not step.account:
                note_new_account(request, user)
            messages.success(request, f"{user.name} is enrolled as {user.username}.")
            return redirect("add_students", contest.pk)
        namesake = "If this is someone else, give each of them a student id or an email."
        form.add_error(None, step.problem or f"{step.row.name} is already enrolled. {namesake}")
    context = {"contest": contest, "form": form, "new_account": take_new_account(request)}
    return render(request, "manage/add_students.html", context)


def roster(request: ContestRequest, contest_id: int) -> HttpResponse:
    """A file gives a preview, as does each change to that. Only what was shown is ever saved."""
    contest = get_object_or_404(Contest, pk=contest_id)
    if request.method != "POST":
        return redirect("add_students", contest.pk)
    try:
        if "rows" not in request.POST:
            return _preview(request, contest, read_roster(*sent_file(request)))
        shown = preview.unpacked(request.POST["rows"])
        wanted = preview.as_changed(shown, request.POST)
        if wanted != shown or "again" in request.POST:
            return _preview(request, contest, wanted, changed=wanted != shown)
        added = enrolling.enrol_all(contest, shown.rows(), request.user)
    except UserError as error:
        context = {"contest": contest, "form": _AddStudentForm(), "problem": str(error)}
        return render(request, "manage/add_students.html", context, status=400)
    messages.success(request, f"Students enrolled: {added}.")
    return redirect("passwords", contest.pk)


def _preview(
    request: ContestRequest, contest: Contest, roster: Roster, *, changed: bool = False
) -> HttpResponse:
    steps = enrolling.plan(contest, rows := roster.rows(), request.user)
    sound = [step for step in steps if not step.problem]
    context = {
        "contest": contest,
        "rows": preview.packed(roster),
        "form": preview.LayoutForm(roster),
        "changed": changed,
        "questions": roster.questions(),
        "notes": roster.notes(),
        "steps": sound,
        "problems": [step for step in steps if step.problem not in ("", step.row.doubt)],
        "doubtful": [row for row in rows if row.doubt],
        "vouched_for": roster.vouched_for,
        "added": sum(step.adds_a_student for step in steps),
        "has": {
            field: any(getattr(step.row, field) for step in sound)
            for field in ("student_id", "email", "team")
        },
    }
    return render(request, "manage/roster.html", context)


@require_safe
def passwords(request: ContestRequest, contest_id: int) -> HttpResponse:
    contest = get_object_or_404(Contest, pk=contest_id)
    course = contest.course
    theirs = course.members if request.user.is_administrator else roles.looked_after_by(course)
    everyone = sorted(theirs.select_related("user"), key=lambda m: (folded(m.user.name), m.pk))
    waiting = [member for member in everyone if member.user.first_password]
    context = {
        "contest": contest,
        "waiting": waiting,
        "others": len(everyone) - len(waiting),
        "elsewhere": course.members.count() - len(everyone),
        "server": students_address(request),
    }
    return render(request, "manage/passwords.html", context)
