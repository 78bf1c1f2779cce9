"""A course's sheet of marks, and the downloads of it or of one contest's."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from botbattle.web.common.downloads import download
from botbattle.web.common.forms import one_line
from botbattle.web.common.refusals import NotFoundError
from botbattle.web.common.spreadsheets import SHEETS
from botbattle.web.contests.courses import rounds
from botbattle.web.contests.marks.course_sheet import CourseSheet
from botbattle.web.contests.marks.gradebooks import GRADEBOOKS
from botbattle.web.contests.models import Contest, Course
from botbattle.web.contests.requests import ContestRequest


@require_safe
def course_page(request: ContestRequest, course_id: int) -> HttpResponse:
    sheet, course = _sheet(request, course_id=course_id)
    headings, *rows = sheet.table()
    context = {
        "course": course,
        "current": rounds.current(course),
        "sheet": sheet,
        "headings": headings[3:-1],
        "rows": [(row[1], zip(headings[3:-1], row[3:-1], strict=True), row[-1]) for row in rows],
        "games": request.games.names().items(),
    }
    return render(request, "manage/course.html", context)


@require_safe
def export_page(request: ContestRequest, **which: int) -> HttpResponse:
    sheet, course = _sheet(request, **which)
    columns, students = sheet.for_gradebooks()
    context = {
        "course": course,
        "contest": sheet.rounds[0].contest if "contest_id" in which else None,
        "sheet": sheet,
        "with_gaps": sum(None in student.marks for student in students),
        "unmarked": len(sheet.members) - len(students),
        "gradebooks": [
            (key, book, book.export(columns, students))
            for key, book in GRADEBOOKS.items()
            if students
        ],
    }
    return render(request, "manage/export.html", context)


@require_safe
def download_marks(request: ContestRequest, **which: int) -> HttpResponse:
    sheet, course = _sheet(request, **which)
    kind = request.GET.get("for", "csv")
    stem = slugify(sheet.titles[0] if "contest_id" in which else course.name) or "class"
    if kind in SHEETS:
        return download(f"{stem}-marks.{kind}", SHEETS[kind](sheet.table()))
    if kind not in GRADEBOOKS:
        raise NotFoundError(f"Marks come for: {', '.join([*SHEETS, *GRADEBOOKS])}.")
    columns, students = sheet.for_gradebooks()
    if not students:
        raise NotFoundError("Nobody has a mark yet.")
    if len(columns) == 1 and (heading := one_line(request.GET.get("heading", ""))):
        columns = [columns[0]._replace(title=heading, is_exact=True)]
    return download(f"{stem}-{kind}.csv", GRADEBOOKS[kind].export(columns, students).as_file())


def _sheet(
    request: ContestRequest, contest_id: int | None = None, course_id: int | None = None
) -> tuple[CourseSheet, Course]:
    if contest_id is None:
        course = get_object_or_404(Course, pk=course_id)
        return CourseSheet(request.games, course, list(course.contests.all())), course
    contest = get_object_or_404(Contest, pk=contest_id)
    return CourseSheet(request.games, contest.course, [contest]), contest.course
