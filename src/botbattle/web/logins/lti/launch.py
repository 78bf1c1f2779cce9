"""What a verified launch says: who came, from where, and where their mark goes."""

import re
from typing import Annotated, Any

import msgspec

from botbattle.errors import UserError
from botbattle.web.common.forms import one_line
from botbattle.web.common.refusals import ForbiddenError
from botbattle.web.logins.addresses import is_private
from botbattle.web.logins.models import MAX_ID_LENGTH, PlatformRole, Provider
from botbattle.web.logins.people.person import Person, person_in

SCORE_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
COLUMNS_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem"
_CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
_GRADEBOOK_CLAIM = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
_COURSE_ROLE = re.compile(r"https?://purl\.imsglobal\.org/vocab/lis/v2/membership[#/]")
_Id = Annotated[str, msgspec.Meta(pattern=rf"\A[^\x00]{{1,{MAX_ID_LENGTH}}}\Z")]


class Launch(msgspec.Struct):
    role: PlatformRole
    deployment: str
    course_key: str
    course_title: str
    link_key: str
    link_title: str
    column_url: str
    columns_url: str
    is_canvas: bool
    email: str
    student_id: str
    """The platform's own gradebook knows them by these two, true or not."""


class _Titled(msgspec.Struct):
    id: _Id
    title: str | None = None


class _Gradebook(msgspec.Struct):
    scope: list[str] = []
    lineitem: str | None = None
    lineitems: str | None = None

    def allowed(self, url: str | None, *scopes: str) -> str:
        return url if url and is_private(url) and set(scopes) <= set(self.scope) else ""


class _Claims(
    msgspec.Struct, rename=lambda name: _GRADEBOOK_CLAIM if name == "gradebook" else _CLAIM + name
):
    deployment_id: _Id
    roles: list[str]
    resource_link: _Titled
    context: _Titled | None = None
    gradebook: _Gradebook | None = None
    lis: dict[str, Any] | None = None
    tool_platform: dict[str, Any] | None = None


def read_launch(platform: Provider, verified: dict[str, Any]) -> tuple[Person, Launch]:
    if verified[f"{_CLAIM}message_type"] != "LtiResourceLinkRequest":
        raise UserError(
            f"{platform.name} sent a {verified[f'{_CLAIM}message_type']}, and only plain links are "
            "taken. Add the tool by its launch URL, with no content selection or deep linking."
        )
    try:
        claims = msgspec.convert(verified, _Claims)
    except msgspec.ValidationError as error:
        raise UserError(f"The launch from {platform.name} cannot be read: {error}") from None
    if claims.context is None:
        raise UserError(f"Open this from inside a course in {platform.name}.")
    if (role := role_among(claims.roles)) is None:
        raise ForbiddenError(
            f"{platform.name} says that you are not a student, an assistant or an instructor "
            "in this course, so there is nothing here for you."
        )
    student_id = (claims.lis or {}).get("person_sourcedid")
    person = person_in(verified, platform, student_id, trusts_id=platform.trusts_student_ids)
    gradebook = claims.gradebook or _Gradebook()
    is_canvas = (claims.tool_platform or {}).get("product_family_code") == "canvas"
    return person, Launch(
        role=role,
        deployment=claims.deployment_id,
        course_key=claims.context.id,
        course_title=one_line(claims.context.title or "") or "Untitled course",
        link_key=claims.resource_link.id,
        link_title=one_line(claims.resource_link.title or "") or "Untitled link",
        column_url=gradebook.allowed(gradebook.lineitem, SCORE_SCOPE),
        columns_url=gradebook.allowed(gradebook.lineitems, SCORE_SCOPE, COLUMNS_SCOPE),
        is_canvas=is_canvas,
        email=person.claimed_email,
        student_id=person.claimed_student_id,
    )


def role_among(roles: list[str]) -> PlatformRole | None:
    """Only roles in the course count: an instructor at the school may be a student in this one."""
    names = [_COURSE_ROLE.sub("", role).lower().partition("#") for role in roles]
    ours = [(main, detail) for main, _, detail in names if main.isalpha()]
    # An assistant is sent as an Instructor too.
    if any(name.startswith("teachingassistant") for role in ours for name in role):
        return PlatformRole.ASSISTANT
    mains = {main for main, _ in ours}
    return next(
        (role for role in (PlatformRole.INSTRUCTOR, PlatformRole.LEARNER) if role.value in mains),
        None,
    )
