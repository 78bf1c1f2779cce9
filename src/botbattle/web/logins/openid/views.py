"""Going to the school's login page, and coming back from it."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_GET

from botbattle.web.common.refusals import ForbiddenError, NotFoundError
from botbattle.web.logins.addresses import own_url
from botbattle.web.logins.models import Kind, Provider
from botbattle.web.logins.people.person import Person, person_in
from botbattle.web.logins.people.views import receive


@require_GET
def start(request: HttpRequest) -> HttpResponse:
    provider = _provider()
    from botbattle.web.logins.openid import client

    next_page = request.GET.get("next", "")
    if not (next_page.startswith("/") and url_has_allowed_host_and_scheme(next_page, None)):
        next_page = reverse("contests")
    callback = own_url(request, "openid_callback")
    return HttpResponseRedirect(client.start(request, provider, callback, next_page))


@require_GET
def callback(request: HttpRequest) -> HttpResponse:
    provider = _provider()
    from botbattle.web.logins.openid import client

    claims, next_page = client.finish(request, provider)
    person = person_in(claims, provider, claims.get(provider.student_id_claim), trusts_id=True)
    _require_domain(provider, person)
    return receive(request, provider, person, next_page)


def _provider() -> Provider:
    if (provider := Provider.objects.filter(kind=Kind.OIDC, is_on=True).first()) is None:
        raise NotFoundError("This server has no login through a school.")
    Kind.OIDC.require_extra()
    return provider


def _require_domain(provider: Provider, person: Person) -> None:
    if not provider.domains:
        return
    if person.claimed_email.rpartition("@")[2] not in provider.domains:
        raise ForbiddenError(
            f"This server is for emails at {' or '.join(provider.domains)}, and {provider.name} "
            f"sent {person.claimed_email or 'none'}. Log in there with your school account."
        )
    if not person.email:
        raise ForbiddenError(
            f"{provider.name} did not say that {person.claimed_email} is verified. Verify it "
            "there. If it never says so, this server's administrator can trust its emails, "
            "under Logins."
        )
