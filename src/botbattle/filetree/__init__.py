"""A folder's or an archive's files, in memory, within the upload limits."""

from botbattle.filetree.archives import (
    ARCHIVE_SUFFIXES,
    archive_stem,
    is_archive,
    paths_to_upload,
    read_archive,
    read_zip,
)
from botbattle.filetree.files import (
    Files,
    as_text,
    content_hash,
    listing,
    without_enclosing_folder,
    write_files,
    zipped,
)
from botbattle.filetree.folders import read_folder, read_upload
from botbattle.filetree.leftovers import CLUTTER, is_clutter, output_folder
from botbattle.filetree.limits import (
    HIGHEST_UPLOAD_MB,
    MAX_FILES,
    MAX_UNPACKED_BYTES,
    MAX_UPLOAD_BYTES,
    MIB,
    UPLOAD_MB,
    check_path,
    check_upload_size,
    too_large,
)
from botbattle.filetree.members import MAX_LISTED, Member

__all__ = [
    "ARCHIVE_SUFFIXES",
    "CLUTTER",
    "HIGHEST_UPLOAD_MB",
    "MAX_FILES",
    "MAX_LISTED",
    "MAX_UNPACKED_BYTES",
    "MAX_UPLOAD_BYTES",
    "MIB",
    "UPLOAD_MB",
    "Files",
    "Member",
    "archive_stem",
    "as_text",
    "check_path",
    "check_upload_size",
    "content_hash",
    "is_archive",
    "is_clutter",
    "listing",
    "output_folder",
    "paths_to_upload",
    "read_archive",
    "read_folder",
    "read_upload",
    "read_zip",
    "too_large",
    "without_enclosing_folder",
    "write_files",
    "zipped",
]
