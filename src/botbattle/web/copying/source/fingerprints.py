"""A bot's source as copydetect's fingerprints, each with the lines that it came from."""

import contextlib
import signal
from collections.abc import Iterator
from typing import NamedTuple, NoReturn

import numpy as np
from copydetect.utils import filter_code, hashed_kgrams, winnow
from numpy.typing import NDArray
from pygments.lexers import get_lexer_by_name
from pygments.token import Name

from botbattle.web.copying.source.shapes import Code

LENGTH = 25
"""Of the text behind a fingerprint, with each name as one letter and no spaces. About two lines."""
WINDOW = 4
"""Of this many fingerprints in a row, at least one is kept."""
_EDGE = 2
"""So many characters at each end may be the same by chance, and bring in no line."""
_MOST_FINGERPRINTS = 12_000
_MOST_CPU_SECONDS = 5
_ROW = np.dtype([("hash", "u4"), ("file", "u2"), ("at", "i4"), ("first", "i4"), ("last", "i4")])


class Fingerprints(NamedTuple):
    paths: list[str]
    rows: NDArray[np.void]
    """In order: a `hash`, its `file`, the place `at` which it starts, and its lines."""
    is_whole: bool


class _OutOfTimeError(Exception):
    pass


def fingerprints(code: Code, window: int = WINDOW) -> Fingerprints:
    """For a process's main thread. The hashes are Python's, so they hold only in that process."""
    found, is_whole = [np.empty(0, _ROW)], code.is_whole
    try:
        with _time_limit():
            for number, text in enumerate(code.files.values()):
                found.append(_of_file(number, text, code.language, window))
    except _OutOfTimeError:
        is_whole = False
    rows = np.concatenate(found)
    kept = rows[:_MOST_FINGERPRINTS].copy()
    return Fingerprints(list(code.files), kept, is_whole and len(kept) == len(rows))


def _of_file(number: int, text: str, language: str, window: int) -> NDArray[np.void]:
    # Pygments would drop the blank lines at the top, and copydetect would not count them.
    code = text.lstrip("\n")
    first_line = 1 + len(text) - len(code)
    if language == "javascript":
        code = _without_names(code)
    filtered, offsets = filter_code(code, "", language)
    if len(filtered) < LENGTH + window:
        return np.empty(0, _ROW)
    hashes, starts = winnow(hashed_kgrams(filtered, LENGTH), window, remove_duplicates=False)
    # copydetect 0.5 gives a class's name too low an offset.
    places, removed = offsets[1:, 0], np.maximum.accumulate(offsets[1:, 1])
    line_ends = np.flatnonzero(np.frombuffer(code.encode("utf-32-le"), "u4") == ord("\n"))

    def line_of(at: NDArray[np.int64]) -> NDArray[np.int64]:
        in_code = at + removed[np.searchsorted(places, at).clip(max=len(removed) - 1)]
        return np.asarray(first_line + np.searchsorted(line_ends, in_code))

    rows = np.empty(len(hashes), _ROW)
    rows["hash"], rows["file"], rows["at"] = hashes & 0xFFFFFFFF, number, starts
    rows["first"], rows["last"] = line_of(starts + _EDGE), line_of(starts + LENGTH - 1 - _EDGE)
    return rows


def _without_names(javascript: str) -> str:
    """copydetect 0.5 leaves this language's names as they are, so renaming would hide a copy."""
    tokens = get_lexer_by_name("javascript").get_tokens(javascript)
    return "".join("V" if kind is Name.Other else text for kind, text in tokens)


@contextlib.contextmanager
def _time_limit() -> Iterator[None]:
    """Some odd text takes Pygments' patterns minutes."""

    def give_up(*_: object) -> NoReturn:
        raise _OutOfTimeError

    signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, _MOST_CPU_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
