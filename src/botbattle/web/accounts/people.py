"""Making, resetting and deleting accounts."""

import itertools
from collections.abc import Container

from anyascii import anyascii
from django.utils.text import slugify

from botbattle.errors import UserError
from botbattle.filetree import listing
from botbattle.web.accounts.models import User
from botbattle.web.accounts.throttle import forget_wrong_passwords
from botbattle.web.accounts.usernames import normal_username


def create_account(
    name: str,
    username: str = "",
    student_id: str = "",
    email: str = "",
    *,
    is_administrator: bool = False,
    is_teacher: bool = False,
) -> User:
    """With a first password."""
    username = username or free_username(name, User.objects.values_list("username", flat=True))
    user = User(name=name, username=username, student_id=student_id, email=email)
    user.is_administrator, user.is_teacher = is_administrator, is_teacher
    user.set_unusable_password()
    user.save()
    return user


def free_username(name: str, taken: Container[str]) -> str:
    """In plain letters, which any keyboard has: ada.lovelace, then ada.lovelace2."""
    words = slugify(anyascii(name)).replace("_", "-").strip("-").split("-")
    base = ".".join(dict.fromkeys([words[0], words[-1]]))[:40] or "student"
    numbered = (f"{base}{number}" for number in itertools.count(2))
    return next(each for each in itertools.chain([base], numbered) if each not in taken)


def reset_password(user: User) -> str:
    """Back to a first password. It also ends their sessions, their token and any lockout."""
    user.set_password(None)
    user.save(update_fields=["password", "token_digest"])
    forget_wrong_passwords(user)
    assert user.first_password
    return user.first_password


def delete_account(user: User) -> None:
    forget_wrong_passwords(user)
    user.delete()


def account_named(username: str | None) -> User:
    """With no name, the one administrator."""
    administrators = User.objects.filter(is_administrator=True)
    if username is None:
        found = list(administrators)
    else:
        found = list(User.objects.filter(username=normal_username(username)))
    if len(found) == 1:
        return found[0]
    if not administrators:
        raise UserError(
            "There is no administrator yet. botbattle serve prints a link that makes one."
        )
    problem = "Name the account." if username is None else f"There is no account {username!r}."
    raise UserError(
        f"{problem} The administrators are: {listing(u.username for u in administrators)}."
    )
