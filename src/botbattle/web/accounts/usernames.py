"""What a username may be. They are all in lower case, so that nobody has to remember."""

import unicodedata

from django.core.validators import RegexValidator

valid_username = RegexValidator(
    r"^[^\W_][\w.@+-]*\Z", "A username starts with a letter or a digit, and has no spaces."
)


def normal_username(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).strip().lower()
