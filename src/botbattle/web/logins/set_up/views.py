"""Adding, changing and removing the school's systems, and seeing who came from each."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize

from botbattle.web.accounts.access import UserRequest
from botbattle.web.common.actions import action
from botbattle.web.common.refusals import ConflictError
from botbattle.web.common.storage import wipe_deleted
from botbattle.web.common.students_address import students_address
from botbattle.web.logins.addresses import own_url
from botbattle.web.logins.models import Identity, Kind, Provider, SigningKey
from botbattle.web.logins.people import identities
from botbattle.web.logins.set_up.forms import OpenIdForm, PlatformForm, ProviderForm


def overview(request: HttpRequest) -> HttpResponse:
    providers = Provider.objects.annotate(people=Count("identities")).order_by("name")
    context = {
        "openid": providers.filter(kind=Kind.OIDC),
        "platforms": providers.filter(kind=Kind.LTI),
        "openid_advice": Kind.OIDC.missing_extra,
        "lti_advice": Kind.LTI.missing_extra,
    }
    return render(request, "logins/overview.html", context)


def openid(request: UserRequest) -> HttpResponse:
    """There is one at most, so no provider can be handed a code that another one issued."""
    Kind.OIDC.require_extra()
    provider = Provider.objects.filter(kind=Kind.OIDC).first() or Provider(kind=Kind.OIDC)
    to_paste = {
        "Redirect URI": own_url(request, "openid_callback"),
        "Scopes": "openid profile email",
    }
    return _edit(request, OpenIdForm(provider, request.POST or None), {"to_paste": to_paste})


def platform(request: UserRequest, provider_id: int | None = None) -> HttpResponse:
    Kind.LTI.require_extra()
    from botbattle.web.logins.lti import library

    provider = Provider(kind=Kind.LTI)
    if provider_id is not None:
        provider = get_object_or_404(Provider, pk=provider_id, kind=Kind.LTI)
    to_paste = {
        "Launch URL, which is also the redirect URI": own_url(request, "lti_launch"),
        "Login initiation URL": own_url(request, "lti_login"),
        "Public keyset URL": own_url(request, "lti_keys"),
    }
    context = {"to_paste": to_paste, "public_key": library.signing_key().public_pem}
    return _edit(request, PlatformForm(provider, request.POST or None), context)


@action
def replace_key(request: UserRequest) -> str:
    Kind.LTI.require_extra()
    from botbattle.web.logins.lti import library

    with transaction.atomic():
        SigningKey.objects.all().delete()
        library.signing_key()
    wipe_deleted()
    return "This server has a new key. Give it to any platform that was given the old one by hand."


@action
def remove(request: UserRequest, provider_id: int) -> HttpResponse:
    provider = get_object_or_404(Provider, pk=provider_id)
    _require_another_way_in(request, provider)
    with transaction.atomic():
        stranded = identities.disconnect(provider.identities.all())
        provider.delete()
    wipe_deleted()
    slips = f" {stranded} account{pluralize(stranded, ' has,s have')} a first password now."
    messages.success(request, f"{provider.name} is removed.{slips * bool(stranded)}")
    return redirect("logins")


@action
def disconnect(request: UserRequest, identity_id: int) -> str:
    identity = get_object_or_404(Identity, pk=identity_id)
    if identity.user == request.user:
        _require_another_way_in(request, identity.provider)
    stranded = identities.disconnect(Identity.objects.filter(pk=identity.pk))
    slip = " It has a first password now." * stranded
    return f"The account {identity.user.username} is disconnected.{slip}"


def _edit(request: UserRequest, form: ProviderForm, context: dict[str, Any]) -> HttpResponse:
    provider = form.provider
    if form.is_valid():
        if provider.pk and not form.cleaned_data["is_on"]:
            _require_another_way_in(request, provider)
        messages.success(request, f"{form.save().name} is saved.")
        return redirect("logins")
    people = Identity.objects.filter(provider=provider.pk).select_related("user")
    context |= {
        "form": form,
        "provider": provider,
        "identities": people.order_by("user__name"),
        "server": students_address(request),
    }
    return render(request, f"logins/set_up_{provider.kind}.html", context)


def _require_another_way_in(request: UserRequest, provider: Provider) -> None:
    others = request.user.identities.exclude(provider=provider).filter(provider__is_on=True)
    if not (request.user.has_password or others.exists()):
        raise ConflictError("That would lock you out. Another administrator can do it for you.")
