"""Short codes that are read out across a classroom, or typed from a slip of paper."""

import re
import secrets

# Nothing here can be taken for 0, 1, I or O.
LETTERS = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"
_LENGTH = 8


def new_code(length: int = _LENGTH) -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(length))


def tidied(typed: str) -> str:
    return re.sub(r"[\s-]", "", typed).upper()
