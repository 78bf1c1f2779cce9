"""Reading a zip or a tar archive that a stranger may have made."""

import gzip
import io
import re
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial

from botbattle.errors import UserError
from botbattle.filetree import limits
from botbattle.filetree.files import Files, without_enclosing_folder
from botbattle.filetree.leftovers import VENV_MARK, is_clutter
from botbattle.filetree.members import Member, read_members

# Safari unpacks a downloaded .tar.gz to a .tar.
ARCHIVE_SUFFIXES = (".zip", ".tar.gz", ".tgz", ".tar")
_FAULTS = (
    zipfile.BadZipFile,
    tarfile.TarError,
    zlib.error,
    EOFError,
    NotImplementedError,
    OSError,
    OverflowError,
    ValueError,
)
# A tar has no index, so what is left out must be unpacked too.
_MAX_LEFT_OUT_BYTES = 100 * limits.MIB
_MAX_TAR_HEADERS = 50_000
_PAX_PATH = re.compile(rb" path=(?<=\d path=)(.*)")
_NOT_FILES = (tarfile.DIRTYPE, tarfile.XGLTYPE, tarfile.GNUTYPE_LONGLINK)


def is_archive(name: str) -> bool:
    return name.lower().endswith(ARCHIVE_SUFFIXES)


def archive_stem(name: str) -> str:
    """The name less its archive's suffix, if it has one."""
    return next((name[: -len(end)] for end in ARCHIVE_SUFFIXES if name.lower().endswith(end)), name)


def read_archive(label: str, data: bytes, limit_mb: int = limits.UPLOAD_MB) -> Files:
    """The files of a zip or a tar, less clutter and any folder that encloses them all."""
    is_gzipped = data.startswith(b"\x1f\x8b")
    named_tar = is_archive(label) and not label.lower().endswith(".zip")
    if data.startswith(b"PK") or not (is_gzipped or named_tar or data[257:262] == b"ustar"):
        return read_zip(label, data, limit_mb)
    limits.check_upload_size(label, len(data), limit_mb)
    most = limits.unpacked_bytes(limit_mb) + _MAX_LEFT_OUT_BYTES
    try:
        if is_gzipped:
            with gzip.open(io.BytesIO(data)) as file:
                data = file.read(most + 1)
        if len(data) > most:
            raise limits.too_large_unpacked(label, limit_mb)
        return without_enclosing_folder(_read(label, list(_tar_members(label, data)), limit_mb))
    except _FAULTS as error:
        raise UserError(f"{label} is not a readable tar file ({error}). Pack it again.") from None


def read_zip(
    label: str, data: bytes, limit_mb: int = limits.UPLOAD_MB, *, as_zipped: bool = False
) -> Files:
    """A zip's files, less clutter and, unless `as_zipped`, any folder that encloses them all."""
    limits.check_upload_size(label, len(data), limit_mb)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            files = _read(label, list(_zip_members(label, archive)), limit_mb)
    except _FAULTS as error:
        raise UserError(f"{label} is not a readable zip file ({error}). Zip it again.") from None
    return files if as_zipped else without_enclosing_folder(files)


def paths_to_upload(
    label: str, members: list[Member], limit_mb: int = limits.UPLOAD_MB
) -> list[str]:
    """Which of a folder's files to send, so that they fit in one upload if they can."""
    return list(_read(label, members, limit_mb, limit_mb * limits.MIB))


def _read(
    label: str, members: list[Member], limit_mb: int, room: int = limits.MAX_UNPACKED_BYTES
) -> Files:
    marked = [member.path for member in members if member.path.endswith(f"/{VENV_MARK}")]
    environments = tuple(path.removesuffix(VENV_MARK) for path in marked[: limits.MAX_FILES])

    def wanted() -> Iterator[Member]:
        for member in members:
            if member.path.endswith("/") or member.path.startswith(environments):
                continue
            limits.check_path(label, member.path)
            parts = limits.path_parts(member.path)
            if not any(map(is_clutter, parts)):
                yield member._replace(path="/".join(parts))

    return read_members(label, wanted(), limit_mb, room)


def _zip_members(label: str, archive: zipfile.ZipFile) -> Iterator[Member]:
    for member in archive.infolist():
        yield Member(
            member.filename.replace("\\", "/"),  # As Windows PowerShell writes them.
            member.file_size,
            partial(_extract, label, archive, member),
            stat.S_ISLNK(member.external_attr >> 16),
        )


def _extract(label: str, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & 1:
        raise UserError(f"{label} is protected by a password. Zip it again without one.")
    # zipfile can bound how much it inflates at once only for the standard method.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UserError(f"{label} uses unusual compression. Zip it again with Deflate.")
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def _tar_members(label: str, data: bytes) -> Iterator[Member]:
    """Header by header: in Pythons still in use, a crafted one keeps TarFile busy for good."""
    view, at, long_name = memoryview(data), 0, b""
    for _ in range(_MAX_TAR_HEADERS):
        block = data[at : at + tarfile.BLOCKSIZE]
        if block == bytes(tarfile.BLOCKSIZE):
            return
        header = tarfile.TarInfo.frombuf(block, "utf-8", "replace")
        at += tarfile.BLOCKSIZE
        content = view[at : at + header.size]
        if len(content) != header.size:
            raise EOFError("it is cut short")
        at += header.size + -header.size % tarfile.BLOCKSIZE
        if header.type == tarfile.GNUTYPE_LONGNAME:
            long_name = bytes(content).rstrip(b"\0")
        elif header.type == tarfile.XHDTYPE:
            long_name = found[1] if (found := _PAX_PATH.search(content)) else b""
        elif header.type in (tarfile.REGTYPE, tarfile.AREGTYPE, tarfile.SYMTYPE, tarfile.LNKTYPE):
            name, long_name = long_name.decode(errors="replace") or header.name, b""
            yield Member(name, header.size, content.tobytes, is_link=not header.isfile())
        elif header.type not in _NOT_FILES:
            raise UserError(f"{label} holds {header.name!r}, which is not an ordinary file.")
        elif header.isdir():
            long_name = b""
    raise limits.too_many_files(label)
