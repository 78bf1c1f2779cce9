"""The manual's examples run as written, and its links lead somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.matches import TESTS, write

ROOT = TESTS.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?:<!-- file: (\S+) -->\n)?```(\w*)\n(.*?)```", re.DOTALL)


def follow(page, folder):
    """Save each block that names a file, and run each shell block. Returns how many were run."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    commands = 0
    for name, language, code in BLOCK.findall((ROOT / page).read_text()):
        if name:
            write(folder, {name: code})
        elif language == "sh" and not code.startswith("make "):
            done = subprocess.run(
                ["bash", "-e", "-o", "pipefail", "-c", code],
                cwd=folder,
                env=os.environ | {"PATH": path},
                capture_output=True,
                text=True,
            )
            assert (done.returncode, "Traceback" in done.stdout) == (0, False), done
            commands += 1
    return commands


@pytest.mark.parametrize(
    "page_name",
    [
        "README.md",
        "docs/bots.md",
        "docs/commands.md",
        "docs/games.md",
        "docs/marks.md",
        "docs/openspiel.md",
        "docs/simulation.md",
    ],
)
def test_examples(tmp_path, page_name):
    assert follow(page_name, tmp_path) > 0


def test_your_first_game(tmp_path, page):
    follow("docs/first-game.md", tmp_path)
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.goto((tmp_path / "pig.html").as_uri())
    page.select_option("#bb-speed", "8")
    page.wait_for_function("TEST_ARENA.state === 'gameFinished'", timeout=90_000)
    assert max(page.evaluate("GAME.scene.data.scores")) >= 10
    assert errors == []
    assert page.locator("#bb-error").is_hidden()


@pytest.mark.parametrize("source", PAGES, ids=lambda path: path.name)
def test_links(source):
    for link in re.findall(r"\]\((?!http)([^)]+)\)", BLOCK.sub("", source.read_text())):
        name, _, anchor = link.partition("#")
        target = source.parent / name if name else source
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
            assert anchor in slugs, link
