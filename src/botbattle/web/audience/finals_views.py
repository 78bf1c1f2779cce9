"""Making and ending a link, and the projector that it follows."""

from http import HTTPStatus

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from botbattle.errors import UserError
from botbattle.web.audience.frames import unlogged_results
from botbattle.web.audience.models import LiveLink, idle_deadline, open_links
from botbattle.web.audience.screens import Screen
from botbattle.web.common.actions import action
from botbattle.web.common.refusals import ConflictError
from botbattle.web.common.students_address import students_address
from botbattle.web.contests.finals.result_views import finished_finals, site_file
from botbattle.web.contests.requests import ContestRequest


@action
def start(request: HttpRequest, run_id: int) -> HttpResponse:
    run = finished_finals(run_id)
    LiveLink.objects.filter(ends__lte=timezone.now()).delete()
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
    results = unlogged_results(run)
    response = site_file(request, results, reverse("finals", args=[run.contest_id]), path)
    if path in ("", "index.html"):
        context = link_context(request, run_id) | {"names": list(results.count.finalists)}
        added = render_to_string("audience/projector.html", context, request)
        response.content = response.content.replace(b"</body>", f"{added}</body>".encode())
    return response


@require_POST
def show(request: HttpRequest, run_id: int) -> HttpResponse:
    try:
        screen = msgspec.json.decode(request.POST.get("screen", ""), type=Screen)
    except msgspec.DecodeError as error:
        raise UserError(f"That is not what a projector shows: {error}") from None
    # By its code too, or a page that displays an ended link would lead the next one.
    link = open_links().filter(run=run_id, code=request.POST.get("code", "").replace("\0", ""))
    if not link.update(screen=msgspec.json.encode(screen).decode(), ends=idle_deadline()):
        raise ConflictError("The audience's link has ended.")
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


def link_context(request: HttpRequest, run_id: int) -> dict[str, object]:
    link, address = open_links().filter(run=run_id).first(), students_address(request)
    url = link and address.url.removesuffix("/") + link.path
    return {"run_id": run_id, "link": link, "url": url, "server": address}
