"""Comparing source in a process of its own.

Reading strangers' code takes a minute of CPU and much memory, which no page should wait for.
"""

import contextlib
import importlib.util
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable

import msgspec

from botbattle.errors import HostError
from botbattle.execution.job import Job
from botbattle.filetree import as_text
from botbattle.web.copying.source.shapes import Code, Comparison

_LOOK_SECONDS = 0.2


def is_installed() -> bool:
    return importlib.util.find_spec("copydetect") is not None


def compare_source(job: Job, public: list[Code], entries: Iterable[Code]) -> Comparison:
    """It takes the entries one by one. Raises HostError if the process fails."""
    with (
        # copydetect loads Matplotlib, which needs a folder that it can write to.
        tempfile.TemporaryDirectory() as scratch,
        tempfile.TemporaryFile() as reply,
        tempfile.TemporaryFile() as log,
    ):
        child = subprocess.Popen(
            [sys.executable, "-P", "-m", __package__],
            stdin=subprocess.PIPE,
            stdout=reply,
            stderr=log,
            # With one seed for its hashes, the same source gives the same report.
            env=os.environ | {"PYTHONHASHSEED": "0", "MPLCONFIGDIR": scratch},
            start_new_session=True,  # Ctrl-C is the server's to answer.
        )
        try:
            _feed(job, child, public, entries)
            while child.returncode is None:
                job.check()
                with contextlib.suppress(subprocess.TimeoutExpired):
                    child.wait(_LOOK_SECONDS)
        finally:
            child.kill()
            child.wait()
        if child.returncode:
            log.seek(0)
            last_words = as_text(log.read()).strip().rpartition("\n")[2][:200]
            raise HostError(f"Its process ended with status {child.returncode}. {last_words}")
        reply.seek(0)
        return msgspec.json.decode(reply.read(), type=Comparison)


def _feed(
    job: Job, child: subprocess.Popen[bytes], public: list[Code], entries: Iterable[Code]
) -> None:
    assert child.stdin
    with contextlib.suppress(BrokenPipeError), child.stdin as pipe:
        pipe.write(msgspec.json.encode(public) + b"\n")
        for code in entries:
            job.check()
            pipe.write(msgspec.json.encode(code) + b"\n")
