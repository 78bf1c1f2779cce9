"""Rubrics for Higher and Bids, and bots whose marks are known."""

import gzip
import json

from botbattle.tournament import grade
from tests.support.matches import TESTS, write
from tests.support.school import bot

HIGHER = TESTS / "fixtures/games/higher"
RUBRIC = """
seed = 2027
games = 4

[limits]
timeout_ms = 30000

[[opponent]]
bot = "teachers/three.py"
points = 40
none_at = 0.25
full_at = 0.75

[[opponent]]
bot = "teachers/seven.py"
points = 60
"""
TEACHERS = {"teachers/three.py": bot(3, "teacher"), "teachers/seven.py": bot(7, "teacher")}


def marked(folder, bots, rubric=RUBRIC, game=HIGHER, **more):
    """`bots` are sources by name. Returns the marks, and how many games were played."""
    path, played = write(folder, {"rubric.toml": rubric} | TEACHERS), [0]
    files = [write(folder, {f"{name}.py": source}) for name, source in bots.items()]
    marks = grade(game, files, rubric=path, on_progress=lambda n, _: played.append(n), **more)
    return marks, played[-1]


def messages_in(path):
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]
