"""The tournament site of a contest's finals: served a file at a time, or zipped."""

from pathlib import Path

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from botbattle.web.common.downloads import Member, download_zip
from botbattle.web.common.policies import player_response
from botbattle.web.common.refusals import NotFoundError
from botbattle.web.contests import access
from botbattle.web.contests.finals.results import Results
from botbattle.web.contests.models import Run
from botbattle.web.contests.requests import ContestRequest

# The page is made to open from a disk too, so its script and styles are inside it.
_POLICY = (
    "default-src 'none'; script-src 'self' 'unsafe-inline' data:; style-src 'unsafe-inline'; "
    "connect-src 'self'; frame-src 'self'; img-src data:; base-uri 'none'; form-action 'none'"
)
_KINDS = {".js": "text/javascript", ".html": "text/html", ".txt": "text/plain"}
_SAME_FOR_ALL = ("index.html", "site/games.js")
"""They grow with the class, and hold no log."""


@require_safe
def published_site(request: ContestRequest, contest_id: int, path: str = "") -> HttpResponse:
    results = access.required_results(request, contest_id)
    return site_file(request, results, reverse("contest", args=[contest_id]), path)


@require_safe
def whole_site(request: ContestRequest, run_id: int, path: str = "") -> HttpResponse:
    run = finished_finals(run_id)
    results = Results(run, run.rounds, lambda _: True)
    return site_file(request, results, reverse("finals", args=[run.contest_id]), path)


@require_safe
def download_site(request: ContestRequest, run_id: int) -> HttpResponseBase:
    """It is made to be handed out, so it holds no log. Nor, unless asked, an unpublished round."""
    run = finished_finals(run_id)
    rounds = run.rounds if "all" in request.GET else run.published_rounds or run.rounds
    site, now = Results(run, rounds, lambda _: False).site(None), timezone.now()
    files = (Member(path, b"".join(site.contents(path)), now) for path in site.paths())
    return download_zip(f"{slugify(run.contest.title) or 'contest'}-results.zip", files)


def finished_finals(run_id: int) -> Run:
    return get_object_or_404(Run, pk=run_id, kind=Run.Kind.FINALS, state=Run.State.FINISHED)


def site_file(request: ContestRequest, results: Results, home_url: str, path: str) -> HttpResponse:
    site, path = results.site(home_url), path or "index.html"
    # A page from before a recount numbers its games differently, and would be shown the wrong one.
    if path not in site.paths() or request.GET.get("stamp", site.stamp) != site.stamp:
        raise NotFoundError("There is nothing at this address.")

    def contents() -> bytes:
        return b"".join(site.contents(path))

    is_shared = path in _SAME_FOR_ALL
    data = results.count.once((path, home_url, site.title), contents) if is_shared else contents()
    if path == "site/player.html":
        response = player_response(data)
        response["X-Frame-Options"] = "SAMEORIGIN"
        return response
    kind = _KINDS[Path(path).suffix]
    # The scripts hold the reader's own logs, so no other site may load them.
    headers = {"Content-Security-Policy": _POLICY, "Cross-Origin-Resource-Policy": "same-origin"}
    return HttpResponse(data, content_type=f"{kind}; charset=utf-8", headers=headers)
