"""The authorisation code flow with PKCE, through Authlib.

Authlib keeps the state and the nonce in the session and uses them once. It checks the ID token's
signature, issuer, audience, nonce and times, but lets an answer with no ID token pass.
"""

import contextlib
import functools
import time
from collections.abc import Iterator
from typing import Any

from authlib.common.errors import AuthlibBaseError
from authlib.integrations.base_client import MismatchingStateError
from authlib.integrations.django_client import OAuth
from django.http import HttpRequest
from joserfc.errors import JoseError

from botbattle.errors import HostError, UserError
from botbattle.web.common.refusals import ForbiddenError
from botbattle.web.logins import addresses
from botbattle.web.logins.calls import Session, calling
from botbattle.web.logins.models import Provider

DISCOVERY = "/.well-known/openid-configuration"
_ENDPOINTS = ("authorization_endpoint", "token_endpoint", "jwks_uri")
_REMEMBER_SECONDS = 3600


def discover(address: str) -> dict[str, Any]:
    """The settings that a provider publishes, from its issuer or their own address."""
    issuer = address.removesuffix(DISCOVERY).rstrip("/")
    with calling(issuer + DISCOVERY), Session() as session:
        response = session.get(issuer + DISCOVERY)
        response.raise_for_status()
        published = response.json()
    if not isinstance(published, dict) or not {"issuer", *_ENDPOINTS} <= published.keys():
        raise HostError(f"{issuer}{DISCOVERY} does not describe an OpenID provider.")
    if str(published["issuer"]).rstrip("/") != issuer:
        raise HostError(f"The provider says that its issuer is {published['issuer']}.")
    for name in published.keys() & {*_ENDPOINTS, "userinfo_endpoint"}:
        if not addresses.is_private(str(published[name])):
            raise HostError(f"The provider's {name}, {published[name]}, does not use HTTPS.")
    return published


def start(request: HttpRequest, provider: Provider, callback: str, next_page: str) -> str:
    """Returns where to send the browser."""
    client = _client(provider)
    attempt = client.create_authorization_url(callback)
    client.save_authorize_data(request, redirect_uri=callback, next_page=next_page, **attempt)
    return str(attempt["url"])


def finish(request: HttpRequest, provider: Provider) -> tuple[dict[str, Any], str]:
    """Returns the verified claims, and the page that they were on their way to."""
    client = _client(provider)
    attempt = client.framework.get_state_data(request.session, request.GET.get("state"))
    if attempt is None and "error" in request.GET:  # Its words could be anyone's, so are not shown.
        raise ForbiddenError(f"The login through {provider.name} was cancelled or refused.")
    with _refusing(provider), calling(provider.name):
        if attempt is None:
            raise MismatchingStateError
        token = client.authorize_access_token(request)
        if not (claims := token.get("userinfo")):
            raise ForbiddenError(f"{provider.name} sent no ID token, so nobody is logged in.")
        # Okta's token has the email, but only its other answer says whether that is verified.
        wanted = {"name", "email", "email_verified", provider.student_id_claim} - {""}
        if wanted - claims.keys() and "userinfo_endpoint" in client.server_metadata:
            claims = _joined(claims, client.userinfo(token=token))
    return claims, attempt["next_page"]


def _joined(signed: dict[str, Any], fetched: dict[str, Any]) -> dict[str, Any]:
    """One answer's `email_verified` must not vouch for the other's email."""
    if signed.get("email") != fetched.get("email"):
        unused = fetched if "email" in signed else signed
        unused.pop("email_verified", None)
    return {**fetched, **signed}


@contextlib.contextmanager
def _refusing(provider: Provider) -> Iterator[None]:
    try:
        yield
    except MismatchingStateError:
        raise UserError(
            "That login was used already, took too long, or began in another browser. Log in again."
        ) from None
    except (AuthlibBaseError, JoseError) as error:
        raise ForbiddenError(
            f"The login through {provider.name} was refused ({str(error).rstrip(': ')}). "
            "Try again, and if it stays so, show this to whoever runs this server."
        ) from None


def _client(provider: Provider) -> Any:
    period = int(time.monotonic() // _REMEMBER_SECONDS)
    return _remembered_client(provider.issuer, provider.client_id, provider.client_secret, period)


@functools.lru_cache(maxsize=1)
def _remembered_client(issuer: str, client_id: str, secret: str, period: int) -> Any:
    """It keeps the provider's keys, and fetches them again when a token names a new one."""
    published = discover(issuer)
    methods = published.get("token_endpoint_auth_methods_supported") or ["client_secret_basic"]
    method = "client_secret_basic" if "client_secret_basic" in methods else "client_secret_post"
    client = OAuth().register(
        "school",
        client_id=client_id,
        client_secret=secret,
        client_kwargs={
            "scope": "openid profile email",
            "code_challenge_method": "S256",
            "token_endpoint_auth_method": method,
            "default_timeout": addresses.TIMEOUT_SECONDS,
        },
    )
    client.server_metadata.update(published)
    return client
