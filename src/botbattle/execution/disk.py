"""Telling a full disk from the other reasons for which a match is aborted."""

import errno
import shutil
import tempfile

from botbattle.cache import cache_root
from botbattle.filetree import MIB


def require_disk_space() -> None:
    for folder in (tempfile.gettempdir(), cache_root()):
        if shutil.disk_usage(folder).free < MIB:
            raise OSError(errno.ENOSPC, "The disk is full", str(folder))
