"""The grade sheet's page, its games, and downloading it."""

from typing import Any

from django import forms
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from botbattle.gamekit import samples
from botbattle.tournament.settings import whole_games
from botbattle.web.common.actions import checked
from botbattle.web.common.downloads import download
from botbattle.web.common.forms import SiteForm
from botbattle.web.common.refusals import NotFoundError
from botbattle.web.common.spreadsheets import SHEETS
from botbattle.web.contests.fields import SOLO_GAMES, GamesField, check_games, set_choices
from botbattle.web.contests.games import game_of, seats_of
from botbattle.web.contests.marks.grades import FINALS_SCORE, GradeSheet
from botbattle.web.contests.models import Contest, Run
from botbattle.web.contests.requests import ContestRequest, action
from botbattle.web.contests.runs import lifecycle

_NOT_ON_A_PHONE = {
    "Student id",
    "Username",
    "Entry",
    "Status",
    "Versions",
    "Active version",
    "Points",
    FINALS_SCORE,
    "Version graded",
}


class _GradingForm(SiteForm):
    built_ins = forms.MultipleChoiceField(label="Opponents", widget=forms.CheckboxSelectMultiple)
    games = GamesField(label="Games against each", initial=20)

    def __init__(self, *arguments: Any, opponents: list[str], seats: int, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self._seats = seats
        field, games = self.fields["built_ins"], self.fields["games"]
        set_choices(field, [(name, name) for name in opponents])
        field.initial, games.initial = opponents, whole_games(games.initial, seats)
        if seats == 1:
            field.label, field.required = "Built-ins to compare with", False
            field.initial = opponents[:1]  # A strong one's games can take many minutes.
            games.label, games.initial = "Games for each bot", SOLO_GAMES
            if not opponents:
                del self.fields["built_ins"]

    def clean(self) -> dict[str, Any]:
        check_games(self, self._seats)
        return self.cleaned_data


@require_safe
def grades_page(request: ContestRequest, contest_id: int) -> HttpResponse:
    contest = get_object_or_404(Contest, pk=contest_id)
    form, sheet = _grading_form(request, contest), GradeSheet(request.games, contest)
    # The page has the two columns of sentences on a line below the figures.
    columns = [(heading, heading in _NOT_ON_A_PHONE) for heading in sheet.headings[:-2]]
    context = {
        "contest": contest,
        "form": form,
        "run": contest.runs.filter(kind=Run.Kind.GRADING).order_by("pk").last(),
        "sheet": sheet,
        "disqualified": contest.entries.filter(disqualified=True),
        "headings": columns,
        "rows": [(zip(row, columns, strict=False), *row[-2:]) for row in sheet.rows],
    }
    return render(request, "manage/grades.html", context)


@action
def start_grading(request: ContestRequest, contest_id: int) -> str:
    contest = get_object_or_404(Contest, pk=contest_id)
    wanted = checked(_grading_form(request, contest, request.POST))
    built_ins = sorted(set(wanted.get("built_ins", [])))
    lifecycle.request_grading(request.games, contest, built_ins, wanted["games"])
    return "The games for the grade sheet have begun."


def _grading_form(
    request: ContestRequest, contest: Contest, sent: QueryDict | None = None
) -> _GradingForm:
    opponents = samples.opponents(game_of(request.games, contest))
    return _GradingForm(sent, opponents=opponents, seats=seats_of(request.games, contest))


@require_safe
def download_grades(request: ContestRequest, contest_id: int, kind: str) -> HttpResponse:
    contest = get_object_or_404(Contest, pk=contest_id)
    if kind not in SHEETS:
        raise NotFoundError("The grade sheet comes as .csv or .xlsx.")
    name = f"{slugify(contest.title) or 'contest'}-grades.{kind}"
    sheet = GradeSheet(request.games, contest)
    return download(name, SHEETS[kind]([sheet.headings, *sheet.rows]))
