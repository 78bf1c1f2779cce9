"""Offering installed packages to Python bots."""

import json
import os
import random

import msgspec
import numpy
import pytest

from botbattle import UserError
from botbattle.bots.packages.installed import offerable_packages
from botbattle.execution.service import kept_execution
from botbattle.gamekit.folder import find_game
from botbattle.match.checks.runner import CheckedMatch
from botbattle.match.spec import Limits, MatchSpec
from tests.sandbox.walls import WAYS, use
from tests.support.matches import SAY_OK, STEADY, moves, run, say_ok, write, write_zip
from tests.support.packages import answering, install

NETWORK = """
import sys
import numpy

weights = numpy.load("weights.npy")
for board in sys.stdin:
    print("ok", (numpy.ones(len(weights), "f") @ weights).argmax())
"""


@pytest.fixture
def site(tmp_path, monkeypatch):
    """Stands for the server's own site-packages."""
    folder = tmp_path / "site"
    install(folder, "Tall_Tree", "import root", "root[deep]", "moss; python_version < '3'")
    install(folder, "root", "import soil", "soil; extra == 'deep'", "moss; extra == 'wet'")
    install(folder, "soil")
    install(folder, "moss")
    monkeypatch.syspath_prepend(folder)
    return folder


@pytest.mark.parametrize("way", [*WAYS, "none"])
def test_a_bot_gets_just_what_is_offered_and_what_that_needs(tmp_path, site, way, monkeypatch):
    sandbox = "off" if way == "none" else use(way, monkeypatch) and "on"
    names = ["tall_tree", "root", "soil", "moss", "msgspec", "botbattle"]
    bot = answering(tmp_path, f"[n for n in {names} if importlib.util.find_spec(n)]")
    assert moves(say_ok(bot, packages=["tall.tree"], sandbox=sandbox))[0] == f"ok {names[:3]}"
    assert moves(say_ok(bot, sandbox=sandbox))[0] == "ok []"

    simulator = answering(
        tmp_path, "__import__('soil') and __import__('botbattle').simulate().over"
    )
    match = say_ok(simulator, packages=["soil"], rules_in_bots=True, sandbox=sandbox)
    assert moves(match)[0] == "ok False"

    writer = answering(tmp_path, "open(__import__('soil').__file__, 'a').write('1/0')")
    match = say_ok(writer, packages=["soil"], sandbox=sandbox)
    assert match.reason == "crash" or (way == "none" and os.geteuid() == 0)
    assert (site / "soil/__init__.py").read_text() == ""


@pytest.mark.parametrize(
    ("megabytes", "way"),
    [(12, "both"), (60, "landlock")],
)
def test_a_numpy_bot_loads_its_weights_within_the_usual_limits(
    tmp_path, megabytes, way, monkeypatch
):
    use(way, monkeypatch)
    weights = numpy.random.default_rng(1).random((megabytes * 2**10, 256), "f")
    weights[:, 7] += 1
    bot = write(tmp_path, {"net/bot.py": NETWORK}).parent
    numpy.save(bot / "weights.npy", weights)
    match = say_ok(bot, packages=["numpy"], sandbox="on")
    assert (match.reason, set(moves(match))) == ("rules", {"ok 7"})
    assert match.messages[0]["limits"]["packages"] == ["numpy"]


def test_a_bot_that_imports_more_is_told_what_it_may(tmp_path, site, monkeypatch):
    bot = write(tmp_path, {"bot.py": "import moss"})
    assert "may import the standard library only." in say_ok(bot).detail
    install(tmp_path / "common", "fern")
    monkeypatch.setenv("BOTBATTLE_PYTHON_PACKAGES", str(tmp_path / "common"))
    assert "the standard library and fern, soil." in say_ok(bot, packages=["soil"]).detail
    assert "--rules-in-bots" in say_ok(write(tmp_path, {"bot.py": "import botbattle"})).detail


def test_the_common_folder_is_for_all_and_its_packages_may_be_named(tmp_path, site, monkeypatch):
    install(tmp_path / "common", "fern", "import soil", "soil")
    install(tmp_path / "common", "ivy")
    monkeypatch.setenv("BOTBATTLE_PYTHON_PACKAGES", str(tmp_path / "common"))
    bot = answering(tmp_path, "[__import__(name).__name__ for name in ('fern', 'ivy')]")
    assert moves(say_ok(bot, packages=["fern"]))[0] == "ok ['fern', 'ivy']"
    common = {each.name for each in offerable_packages() if each.is_common}
    assert common == {"fern", "ivy"}


def test_what_may_be_offered(site):
    install(site, "orphan", "", "absent")
    install(site, "helper", "", "botbattle")
    install(site, "chess-game")
    write(site, {"chess_game-1.0.dist-info/entry_points.txt": "[botbattle.games]\nchess = x"})
    offered = {each.name: each for each in offerable_packages()}
    assert offered.keys() >= {"numpy", "scipy", "tall-tree"}
    assert offered.keys().isdisjoint({"botbattle", "orphan", "helper", "chess-game"})
    assert (offered["numpy"].version, offered["numpy"].modules) == (numpy.__version__, ("numpy",))


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("nunpy", "nunpy is not installed.*pip install nunpy"),
        ("markdown_it", "module of the package markdown-it-py"),
        ("botbattle", "never offered"),
        ("numpy==2.0", "by its name alone"),
        ("../numpy", "by its name alone"),
    ],
)
def test_a_name_that_cannot_be_offered_is_bad_input(name, message):
    with pytest.raises(UserError, match=message):
        say_ok(STEADY, packages=[name])


@pytest.mark.parametrize(
    ("name", "message"), [("absent", "not installed"), ("rotten", "No module named 'unlisted'")]
)
def test_a_package_that_a_server_lacks_is_no_bots_loss(site, name, message):
    install(site, "rotten", "import unlisted")
    execution, game = kept_execution(sandboxed=False), find_game(str(SAY_OK))
    seat = execution.seat(game, str(STEADY))
    spec = MatchSpec(game, (seat, seat), 1, limits=Limits(packages=[name]))
    result = CheckedMatch.played(execution.job().match(spec)).result
    assert (result.outcome, message in result.detail) == ("void", True)


def test_limits_are_written_as_before_unless_something_is_offered():
    before = {"timeoutMs": None, "startupMs": 3000, "memoryMb": 512}
    assert json.loads(msgspec.json.encode(Limits(packages=[], rules_in_bots=False))) == before
    assert Limits(packages=["SciPy", "numpy", "scipy"]) == Limits(packages=("numpy", "scipy"))


def test_the_flag_and_a_large_zip_in_the_terminal(tmp_path):
    source = "import sys, idna\nsize = len(open('w', 'rb').read())\n"
    source += "for board in sys.stdin: print('ok', size)"
    files = {"bot.py": source, "w": random.Random(1).randbytes(11 * 2**20)}
    bot, out = write_zip(tmp_path / "bot.zip", files), tmp_path / "out"
    command = ["compare", SAY_OK, bot, STEADY, "--games", 2, "--out", out, "--json"]
    matches = json.loads(run(*command, "--package", "idna,h11").stdout)["matches"]
    assert [match["reason"] for match in matches] == ["rules", "rules"]
    assert "--package was h11,idna, and is now not set" in run(*command).stderr
