"""Receipt format 1, as it was first released. The files are never made again."""

import shutil

from botbattle.tournament import grade, verify_receipt
from tests.support.matches import TESTS

STORED = TESTS / "stored/fixtures/fourth"
GAME = TESTS / "stored/fixtures/first/higher.zip"


def test_it_still_holds():
    found = verify_receipt(GAME, STORED / "marks/seven/receipt.json")
    assert (found.differences, found.games, found.receipt.mark) == ([], 4, 40)


def test_a_servers_still_holds_with_its_rank_its_late_day_and_its_override():
    found = verify_receipt(STORED / "higher.zip", STORED / "receipt.zip")
    final = found.receipt.final
    assert (found.differences, final.mark, final.finals.rank, final.late.days) == ([], 55, 2, 1)


def test_its_games_are_not_played_again(tmp_path):
    out, played = shutil.copytree(STORED / "marks", tmp_path / "marks"), []
    rubric, bots = STORED / "rubric.toml", [STORED / "seven.zip"]
    [mark] = grade(GAME, bots, rubric=rubric, out=out, on_progress=lambda *_: played.append(1))
    assert (mark.mark, played) == (40, [])
