"""Someone as a provider describes them."""

from collections.abc import Mapping
from typing import Any

import msgspec

from botbattle.web.common.forms import one_line
from botbattle.web.common.refusals import ForbiddenError
from botbattle.web.logins.models import MAX_ID_LENGTH, Provider


class Person(msgspec.Struct):
    subject: str
    name: str
    """Empty if the provider keeps it private."""
    claimed_email: str
    claimed_student_id: str
    email: str
    """The claimed one, if it can be believed. Likewise the id."""
    student_id: str


def person_in(
    claims: Mapping[str, Any], provider: Provider, student_id: object, *, trusts_id: bool
) -> Person:
    """From the claims of a verified token."""
    subject = claims.get("sub")
    if not (
        isinstance(subject, str) and subject.isprintable() and 0 < len(subject) <= MAX_ID_LENGTH
    ):
        raise ForbiddenError(f"{provider.name} did not say who you are. Are you logged in there?")
    parts = (_text(claims.get(part)) for part in ("given_name", "family_name"))
    name = _text(claims.get("name")) or " ".join(parts).strip()
    email, number = _whole(claims.get("email"), 254).lower(), _whole(student_id, 60)
    # Some providers write the truth value as text.
    is_verified = str(claims.get("email_verified", provider.trusts_emails)).lower() == "true"
    return Person(subject, name[:150], email, number, email * is_verified, number * trusts_id)


def _text(claim: object) -> str:
    return one_line(claim) if isinstance(claim, str) else ""


def _whole(claim: object, longest: int) -> str:
    """An identifier is never tidied or cut short, since it might become someone else's."""
    text = str(claim).strip() if type(claim) in (str, int) else ""
    return text if len(text) <= longest and text.isprintable() else ""
