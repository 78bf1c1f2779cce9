"""What a student hands in (a file, a folder or an archive), and where it starts."""

import os
from collections.abc import Callable
from pathlib import Path, PurePosixPath

import msgspec

from botbattle import filetree
from botbattle.bots import start_choice, start_file
from botbattle.bots.languages import BY_ID, executable, language_of
from botbattle.bots.parameters import Parameters, short_suffix, version_with
from botbattle.bots.projects.base import Sources, source_text
from botbattle.bots.projects.layout import stem
from botbattle.errors import BuildError, UserError
from botbattle.filetree import UPLOAD_MB, Files, as_text

_MAX_NAME_LENGTH = 60


class BotSource(msgspec.Struct, frozen=True):
    name: str
    files: Files
    language: str
    entry: str
    parameters: Parameters = {}

    @property
    def files_version(self) -> str:
        return filetree.content_hash(self.files)

    @property
    def version(self) -> str:
        return version_with(self.files_version, self.parameters)

    def given(self, parameters: Parameters) -> "BotSource":
        name = self.name + short_suffix(parameters)
        return msgspec.structs.replace(self, name=name, parameters=parameters)

    def sources(self) -> Sources:
        if self.language == executable.LANGUAGE.id:
            data = self.files[self.entry]
            return {} if executable.is_binary(data) else {self.entry: source_text(data)}
        return BY_ID[self.language].read(self.files).sources

    def read(self) -> "BotSource":
        return self


class StoredBot(msgspec.Struct, frozen=True):
    """Its files are read each time they are needed, since a whole class's may not fit in memory."""

    name: str
    files_version: str
    language: str
    entry: str
    read: Callable[[], BotSource]
    """Any thread may call it."""
    parameters: Parameters = {}

    @property
    def version(self) -> str:
        return version_with(self.files_version, self.parameters)


AnyBot = BotSource | StoredBot


def read_bot(path: Path, start: str | None = None, limit_mb: int = UPLOAD_MB) -> BotSource:
    """`path` may also be FOLDER:FILE or ARCHIVE:FILE, which names the file to start in."""
    if start is None and not os.path.exists(path):  # noqa: PTH110
        path, start = _split_start(path)
    if os.path.isdir(path):  # noqa: PTH112
        return bot_from_files(path.resolve().name, filetree.read_folder(path, limit_mb), start)
    if not os.path.isfile(path):  # noqa: PTH113
        raise UserError(
            f"There is no bot at {str(path)!r}. "
            "Give a source file, a folder, a zip, an executable or builtin:NAME."
        )
    return bot_from_upload(path.name, filetree.read_upload(path, limit_mb), start, limit_mb)


def bot_from_upload(
    file_name: str, data: bytes, start: str | None = None, limit_mb: int = UPLOAD_MB
) -> BotSource:
    file_name = file_name.replace("\\", "/").rpartition("/")[2].lstrip(".") or "bot"
    filetree.check_path("The upload", file_name)
    filetree.check_upload_size(file_name, len(data), limit_mb)
    if not data.strip():
        raise BuildError(f"{file_name} is empty. Save your work, then try again.")
    if filetree.is_archive(file_name):
        files = filetree.read_archive(file_name, data, limit_mb)
        return bot_from_files(filetree.archive_stem(file_name), files, start)
    return bot_from_files(stem(file_name), {file_name: data}, start)


def bot_from_files(name: str, files: Files, start: str | None = None) -> BotSource:
    """A `start` is written into the files, so that it goes wherever they go."""
    name = "".join(filter(str.isprintable, name))[:_MAX_NAME_LENGTH].strip() or "bot"
    files = {_usable_name(path, data): data for path, data in files.items()}
    if start:
        entry = start_file.find(start, files, lambda: start_choice.startable(files))
        if len(files) > 1:
            files = start_file.naming(entry, files)
    elif named := start_file.named_in(files):
        entry = start_file.find(named, files, lambda: start_choice.startable(files))
    else:
        entry = start_choice.choose(name, files)
    return BotSource(name, files, (language_of(entry) or executable.LANGUAGE).id, entry)


def _split_start(path: Path) -> tuple[Path, str | None]:
    text = str(path)
    for colon in reversed([at for at, character in enumerate(text) if character == ":"]):
        if os.path.exists(text[:colon]):  # noqa: PTH110
            return Path(text[:colon]), text[colon + 1 :]
    return path, None


def _usable_name(path: str, data: bytes) -> str:
    """With a suffix that the language's tools know, also where only a `#!` line names it."""
    if language_of(path):
        base, dot, suffix = path.rpartition(".")
        return base + dot + suffix.lower()
    if executable.is_script(data):
        asked = "".join(executable.interpreter_words(as_text(data[:300]))[:1])
        for word, suffix in (("python", ".py"), ("node", ".js")):
            if PurePosixPath(asked).name.startswith(word):
                return path + suffix
    return path
