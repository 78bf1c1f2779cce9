"""From the files that a browser sent to a bot's source."""

import contextlib
import threading
from collections.abc import Iterator, Sequence

import msgspec
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest

from botbattle import filetree
from botbattle.bots.languages.base import stem
from botbattle.bots.source import BotSource, bot_from_files, bot_from_upload
from botbattle.errors import UserError

_LABEL = "The upload"
_LARGE_AT_ONCE = threading.Semaphore(2)


def files_sent(
    files: "Sequence[UploadedFile[bytes]]", paths: list[str] | None = None
) -> filetree.Files:
    paths = paths or [file.name or "bot" for file in files]
    if not files:
        raise UserError("Choose your bot's file first.")
    if len(paths) != len(files) or len(set(paths)) != len(paths):
        raise UserError("Each file of an upload needs a name of its own.")
    return {path: file.read() for path, file in zip(paths, files, strict=True)}


@contextlib.contextmanager
def files_in_turn(
    files: "Sequence[UploadedFile[bytes]]", paths: list[str] | None = None
) -> Iterator[filetree.Files]:
    """Large uploads wait on disk, since each takes several times its size in memory."""
    is_large = sum(file.size or 0 for file in files) > filetree.MAX_UPLOAD_BYTES
    with _LARGE_AT_ONCE if is_large else contextlib.nullcontext():
        yield files_sent(files, paths)


def source_of(
    files: filetree.Files, start: str | None = None, limit_mb: int = filetree.UPLOAD_MB
) -> BotSource:
    """One file, an archive, several files, or a folder's files by their paths."""
    for path in files:
        filetree.check_path(_LABEL, path)
    filetree.check_upload_size(_LABEL, sum(map(len, files.values())), limit_mb)
    first = next(iter(files))
    if len(files) == 1 and ("/" not in first or filetree.is_archive(first)):
        return bot_from_upload(first, files[first], start, limit_mb)
    # As a zip, a folder meets the same rules on paths, clutter and clashing names as any other.
    unpacked = filetree.read_zip(_LABEL, filetree.zipped(files), limit_mb)
    folder = first.partition("/")[0]
    if all(path.startswith(f"{folder}/") for path in files):
        return bot_from_files(folder, unpacked, start)
    source = bot_from_files(_LABEL, unpacked, start)
    name = bot_from_files(stem(source.entry), {source.entry: source.files[source.entry]}).name
    return msgspec.structs.replace(source, name=name)


def sent_file(request: HttpRequest) -> tuple[str, bytes]:
    if (file := request.FILES.get("file")) is None:
        raise UserError("Choose a file first.")
    return file.name or "The file", file.read()
