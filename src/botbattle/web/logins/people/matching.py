"""Finding the account of someone who comes from a provider for the first time.

`User.email` is never believed, since any teacher's roster can set it.
"""

from django.db.models import Q, QuerySet

from botbattle.web.accounts.models import User
from botbattle.web.contests.models import Member
from botbattle.web.contests.roster.names import may_be_one_person, name_key
from botbattle.web.logins.models import Provider
from botbattle.web.logins.people.person import Person


def certain_account(provider: Provider, person: Person, *, is_staff: bool) -> User | None:
    """One that is safe to hand over with no password. It is never a staff account."""
    students = _unconnected(provider).filter(is_administrator=False, is_teacher=False, posts=None)
    found = _from_other_providers(students, person)
    if not (found or is_staff):
        found = _from_rosters(students, person)
    return found[0] if len(found) == 1 else None


def may_have_an_account(provider: Provider, person: Person) -> bool:
    """Whether to ask before making one."""
    claimed = {person.claimed_email, person.claimed_student_id} - {""}
    accounts = _unconnected(provider).values_list("name", "username", "email", "student_id")
    return any(
        not person.name or may_be_one_person(person.name, name) or claimed.intersection(known_by)
        for name, *known_by in accounts
    )


def _unconnected(provider: Provider) -> QuerySet[User]:
    return User.objects.exclude(identities__provider=provider)


def _from_other_providers(students: QuerySet[User], person: Person) -> list[User]:
    found = list(students.filter(identities__email=person.email)) if person.email else []
    if person.student_id:  # Two schools on one server may number their students alike.
        numbered = students.filter(identities__student_id=person.student_id)
        found += [user for user in numbered if _share_a_name(user, person)]
    return list(set(found))


def _from_rosters(students: QuerySet[User], person: Person) -> list[User]:
    """An unused account holds nobody's work, and each of its teachers must have meant them."""
    named = Q(pk__in=[])
    if person.email:
        named |= Q(memberships__identifiers__icontains=person.email)
    if person.student_id:
        named |= Q(student_id=person.student_id) | Q(memberships__own_student_id=person.student_id)
    return [
        user
        for user in students.filter(named, last_login=None, identities=None).distinct()
        if _share_a_name(user, person)
        and (memberships := user.memberships.all())
        and all(_names(member, person) for member in memberships)
    ]


def _names(member: Member, person: Person) -> bool:
    cells = {cell.lower() for cell in member.identifiers.values()} - {""}
    return person.email in cells or "" != person.student_id == member.student_id


def _share_a_name(user: User, person: Person) -> bool:
    """A roster's Robert Smith may be the school's Bob Smith."""
    return not set(name_key(user.name)).isdisjoint(name_key(person.name))
