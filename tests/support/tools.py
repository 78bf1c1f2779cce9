"""What the machine must have for a test marked `needs`."""

import functools
import shutil
import sys
from pathlib import Path

PROGRAMS = {
    "c": "gcc",
    "chromium": "chromium",
    "cpp": "g++",
    "git": "git",
    "java": "javac",
    "javascript": "node",
    "rust": "rustc",
}


def find_chromium():
    return next(filter(None, map(shutil.which, ["chromium", "google-chrome"])), None)


@functools.cache
def why_missing(tool):
    if tool == "python":
        return None
    if tool == "linux":
        return None if sys.platform == "linux" else "needs Linux"
    if tool == "sandbox":
        from botbattle.sandbox.probe import sandbox_problem

        return sandbox_problem()
    if tool == "json-simple":
        found = Path("/usr/share/java/json-simple.jar").exists()
        return None if found else "needs json-simple (Debian: libjson-simple-java)"
    found = find_chromium() if tool == "chromium" else shutil.which(PROGRAMS[tool])
    return None if found else f"needs {PROGRAMS[tool]}, which is not installed"
