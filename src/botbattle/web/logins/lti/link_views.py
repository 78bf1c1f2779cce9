"""A teacher's page for one link: which contest it opens, and the marks that go back to it."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import resolve

from botbattle.web.accounts.models import User
from botbattle.web.common.forms import SiteForm
from botbattle.web.common.refusals import NotFoundError
from botbattle.web.contests.courses import history
from botbattle.web.contests.courses.guards import require_staff
from botbattle.web.contests.models import Contest, Course, Role
from botbattle.web.contests.requests import ContestRequest, action
from botbattle.web.contests.views import settings_views
from botbattle.web.logins.lti import scores
from botbattle.web.logins.models import Link, PlatformRole


class _ContestField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Any) -> str:
        return f"{obj.course.name}: {obj.title}" if obj.course.has_rounds else str(obj.title)


class _LinkForm(SiteForm):
    def __init__(self, link: Link, contests: QuerySet[Contest], posted: Any) -> None:
        sends_marks = link.sends_marks or link.contest is None
        super().__init__(posted, initial={"contest": link.contest, "sends_marks": sends_marks})
        self.fields["contest"] = _ContestField(
            contests.order_by("-course", "pk"),
            label="It opens",
            empty_label="Nothing",
            required=False,
        )
        self.fields["sends_marks"] = forms.BooleanField(
            label="Send marks to its gradebook once they are released", required=False
        )


def require_teaching(user: User, named: dict[str, Any]) -> None:
    if not _may_change(user, named["link_id"]):
        require_staff(user)
        raise NotFoundError(
            "There is no such link, or it opens a contest that you do not teach. "
            "If it is in your course, open it there again."
        )


def _may_change(user: User, link_id: int) -> bool:
    """The platform never says that an instructor has left, so its word only starts a link."""
    if (link := Link.objects.filter(pk=link_id).first()) is None:
        return False
    if link.contest_id:
        return _taught_by(user).filter(contests=link.contest_id).exists()
    there = link.course.members.filter(identity__user=user, role=PlatformRole.INSTRUCTOR)
    return user.is_administrator or there.exists()


def link_page(request: ContestRequest, link_id: int) -> HttpResponse:
    link, courses = get_object_or_404(Link, pk=link_id), _taught_by(request.user)
    contests = Contest.objects.filter(course__in=courses)
    form = _LinkForm(link, contests, request.POST or None)
    if form.is_valid():
        _connect(request, link, **form.cleaned_data)
        is_still_theirs = _may_change(request.user, link.pk)
        return redirect("link", link.pk) if is_still_theirs else redirect("contests")
    context = {
        "link": link,
        "form": form,
        "games": request.games.names().items(),
        "has_contests": contests.exists(),
        "courses": courses.filter(contests__links__course=link.course).distinct(),
    }
    return render(request, "logins/link.html", context)


def new_contest(request: ContestRequest, link_id: int) -> HttpResponse:
    return _connecting(request, link_id, settings_views.new_contest(request))


def new_round(request: ContestRequest, link_id: int, course_id: int) -> HttpResponse:
    course = get_object_or_404(_taught_by(request.user), pk=course_id)
    return _connecting(request, link_id, settings_views.new_round(request, course.pk))


@action
def try_now(request: ContestRequest, link_id: int) -> str:
    scores.try_now(get_object_or_404(Link, pk=link_id))
    return "The marks that have not arrived are being sent."


@action
def send_all_again(request: ContestRequest, link_id: int) -> str:
    scores.send_all_again(get_object_or_404(Link, pk=link_id))
    return "Every released mark is being sent again."


def _taught_by(user: User) -> QuerySet[Course]:
    if user.is_administrator:
        return Course.objects.all()
    return Course.objects.filter(pk__in=user.posts.filter(role=Role.TEACHER).values("course"))


def _connecting(request: ContestRequest, link_id: int, response: HttpResponse) -> HttpResponse:
    """The usual form for a contest. Once that has made one, it redirects to it."""
    if isinstance(response, HttpResponseRedirect):
        contest = Contest.objects.get(pk=resolve(response.url).kwargs["contest_id"])
        _connect(request, get_object_or_404(Link, pk=link_id), contest, sends_marks=True)
    return response


@transaction.atomic
def _connect(
    request: ContestRequest, link: Link, contest: Contest | None, sends_marks: bool
) -> None:
    name = f"{link.title}, in {link.course.title} on {link.course.platform.name},"
    marks = "Released marks are sent to it." if sends_marks else "No marks are sent to it."
    news = f"{name} opens {contest.title}. {marks}" if contest else f"{name} opens nothing."
    if link.contest and link.contest != contest:
        gone = f"{name} no longer opens {link.contest.title}."
        history.record(link.contest, request.user, history.Kind.SETTINGS, gone)
    if contest and (contest, sends_marks) != (link.contest, link.sends_marks):
        history.record(contest, request.user, history.Kind.SETTINGS, news)
    Link.objects.filter(pk=link.pk).update(contest=contest, sends_marks=sends_marks)
    transaction.on_commit(request.wake_worker)
    messages.success(request, news)
