"""The latest faults of the server and of its games. They may name a student, so none is stored."""

import contextlib
import logging
import threading
from collections.abc import Callable, Iterator
from datetime import UTC, datetime

import msgspec

_KEPT = 30
_MAX_LENGTH = 400


class Fault(msgspec.Struct, frozen=True, tag=True):
    text: str
    last: datetime
    times: int = 1


class Faults:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._by_text: dict[str, Fault] = {}

    def note(self, fault: Fault) -> None:
        with self._lock:
            times = earlier.times if (earlier := self._by_text.pop(fault.text, None)) else 0
            self._by_text[fault.text] = msgspec.structs.replace(fault, times=times + 1)
            if len(self._by_text) > _KEPT:
                del self._by_text[next(iter(self._by_text))]

    def newest_first(self) -> list[Fault]:
        with self._lock:
            return list(reversed(self._by_text.values()))


class _Handler(logging.Handler):
    def __init__(self, note: Callable[[Fault], None]) -> None:
        super().__init__()
        self._note = note

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        text = record.getMessage() + (f" ({error!r})" if error else "")
        self._note(Fault(text[:_MAX_LENGTH].encode(errors="replace").decode(), datetime.now(UTC)))


@contextlib.contextmanager
def noting_faults(note: Callable[[Fault], None]) -> Iterator[None]:
    """Of all that is logged meanwhile."""
    logging.root.addHandler(handler := _Handler(note))
    try:
        yield
    finally:
        logging.root.removeHandler(handler)
