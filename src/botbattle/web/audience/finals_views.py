"""Making and ending the link to a run of the finals, and the projector that it follows."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from botbattle.web.audience import projectors
from botbattle.web.audience.models import LiveLink, open_links, remove_ended_links
from botbattle.web.audience.subjects import Finals
from botbattle.web.common.actions import action
from botbattle.web.contests.finals.result_views import finished_finals, site_file
from botbattle.web.contests.requests import ContestRequest


@action
def start(request: HttpRequest, run_id: int) -> HttpResponse:
    run = finished_finals(run_id)
    remove_ended_links()
    LiveLink.objects.get_or_create(run=run)
    return redirect(reverse("projector", args=[run_id]) + "#present")


@action
def end(request: HttpRequest, run_id: int) -> str:
    LiveLink.objects.filter(run=run_id).delete()
    return "The audience's link has ended."


@require_safe
def projector(request: ContestRequest, run_id: int, path: str = "") -> HttpResponse:
    """The finals' own site, with no log in it, and with a script that tells what it shows."""
    run = finished_finals(run_id)
    finals = Finals(run)
    response = site_file(request, finals.results, reverse("finals", args=[run.contest_id]), path)
    if path in ("", "index.html"):
        context = link_context(request, run_id) | {"names": finals.names()}
        added = render_to_string("audience/projector.html", context, request)
        response.content = response.content.replace(b"</body>", f"{added}</body>".encode())
    return response


@require_POST
def show(request: HttpRequest, run_id: int) -> HttpResponse:
    return projectors.show(request, open_links().filter(run=run_id), projectors.screen_in(request))


def link_context(request: HttpRequest, run_id: int) -> dict[str, object]:
    link = open_links().filter(run=run_id).first()
    show_url = reverse("show_audience", args=[run_id])
    return projectors.context_of(request, link, show_url) | {"run_id": run_id}
