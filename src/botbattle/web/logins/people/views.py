"""Logging in someone whom a provider has vouched for, after asking which account is theirs."""

import secrets
import time

import msgspec
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render

from botbattle.web.accounts.access import user_of
from botbattle.web.accounts.forms import LoginForm
from botbattle.web.accounts.models import User
from botbattle.web.accounts.views import log_in
from botbattle.web.common.refusals import ConflictError
from botbattle.web.logins.lti import admission
from botbattle.web.logins.lti.launch import Launch
from botbattle.web.logins.models import Identity, PlatformRole, Provider
from botbattle.web.logins.people import identities
from botbattle.web.logins.people.person import Person

_WAITING, _LOGGED_IN_AT = "school_arrival", "school_login_at"
_FRESH_SECONDS = 600
"""School computers are shared, so what someone left in a browser proves nothing for long."""


class Arrival(msgspec.Struct):
    provider_id: int
    person: Person
    destination: str | Launch
    time: float = msgspec.field(default_factory=time.time)
    key: str = msgspec.field(default_factory=secrets.token_hex)
    """Tells its form from that of an earlier arrival, in another tab."""


def receive(
    request: HttpRequest, provider: Provider, person: Person, destination: str | Launch
) -> HttpResponse:
    is_staff = isinstance(destination, Launch) and destination.role != PlatformRole.LEARNER
    if identity := identities.recognise(provider, person, is_staff=is_staff):
        return _let_in(request, identity, destination)
    request.session.cycle_key()
    request.session[_WAITING] = msgspec.to_builtins(Arrival(provider.pk, person, destination))
    return redirect("which_account")


def which_account(request: HttpRequest) -> HttpResponse:
    if _WAITING not in request.session and user_of(request):  # Back, or a second click.
        return redirect("contests")
    arrival, provider = _waiting(request)
    choice, current = request.POST.get("choice"), _just_logged_in(request, provider)
    form = LoginForm(request, request.POST if choice == "password" else None)
    form.fields["username"].widget.attrs["autofocus"] = False
    if choice == "new":
        user = None
    elif choice == "current" and current:
        user = current
    elif form.is_valid():
        user = form.get_user()
    else:
        context = {"arrival": arrival, "provider": provider, "form": form, "current": current}
        return render(request, "logins/which_account.html", context)
    identity = identities.connect(provider, arrival.person, user)
    return _let_in(request, identity, arrival.destination)


@login_required
def logged_in_again(request: HttpRequest) -> HttpResponse:
    return render(request, "logins/logged_in_again.html")


def _waiting(request: HttpRequest) -> tuple[Arrival, Provider]:
    if arrival := msgspec.convert(request.session.get(_WAITING), Arrival | None):
        provider = Provider.objects.filter(pk=arrival.provider_id, is_on=True).first()
        is_its_form = request.method != "POST" or request.POST.get("arrival") == arrival.key
        if provider and is_its_form and _is_fresh(arrival.time):
            return arrival, provider
    raise ConflictError("This page is out of date. Log in through your school again.")


def _just_logged_in(request: HttpRequest, provider: Provider) -> User | None:
    """For an account with no password, that is the proof."""
    user = user_of(request) if _is_fresh(request.session.get(_LOGGED_IN_AT, 0)) else None
    # If this provider knows it as someone else, it is the last person's at a shared computer.
    return None if user and user.identities.filter(provider=provider).exists() else user


def _is_fresh(moment: float) -> bool:
    return time.time() - moment < _FRESH_SECONDS


def _let_in(request: HttpRequest, identity: Identity, destination: str | Launch) -> HttpResponse:
    notice = ""
    if isinstance(destination, Launch):
        destination, notice = admission.admit(identity, destination)
    request.session.pop(_WAITING, None)
    response = log_in(request, identity.user, HttpResponseRedirect(destination))
    request.session[_LOGGED_IN_AT] = time.time()
    if notice:
        messages.warning(request, notice)
    return response
