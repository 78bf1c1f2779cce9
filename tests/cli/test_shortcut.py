"""A plain `play` line skips Typer's parser, and must mean what it would have meant there."""

import functools
import inspect
import os
import subprocess

import pytest
import typer

from botbattle.cli.commands.play import play
from botbattle.cli.shortcut import read_plain
from tests.support.matches import BOTBATTLE, SAY_OK, STEADY, run


def read_by_typer(words):
    read = {}
    app = typer.Typer()
    app.command()(functools.wraps(play)(lambda **arguments: read.update(arguments)))
    app(words, standalone_mode=False)
    return read


@pytest.mark.parametrize(
    "line",
    [
        "game a b",
        "--json game --seed 7 a --seed 008 b --watch -o x.gz",
        "game a b --output --json --from old.jsonl --turn 3 --sandbox off",
        "game a b --option x=1 --option y=2 --timeout-ms 1 --startup-ms 0 --memory-mb 64",
    ],
)
def test_a_plain_line_means_the_same(line):
    defaults = {name: each.default for name, each in inspect.signature(play).parameters.items()}
    assert defaults | read_plain(play, line.split()) == read_by_typer(line.split())


@pytest.mark.parametrize(
    "rest",
    ["", "b c", "b --help", "b --seed", "b --seed -1", "b --seed=1", "b --sandbox no", "-- b"],
)
def test_anything_else_is_left_to_typer(rest):
    with pytest.raises((LookupError, ValueError)):
        read_plain(play, ["game", "a", *rest.split()])


@pytest.mark.parametrize(("seed", "parsed"), [(["--seed", 7], False), (["--seed=7"], True)])
def test_both_ways_play(seed, parsed):
    listing_imports = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    done = run("play", SAY_OK, STEADY, STEADY, *seed, env=listing_imports)
    assert (done.returncode, "(seed 7)" in done.stdout) == (0, True)
    assert parsed or "pydantic" not in done.stderr


@pytest.mark.parametrize("style", [[], ["--json"]])
def test_a_reader_that_leaves_causes_no_traceback(style):
    command = [*BOTBATTLE, "play", SAY_OK, STEADY, STEADY, "--sandbox", "off", *style]
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    pipes = dict.fromkeys(["stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, env=buffered, **pipes) as engine:
        engine.stdout.close()
        assert (engine.stderr.read(), engine.wait()) == (b"", 1)
