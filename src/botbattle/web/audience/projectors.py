"""What every projector's page is given, and what it tells the server."""

from http import HTTPStatus

import msgspec
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from botbattle.errors import UserError
from botbattle.web.audience.models import LiveLink, idle_deadline
from botbattle.web.audience.screens import Screen
from botbattle.web.common.refusals import ConflictError
from botbattle.web.common.students_address import students_address


def context_of(request: HttpRequest, link: LiveLink | None, show_url: str) -> dict[str, object]:
    address = students_address(request)
    url = link and address.url.removesuffix("/") + link.path
    return {"link": link, "url": url, "server": address, "show_url": show_url}


def screen_in(request: HttpRequest) -> Screen:
    try:
        return msgspec.json.decode(request.POST.get("screen", ""), type=Screen)
    except msgspec.DecodeError as error:
        raise UserError(f"That is not what a projector shows: {error}") from None


def show(request: HttpRequest, links: QuerySet[LiveLink], screen: Screen) -> HttpResponse:
    # By its code too, or a page that displays an ended link would lead the next one.
    link = links.filter(code=request.POST.get("code", "").replace("\0", ""))
    if not link.update(screen=msgspec.json.encode(screen).decode(), ends=idle_deadline()):
        raise ConflictError("The audience's link has ended.")
    return HttpResponse(status=HTTPStatus.NO_CONTENT)
