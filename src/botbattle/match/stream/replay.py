"""A replay is a match's stream, saved: JSON Lines, gzipped if the name ends in .gz."""

import gzip
import io
import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple

import msgspec

from botbattle.errors import UserError
from botbattle.filetree import MIB
from botbattle.gamekit.result import MatchResult, PlayerOut, aborted
from botbattle.gamekit.seats import MAX_SEATS
from botbattle.match.stream.messages import (
    FORMAT,
    MatchStart,
    Message,
    MidState,
    State,
    decode,
    decode_known_keys,
    encode,
    encode_lines,
    shown_turns,
)
from botbattle.match.stream.visibility import without_logs

if TYPE_CHECKING:
    import zipfile


class ReplayLimits(NamedTuple):
    size: int
    """In bytes, unpacked. Both sizes count the newlines."""
    message_size: int
    messages: int

    def passed_by(self, size: int, message_size: int, messages: int) -> str | None:
        if message_size > self.message_size:
            return f"the limit of {self.message_size // MIB} MiB for one message"
        if size > self.size:
            return f"the limit of {self.size // MIB} MiB"
        return f"the limit of {self.messages:,} messages" if messages > self.messages else None


FILE_LIMITS = ReplayLimits(size=256 * MIB, message_size=32 * MIB, messages=1_500_000)
"""For a file that someone opens on their own machine."""


class _Heading(msgspec.Struct, rename="camel"):
    message_type: str
    format: msgspec.Raw = msgspec.Raw(b"null")


def open_for_writing(path: Path) -> io.BufferedIOBase:
    try:
        return gzip.open(path, "wb") if _is_gzipped(path.name) else path.open("wb")
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from None


def read_replay(path: "Path | zipfile.Path") -> list[Message]:
    try:
        with path.open("rb") as file:
            return [decode(line) for line in replay_lines(str(path), file, FILE_LIMITS)]
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None


def replay_lines(
    name: str, file: IO[bytes], limits: ReplayLimits, *, up_to_result: bool = False
) -> Iterator[bytes]:
    """Each message, checked, and one at a time. Bare game states, with no matchStart, will do.

    A stream that was cut short is given a result. Raises UserError on reaching what is wrong.
    """
    counts: Counter[type[Message]] = Counter()
    seats = MAX_SEATS
    for number, written in _numbered_lines(name, file, limits):
        line, message = _checked(f"Line {number} of {name}", written, seats)
        if isinstance(message, MatchStart):
            seats = len(message.players)
        counts[type(message)] += 1
        if counts[MatchStart] > 1:
            raise UserError(f"{name} holds several matches. A replay holds one.")
        yield line
        if up_to_result and counts[MatchResult]:
            break
    if not any(issubclass(kind, MatchStart | State) for kind in counts):
        raise UserError(f"{name} holds no match. Save one with: botbattle play ... -o FILE")
    if counts[MatchStart] and not counts[MatchResult]:
        yield encode(aborted("This replay ends before its match did.", counts[MidState]))


def compress(messages: Iterable[Message]) -> bytes:
    return gzip.compress(encode_lines(messages), compresslevel=3, mtime=0)


def decompress(data: bytes | memoryview) -> list[Message]:
    """For a replay that we stored ourselves."""
    return [decode(line) for line in gzip.decompress(data).split(b"\n") if line]


def with_logs_erased(data: bytes, seats: Collection[int]) -> bytes:
    """A replay that we stored, with nothing left of these seats' logs."""
    return compress(without_logs(seats, message) for message in decompress(data))


def _numbered_lines(
    name: str, file: IO[bytes], limits: ReplayLimits
) -> Iterator[tuple[int, bytes]]:
    size = number = messages = 0
    try:
        data = gzip.open(file) if _is_gzipped(name) else file  # noqa: SIM115
        _refuse_other_kinds(name, data.read(15))
        data.seek(0)
        text = io.TextIOWrapper(data, "utf-8-sig", errors="replace")
        while read := text.readline(limits.message_size + 1).encode():
            line = read.strip()
            size, number, messages = size + len(read), number + 1, messages + bool(line)
            # An editor may put a blank line after each message, but blank lines too must end.
            if passed := limits.passed_by(size, len(read), max(messages, number // 2)):
                raise UserError(f"{name} is larger than {passed}.")
            if line:
                yield number, line
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise UserError(f"Cannot read {name}: {error}.") from None


def _refuse_other_kinds(name: str, start: bytes) -> None:
    if start.lower() == b"<!doctype html>":
        raise UserError(f"{name} is a web page: open it in a browser, or use the match's JSON.")
    if start.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise UserError(f"{name} is saved as UTF-16. Save it again as UTF-8, or use play -o.")


def _checked(place: str, line: bytes, seats: int) -> tuple[bytes, Message]:
    """The line as we would spell it, and enough of its message to count it."""
    try:
        heading = msgspec.json.decode(line, type=_Heading)
        # First, since a newer format may give any other key another shape.
        is_start = heading.message_type.lower() == "matchstart"
        if is_start and (found := msgspec.json.decode(heading.format, type=int)) > FORMAT:
            raise UserError(
                f"{place} says replay format {found}, and this Bot!Battle! reads up to format "
                f"{FORMAT}. Upgrade it to open this replay."
            )
        try:
            message = decode_known_keys(line)
        except msgspec.ValidationError:
            line = encode(message := decode(line))
        _check_seats(message, seats)
    except (msgspec.DecodeError, RecursionError) as error:
        raise UserError(
            f"{place} is not a replay message ({error}). "
            "A replay has one JSON object on each line, each with a messageType."
        ) from None
    return line, message


def _check_seats(message: Message, seats: int) -> None:
    if isinstance(message, MatchStart):
        count = len(message.players)
        if message.format < 2 and count != 2:
            raise msgspec.DecodeError("a match in format 1 has 2 players")
        if not 1 <= count <= MAX_SEATS:
            raise msgspec.DecodeError(f"a match has 1 to {MAX_SEATS} players")
    if isinstance(message, MatchResult) and message.ranks and len(message.ranks) != seats:
        raise msgspec.DecodeError(f"{len(message.ranks)} ranks for {seats} players")
    for each in [message] if isinstance(message, PlayerOut) else shown_turns(message):
        if not 1 <= each.player <= seats:
            raise msgspec.DecodeError(f"there is no player {each.player}")


def _is_gzipped(name: str) -> bool:
    return name.lower().endswith(".gz")
