"""The four steps of a launch.

The platform's pages ask for `login` and `launch`. Those come from another site and perhaps from a
frame, so they neither get a cookie nor set one. Each only passes the browser on, to a step that
has a window of its own and the session.
"""

import secrets
import time
from http import HTTPStatus
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_GET, require_POST, require_safe

from botbattle.errors import UserError
from botbattle.web.common.refusals import ForbiddenError, refuse
from botbattle.web.logins.addresses import own_url
from botbattle.web.logins.lti import admission
from botbattle.web.logins.lti.launch import read_launch
from botbattle.web.logins.models import Kind, Provider, SigningKey
from botbattle.web.logins.people.views import receive

_HINTS = ("login_hint", "lti_message_hint")
_ANSWER = ("state", "id_token", "error", "error_description")
_ATTEMPTS = "lti_attempts"
_MOST_ATTEMPTS = 10
_ATTEMPT_SECONDS = 600


@csrf_exempt
@xframe_options_exempt
def login(request: HttpRequest) -> HttpResponse:
    given = request.POST or request.GET
    try:
        platform = _platform_named(given)
    except UserError as error:  # Answered here, or the frame would show nothing.
        return refuse(request, HTTPStatus.BAD_REQUEST, str(error))
    query = {"iss": platform.issuer, "client_id": platform.client_id} | _only(given, _HINTS)
    onward = f"{reverse('lti_start')}?{urlencode(query)}"
    if request.headers.get("Sec-Fetch-Dest") == "document":
        return HttpResponseRedirect(onward)
    return render(request, "logins/new_window.html", {"onward": onward, "platform": platform})


@require_GET
def start(request: HttpRequest) -> HttpResponse:
    platform = _platform_named(request.GET)
    state, nonce = secrets.token_urlsafe(), secrets.token_urlsafe()
    earlier = [*request.session.get(_ATTEMPTS, {}).items()][1 - _MOST_ATTEMPTS :]
    request.session[_ATTEMPTS] = dict(earlier) | {state: [platform.pk, nonce, time.time()]}
    query = _only(request.GET, _HINTS) | {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": platform.client_id,
        "redirect_uri": own_url(request, "lti_launch"),
        "state": state,
        "nonce": nonce,
    }
    address = urlsplit(platform.login_url)
    whole_query = urlencode(dict(parse_qsl(address.query)) | query)
    return HttpResponseRedirect(address._replace(query=whole_query).geturl())


@csrf_exempt
@xframe_options_exempt
def launch(request: HttpRequest) -> HttpResponse:
    return render(request, "logins/entering.html", {"answer": _only(request.POST, _ANSWER)})


@csrf_exempt  # The state does that job.
@require_POST
def enter(request: HttpRequest) -> HttpResponse:
    platform, nonce = _use_attempt(request)
    if error := request.POST.get("error"):
        raise ForbiddenError(
            f"{platform.name} did not let you through: "
            f"{request.POST.get('error_description') or error}. "
            "Reload its page, and open the link again."
        )
    Kind.LTI.require_extra()
    from botbattle.web.logins.lti import library

    person, launch = read_launch(platform, library.verified_claims(request, platform, nonce))
    admission.require_open(platform, launch)
    return receive(request, platform, person, launch)


@require_safe
def public_keys(_: HttpRequest) -> HttpResponse:
    return JsonResponse({"keys": list(SigningKey.objects.values_list("public_jwk", flat=True))})


def _platform_named(given: QueryDict) -> Provider:
    issuer, client_id = given.get("iss", ""), given.get("client_id")
    if not (issuer and given.get("login_hint")):
        raise UserError("This address is for a school's platform. Open the link in your course.")
    platforms = Provider.objects.filter(kind=Kind.LTI, is_on=True)
    found = [p for p in platforms if p.issuer == issuer and client_id in (None, "", p.client_id)]
    if len(found) != 1:
        raise UserError(
            f"This server takes no launches from {issuer} with the client ID "
            f"{client_id or 'left out'}. Its administrator can set that up, under Logins."
        )
    return found[0]


def _use_attempt(request: HttpRequest) -> tuple[Provider, str]:
    """The platform and the nonce of a launch that this browser began. Each is good once."""
    attempts = request.session.get(_ATTEMPTS, {})
    if attempt := attempts.pop(request.POST.get("state"), None):
        request.session[_ATTEMPTS] = attempts
        platform_id, nonce, began = attempt
        platform = Provider.objects.filter(pk=platform_id, is_on=True).first()
        if platform and time.time() - began < _ATTEMPT_SECONDS:
            return platform, nonce
    raise ForbiddenError(
        "That launch was used already, took too long, or began in another browser. "
        "Open the link in your course again."
    )


def _only(given: QueryDict, names: tuple[str, ...]) -> dict[str, str]:
    return {name: str(given[name]) for name in names if name in given}
