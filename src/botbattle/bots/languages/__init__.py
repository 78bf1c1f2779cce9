"""The languages that bots are written in. Each is one module with a `LANGUAGE`, listed here."""

from pathlib import PurePosixPath

from botbattle.bots.languages import c, cpp, executable, java, javascript, python, rust
from botbattle.bots.languages.base import Language
from botbattle.errors import UserError

SOURCE_LANGUAGES: list[Language] = [
    python.LANGUAGE,
    java.LANGUAGE,
    c.LANGUAGE,
    cpp.LANGUAGE,
    javascript.LANGUAGE,
    rust.LANGUAGE,
]
BY_ID = {language.id: language for language in [*SOURCE_LANGUAGES, executable.LANGUAGE]}
_BY_SUFFIX = {suffix: language for language in SOURCE_LANGUAGES for suffix in language.suffixes}


def language_of(path: str) -> Language | None:
    return _BY_SUFFIX.get(PurePosixPath(path).suffix.lower())


def language_named(name: str) -> Language:
    for language in SOURCE_LANGUAGES:
        if name.strip().lower() in (language.id, *language.aliases):
            return language
    known = ", ".join(language.id for language in SOURCE_LANGUAGES)
    raise UserError(f"There is no language called {name!r}. Choose one of {known}.")
