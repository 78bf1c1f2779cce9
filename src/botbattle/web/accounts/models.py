"""Accounts. None needs an e-mail address."""

import hashlib
import secrets

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils.crypto import constant_time_compare, salted_hmac

from botbattle.web.common import codes

_FIRST_PASSWORD_LENGTH = 12
_NO_PASSWORD = "none$"
"""No hasher has this name, so nothing matches it."""


class User(AbstractBaseUser):
    username = models.CharField(max_length=80, unique=True)
    name = models.CharField(max_length=150)
    student_id = models.CharField(max_length=60, blank=True, db_index=True)
    """The school's own. Two classes may each have a number 1, so it is unique only in a contest."""
    email = models.EmailField(blank=True)
    """From the staff. It tells namesakes apart, and nothing is sent to it."""
    is_administrator = models.BooleanField(default=False)
    is_teacher = models.BooleanField(default=False)
    """Whether they may make contests of their own."""
    has_school_login = models.BooleanField(default=False)
    """Then the account is its owner's whoever made it, and no teacher may reset it."""
    token_digest = models.CharField(max_length=64, blank=True, db_index=True)

    objects = BaseUserManager()
    USERNAME_FIELD = "username"

    @property
    def makes_contests(self) -> bool:
        return self.is_administrator or self.is_teacher

    @property
    def first_password(self) -> str | None:
        """Until the user chooses one. It is stored nowhere, yet the sheet can be printed again."""
        if self.has_usable_password():
            return None
        # An unusable password is a random string, and a new one at each reset.
        digest = salted_hmac("first password", self.password, algorithm="sha256").digest()
        letters = "".join(codes.LETTERS[byte % len(codes.LETTERS)] for byte in digest).lower()
        return "-".join(letters[at : at + 4] for at in range(0, _FIRST_PASSWORD_LENGTH, 4))

    def check_password(self, raw_password: str | None) -> bool:
        if first := self.first_password:
            return constant_time_compare(codes.tidied(raw_password or ""), codes.tidied(first))
        return super().check_password(raw_password)

    def set_password(self, raw_password: str | None) -> None:
        """The token ends too, since whoever knew the last password could have made it."""
        super().set_password(raw_password)
        self.token_digest = ""

    @property
    def has_password(self) -> bool:
        """False for an account that only the school's login opens."""
        return not self.password.startswith(_NO_PASSWORD)

    def remove_password(self) -> None:
        """With no first password in its place. Its sessions and its token end."""
        self.password, self.token_digest = _NO_PASSWORD + secrets.token_hex(20), ""

    def new_token(self) -> str:
        """In place of the last one."""
        token = f"bb_{secrets.token_hex(20)}"
        self.token_digest = digest_of(token)
        self.save(update_fields=["token_digest"])
        return token


class Policy(models.Model):
    """What the administrators chose for the whole server. It has one row at most."""

    arena_needs_login = models.BooleanField(default=False)


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
