"""All that is asked of PyLTI1p3: verifying a launch, and calling a gradebook.

Left to itself, it takes a token with no expiry, takes a nonce any number of times, ignores `azp`,
and waits for ever. Those four are seen to here and in `launch_views`.
"""

import contextlib
import time
from collections.abc import Iterator
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import strip_tags
from jwcrypto.jwk import JWK
from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.contrib.django.message_launch import DjangoMessageLaunch
from pylti1p3.exception import LtiException, LtiServiceException, ToolConfException
from pylti1p3.grade import Grade
from pylti1p3.lineitem import LineItem
from pylti1p3.registration import Registration
from pylti1p3.service_connector import ServiceConnector
from pylti1p3.tool_config.dict import ToolConfDict

from botbattle.errors import HostError, UserError
from botbattle.web.common.forms import one_line
from botbattle.web.common.refusals import ForbiddenError
from botbattle.web.logins.calls import Session, calling
from botbattle.web.logins.lti.launch import COLUMNS_SCOPE, SCORE_SCOPE
from botbattle.web.logins.models import Link, Provider, SigningKey

# The nonce shows that a token is new, and a platform's clock may be a second ahead of ours.
_CHECKS: Any = {"require": ["exp"], "verify_aud": False, "verify_iat": False, "verify_nbf": False}
# Otherwise Canvas takes a mark for a hand-in at that moment, and may call it late.
_NOT_A_HAND_IN = {"https://canvas.instructure.com/lti/submission": {"new_submission": False}}
_OF_ONE_SCORE = {HTTPStatus.BAD_REQUEST, HTTPStatus.CONFLICT, HTTPStatus.UNPROCESSABLE_ENTITY}
_OF_ONE_SCORE |= {HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND}


def signing_key() -> SigningKey:
    """It is made when first wanted."""
    if stored := SigningKey.objects.first():
        return stored
    key = JWK.generate(kty="RSA", size=2048)
    public = key.export_to_pem().decode()
    made = {
        "private_pem": key.export_to_pem(private_key=True, password=None).decode(),
        "public_pem": public,
        "public_jwk": Registration.get_jwk(public),
    }
    return SigningKey.objects.get_or_create(pk=1, defaults=made)[0]


def verified_claims(request: HttpRequest, platform: Provider, nonce: str) -> dict[str, Any]:
    """Of the ID token that was posted, which must be this platform's answer to this nonce."""
    known: Any = {
        "client_id": platform.client_id,
        "deployment_ids": platform.deployments,
        "auth_login_url": platform.login_url,
        "auth_token_url": platform.token_url,
        "key_set": _public_keys(platform),
    }
    launch = DjangoMessageLaunch(request, ToolConfDict({platform.issuer: [known]}))
    launch.set_auto_validation(enable=False).set_jwt_verify_options(_CHECKS.copy())
    try:
        launch.validate_jwt_format().validate_registration().validate_jwt_signature()
        claims = dict(launch.validate_deployment().validate_message().get_launch_data())
    except ToolConfException:
        raise _refusal(platform, "It has another issuer, or is for another client ID") from None
    except LtiException as error:
        raise _refusal(platform, str(error)) from None
    except (AttributeError, LookupError, TypeError):  # It reads claims of any shape unchecked.
        raise _refusal(platform, "Its token is malformed") from None
    if claims.get("azp", platform.client_id) != platform.client_id:
        raise _refusal(platform, "It is for another client ID")
    if claims.get("nonce") != nonce:
        raise _refusal(platform, "Its nonce is not the one that was asked for")
    return claims


def _public_keys(platform: Provider) -> dict[str, Any]:
    with calling(platform.name), Session() as session:
        response = session.get(platform.keys_url)
        response.raise_for_status()
        keys = response.json()
    if not (isinstance(keys, dict) and keys.get("keys")):
        raise HostError(f"{platform.name} has no public keys at {platform.keys_url}.")
    return keys


def _refusal(platform: Provider, reason: str) -> ForbiddenError:
    return ForbiddenError(
        f"The launch from {platform.name} was refused. {reason.rstrip('.')}. Open the link there "
        "again, and if it stays so, show this to whoever runs this server."
    )


class Gradebook:
    """A link's. A call raises UserError if just that was refused, and HostError if all would be."""

    def __init__(self, link: Link) -> None:
        self._link, self._platform, key = link, link.course.platform, signing_key()
        self._registration = (
            Registration()
            .set_issuer(self._platform.issuer)
            .set_client_id(self._platform.client_id)
            .set_auth_token_url(self._platform.token_url)
            .set_auth_audience(self._platform.token_audience)
            .set_tool_private_key(key.private_pem)
            .set_tool_public_key(key.public_pem)
        )
        self._tokens: dict[str, tuple[str, float]] = {}

    def make_column(self, label: str, out_of: float) -> str:
        """Or find the one that was made before. Returns its address."""
        column = LineItem().set_label(label).set_score_maximum(out_of)
        column.set_tag(f"botbattle-{self._link.pk}")
        with self._service(COLUMNS_SCOPE, lineitems=self._link.columns_url) as service:
            return str(service.find_or_create_lineitem(column).get_id())

    def put(self, column_url: str, subject: str, points: float, out_of: float) -> None:
        grade = Grade().set_user_id(subject).set_score_given(points).set_score_maximum(out_of)
        grade.set_activity_progress("Completed").set_grading_progress("FullyGraded")
        grade.set_timestamp(timezone.now().isoformat(timespec="milliseconds"))
        if self._link.course.is_canvas:
            grade.set_extra_claims(_NOT_A_HAND_IN)
        with self._service(SCORE_SCOPE, lineitem=column_url) as service:
            service.put_grade(grade)

    @contextlib.contextmanager
    def _service(self, scope: str, **urls: str) -> Iterator[Any]:
        name = self._platform.name
        with calling(name), Session() as session:
            connector = _Connector(self._registration, session, self._tokens)
            endpoint: Any = {"scope": [scope], **urls}
            try:
                yield AssignmentsGradesService(connector, endpoint)
            except LtiServiceException as error:
                status, said = error.response.status_code, error.response.text[:2000]
                answer = f"{status} {one_line(strip_tags(said))[:200]}".strip()
                if not self._tokens:
                    raise HostError(f"{name} gave this server no access: {answer}") from None
                kind = UserError if status in _OF_ONE_SCORE else HostError
                raise kind(f"{name} answered: {answer}") from None
            except (LtiException, AttributeError, LookupError, TypeError, ValueError):
                raise HostError(f"{name} gave an answer that LTI does not allow.") from None


class _Connector(ServiceConnector):
    """Keeps its access tokens where it is told to."""

    def __init__(
        self, registration: Any, session: Session, tokens: dict[str, tuple[str, float]]
    ) -> None:
        super().__init__(registration, session)
        self._tokens = tokens

    def _get_cached_access_token(self, scope_key: str) -> str | None:
        token, expiry = self._tokens.get(scope_key, (None, 0))
        return token if time.monotonic() < expiry else None

    def _cache_access_token(self, scope_key: str, access_token: str, expires_in: float) -> None:
        self._tokens[scope_key] = access_token, time.monotonic() + float(expires_in) / 2
