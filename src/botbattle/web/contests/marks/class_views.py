"""The staff's page of a class's marks, and its buttons."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from botbattle.web.common.refusals import NotFoundError
from botbattle.web.contests.marks import releasing, schemes
from botbattle.web.contests.marks.sheet import MarkSheet
from botbattle.web.contests.marks.spread import spread_of
from botbattle.web.contests.models import Contest, Run
from botbattle.web.contests.requests import ContestRequest, action
from botbattle.web.contests.runs import lifecycle


def sheet_of(request: ContestRequest, contest: Contest) -> MarkSheet:
    if (scheme := schemes.scheme_of(contest)) is None:
        raise NotFoundError("This contest has no rubric, so it has no marks.")
    return MarkSheet(request.games, contest, scheme)


@require_safe
def marks_page(request: ContestRequest, contest_id: int) -> HttpResponse:
    contest = get_object_or_404(Contest, pk=contest_id)
    context: dict[str, Any] = {"contest": contest}
    if scheme := schemes.scheme_of(contest):
        sheet = MarkSheet(request.games, contest, scheme)
        context |= {
            "sheet": sheet,
            "run": contest.runs.filter(kind=Run.Kind.MARKING).order_by("pk").last(),
            "spread": spread_of((row.statement.mark for row in sheet.rows), sheet.out_of),
            "out_of": sheet.out_of,
            "stale": sum(bool(row.stale) for row in sheet.rows),
            "released": sum(row.released is not None for row in sheet.rows),
            "awaiting": sum(row.awaits_release for row in sheet.rows),
        }
    return render(request, "manage/marks.html", context)


@action
def start_marking(request: ContestRequest, contest_id: int) -> str:
    lifecycle.request_marking(request.games, get_object_or_404(Contest, pk=contest_id))
    return "Marking has begun. It plays only the games that it has not played before."


@action
def release(request: ContestRequest, contest_id: int) -> str:
    sheet = sheet_of(request, get_object_or_404(Contest, pk=contest_id))
    count = releasing.release(sheet, request.user)
    return f"Marks released: {count}." if count else "There is no new mark to release."


@action
def withdraw(request: ContestRequest, contest_id: int) -> str:
    releasing.withdraw(get_object_or_404(Contest, pk=contest_id), request.user)
    return "Students no longer see their marks. Any that a gradebook was sent stay there."
