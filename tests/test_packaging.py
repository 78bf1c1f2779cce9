"""Installed from a wheel, outside the checkout, everything works."""

import os
import subprocess
import sys
import zipfile

from botbattle.filetree import read_folder
from tests.support.matches import TESTS, run


def test_the_wheel(tmp_path):
    # By way of the source distribution, which is what proves that one complete too.
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, TESTS.parent]
    subprocess.run(build, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*-py3-none-any.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "installed")
    installed = read_folder(tmp_path / "installed/botbattle")
    assert installed == read_folder(TESTS.parent / "src/botbattle")

    elsewhere = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path / "installed")}}
    assert str(tmp_path / "installed") in run("games", **elsewhere).stdout
    for command in (
        "new game mine",
        "play mine builtin:starter builtin:random",
        "play save-the-island builtin:starter builtin:random -o match.jsonl",
        "view match.jsonl --html match.html",
    ):
        done = run(*command.split(), **elsewhere)
        assert done.returncode == 0, done.stderr
