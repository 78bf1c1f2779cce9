"""Connecting accounts to a provider's people, and disconnecting them."""

from django.db import transaction
from django.db.models import QuerySet

from botbattle.web.accounts.models import User
from botbattle.web.accounts.people import create_account, reset_password
from botbattle.web.common.refusals import ConflictError
from botbattle.web.logins.models import Identity, Provider
from botbattle.web.logins.people import matching
from botbattle.web.logins.people.person import Person


@transaction.atomic
def recognise(provider: Provider, person: Person, *, is_staff: bool) -> Identity | None:
    """None if they must be asked whether they have an account."""
    if known := _known(provider, person):
        return connect(provider, person, known.user)
    if user := matching.certain_account(provider, person, is_staff=is_staff):
        return connect(provider, person, user)
    # A member of staff often has an account under a title or a short name.
    if is_staff or matching.may_have_an_account(provider, person):
        return None
    return connect(provider, person, None)


@transaction.atomic
def connect(provider: Provider, person: Person, user: User | None) -> Identity:
    """With no user, to a new account. Done twice, it keeps the first account."""
    if (identity := _known(provider, person)) is None:
        if user and user.identities.filter(provider=provider).exists():
            raise ConflictError(
                f"{user.username} is already connected to someone else at {provider.name}. "
                "An administrator can disconnect it."
            )
        identity = Identity(provider=provider, subject=person.subject, user=user or _new(person))
    identity.email, identity.student_id = person.email, person.student_id
    identity.save()
    identity.user.has_school_login = True
    if identity.user.first_password:  # Teachers have seen it.
        identity.user.remove_password()
        identity.user.save(update_fields=["password", "token_digest"])
    identity.user.save(update_fields=["has_school_login"])
    return identity


@transaction.atomic
def disconnect(identities: QuerySet[Identity]) -> int:
    """Those left with no way in get a first password. Returns how many did."""
    users = [identity.user for identity in identities.select_related("user")]
    identities.delete()
    freed = [user for user in users if not user.identities.exists()]
    User.objects.filter(pk__in=[user.pk for user in freed]).update(has_school_login=False)
    stranded = [user for user in freed if not user.has_password]
    for user in stranded:
        reset_password(user)
    return len(stranded)


def _known(provider: Provider, person: Person) -> Identity | None:
    # Until the transaction ends, so that two tabs make one account.
    Provider.objects.select_for_update(no_key=True).get(pk=provider.pk)
    return provider.identities.filter(subject=person.subject).select_related("user").first()


def _new(person: Person) -> User:
    name = person.name or person.claimed_email.partition("@")[0][:150] or "Unnamed"
    return create_account(name, student_id=person.student_id, email=person.email)
