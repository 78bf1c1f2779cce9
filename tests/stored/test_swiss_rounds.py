"""Swiss folders from before rounds were saved, and one from after. The files are never made again.

The large tournament's replays are left out.
"""

import json
import shutil

import pytest

from botbattle.tournament import run_tournament
from botbattle.tournament.formats import swiss
from tests.support.matches import TESTS, run
from tests.support.school import Contest, ServedSchool
from tests.tournament.cards import bots

STORED = TESTS / "stored/fixtures"
UNSAVED, GAME = STORED / "unsaved-rounds", STORED / "first/higher.zip"
pytestmark = pytest.mark.filterwarnings("ignore:Carrying on")


def games_in(folder):
    games = map(json.loads, (folder / "results.jsonl").read_text().splitlines())
    return {game["number"]: game for game in games}


def carry_on(tmp_path, folder, kept):
    """71 bots, which is too many to be paired as they once were. A round has 70 games."""
    out, games = shutil.copytree(folder, tmp_path / "out"), games_in(folder)
    (out / "results.jsonl").write_text("".join(json.dumps(games[n]) + "\n" for n in kept))
    field = bots(tmp_path, **{f"b{number:02}": number for number in range(71)})
    settings = {"format": "swiss", "games": 2, "rounds": 3, "timeout_ms": 30_000}
    return run_tournament(GAME, field, **settings, sandbox="off", out=out), games_in(out)


def test_a_round_that_was_partly_played_keeps_all_its_tables(tmp_path):
    folder = UNSAVED / "tournament"
    result, games = carry_on(tmp_path, folder, [*range(1, 100), 104, 107])
    then = games_in(folder)
    assert [games[n] for n in range(1, 141)] == [then[n] for n in range(1, 141)]
    tables = [frozenset(pairing.players) for pairing in result.pairings]
    assert len(set(tables)) == len(tables) == 3 * 36


def test_saved_rounds_are_used(tmp_path, monkeypatch):
    monkeypatch.setattr(swiss.PairedSwiss, "_draw", lambda *_: pytest.fail("It paired a round."))
    _, games = carry_on(tmp_path, STORED / "saved-rounds", range(1, 200))
    assert games == games_in(STORED / "saved-rounds")


def test_finals_that_were_killed_in_their_second_round_end_as_they_would_have(tmp_path):
    assert run("restore", UNSAVED / "backup.zip", "--data", tmp_path / "data").returncode == 0
    folder = tmp_path / "data/runs/1"
    before = (folder / "results.jsonl").read_text()
    with ServedSchool(tmp_path) as school:
        Contest(school, 1).finished()
    assert (folder / "results.jsonl").read_text().startswith(before)
    pairings = json.loads((folder / "pairings.json").read_text())
    tables = ["".join(name[-1] for name in each["players"]) for each in pairings]
    assert " ".join(tables) == "61 47 52 3 67 53 12 4 57 62 43 1"
