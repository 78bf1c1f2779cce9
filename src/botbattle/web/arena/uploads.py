"""From the files that a browser sent to a bot's source."""

import io
import zipfile

import msgspec

from botbattle import filetree
from botbattle.bots.languages.base import stem
from botbattle.bots.source import BotSource, bot_from_files, bot_from_upload

_LABEL = "The upload"


def source_of(files: filetree.Files) -> BotSource:
    """One file, a zip, several files, or a folder's files by their paths."""
    for path in files:
        filetree.check_path(_LABEL, path)
    filetree.check_upload_size(_LABEL, sum(map(len, files.values())))
    first = next(iter(files))
    if len(files) == 1 and ("/" not in first or first.lower().endswith(".zip")):
        return bot_from_upload(first, files[first])
    # As a zip, a folder meets the same rules on paths, clutter and clashing names as any other.
    unpacked = filetree.read_zip(_LABEL, zipped(files))
    folder = first.partition("/")[0]
    if all(path.startswith(f"{folder}/") for path in files):
        return bot_from_files(folder, unpacked)
    source = bot_from_files(_LABEL, unpacked)
    name = bot_from_files(stem(source.entry), {source.entry: source.files[source.entry]}).name
    return msgspec.structs.replace(source, name=name)


def zipped(files: filetree.Files) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, data in files.items():
            archive.writestr(path, data)
    return buffer.getvalue()
