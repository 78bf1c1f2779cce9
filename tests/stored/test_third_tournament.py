"""A tournament folder in format 3, and extending older ones. The files are never made again."""

import json
import shutil

import pytest

from botbattle.tournament import run_tournament
from tests.support.matches import TESTS

STORED = TESTS / "stored/fixtures"
BIDS, BOTS = STORED / "second/tournaments/bids.zip", STORED / "second/tournaments/bots"
pytestmark = pytest.mark.filterwarnings("ignore:Carrying on")


def lines_in(folder):
    return (folder / "results.jsonl").read_text().splitlines(keepends=True)


def test_a_league_that_grew_is_carried_on(tmp_path):
    out = shutil.copytree(STORED / "third/tournament", tmp_path / "out")
    lines = lines_in(out)
    (out / "results.jsonl").write_text("".join(lines[1:4] + lines[5:-2]))
    field = [BOTS / name for name in ("a", "b", "c", "d@style=bold")]
    run_tournament(BIDS, field, players=3, games=6, options={"rounds": 2}, sandbox="off", out=out)
    assert sorted(lines_in(out)) == sorted(lines)


@pytest.mark.parametrize(
    ("folder", "game", "field", "options", "games"),
    [
        (
            "first/built-in-tournaments/tic-tac-toe",
            "tic-tac-toe",
            ["builtin:starter", "builtin:random", "builtin:blocker"],
            {},
            6,
        ),
        ("second/tournaments/solo", BIDS, [*BOTS.iterdir(), BOTS / "a@n=2"], {"rounds": 2}, 12),
    ],
)
def test_a_released_folder_is_extended(tmp_path, folder, game, field, options, games):
    out = shutil.copytree(STORED / folder, tmp_path / "out")
    lines = lines_in(out)
    result = run_tournament(game, field, options=options, sandbox="off", out=out, extend=True)
    assert (len(result.standings), len(result.matches)) == (len(field), games)
    assert lines_in(out)[: len(lines)] == lines and len(lines_in(out)) == games
    assert json.loads((out / "tournament.json").read_text())["botbattleTournament"] == 3
