"""A contest's report, and one pair of it."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from botbattle.web.common.refusals import NotFoundError
from botbattle.web.contests.models import Contest
from botbattle.web.contests.requests import ContestRequest, action
from botbattle.web.copying import evidence, leads, reports
from botbattle.web.copying.models import ComparedVersion, Questions, Report
from botbattle.web.copying.source.process import is_installed

_PAIRS_ON_A_PAGE = 50
_LONGEST_SEARCH = 100
_SMALL_CLASS = 10


@require_safe
def report_page(request: ContestRequest, contest_id: int) -> HttpResponse:
    contest = get_object_or_404(Contest, pk=contest_id)
    context: dict[str, Any] = {"contest": contest, "reads_source": is_installed()}
    if report := Report.objects.filter(contest=contest).first():
        report.contest = contest
        context |= _status(request, report) | _listing(request, report)
    return render(request, "copying/report.html", context)


def _status(request: ContestRequest, report: Report) -> dict[str, Any]:
    status: dict[str, Any] = {"report": report, "compared": report.versions.count()}
    if report.is_unfinished:
        waiting = report.versions.filter(asking=ComparedVersion.Asking.WAITING)
        return status | {"asked": status["compared"] - waiting.count()}
    status["changes"] = reports.changes_since(request.games, report)
    if report.stage == Report.Stage.FINISHED:
        counts = Questions.objects.filter(report=report).values_list("count", flat=True)
        status["positions"] = 0 if report.answers_problem else counts.first() or 0
        status["gaps"] = leads.gaps_of(report, status["positions"])
        answered = report.versions.filter(firm_answers__gt=0).count() if status["positions"] else 0
        status |= {"answered": answered, "is_small": answered < _SMALL_CLASS}
    return status


def _listing(request: ContestRequest, report: Report) -> dict[str, Any]:
    search = request.GET.get("search", "").replace("\0", "").strip()[:_LONGEST_SEARCH]
    shown = kind if (kind := request.GET.get("show", "")) in leads.KINDS else ""
    pairs = leads.leads_of(report.contest, search)
    kinds = [
        (key, label, pairs.filter(which).count()) for key, (label, which) in leads.KINDS.items()
    ]
    pages = Paginator(leads.with_entries(pairs.filter(leads.KINDS[shown][1])), _PAIRS_ON_A_PAGE)
    page = pages.get_page(request.GET.get("page"))
    return {"search": search, "shown": shown, "kinds": kinds, "total": kinds[0][2], "pairs": page}


@require_safe
def pair_page(request: ContestRequest, contest_id: int, one_id: int, other_id: int) -> HttpResponse:
    """It goes by its two versions, so that its address outlasts comparing again."""
    contest = get_object_or_404(Contest, pk=contest_id)
    pairs = leads.with_entries(leads.leads_of(contest))
    pair = pairs.filter(one__submission__pk=one_id, other__submission__pk=other_id).first()
    if pair is None:
        raise NotFoundError("That pair is not in the report as it is now.")
    one, other = pair.one.submission, pair.other.submission
    context = {
        "contest": contest,
        "pair": pair,
        "source": pair.source,
        "answers": pair.answers,
        "versions": [one, other],
        "shared_rounds": evidence.shared_rounds(one, other),
        "passages": evidence.passages_of(pair),
        "examples": evidence.examples_of(pair),
    }
    return render(request, "copying/pair.html", context)


@action
def start(request: ContestRequest, contest_id: int) -> str:
    contest = get_object_or_404(Contest, pk=contest_id)
    is_new = reports.request_report(request.games, contest)
    return "The comparison has begun." if is_new else "The comparison is under way already."


@action
def stop(request: ContestRequest, contest_id: int) -> str:
    contest = get_object_or_404(Contest, pk=contest_id)
    was_going = reports.stop(request.execution, contest)
    return "The comparison is stopped." if was_going else "The comparison had ended already."
