import gzip
import json
import shutil
from pathlib import Path

import msgspec
import pytest

from botbattle import UserError
from botbattle.bots.languages import BY_ID
from botbattle.errors import MissingToolchainError
from botbattle.gamekit.folder import installed_games
from botbattle.tournament import grade, run_tournament, verify_receipt
from tests.support.matches import BIDS, run, variant_of, write
from tests.support.school import bot
from tests.tournament.marks.rubrics import HIGHER, RUBRIC, TEACHERS, marked, messages_in

DICE = "import os, random\nrandom.seed(os.environ['BOTBATTLE_SEED'])\n" + bot(
    "random.randrange(10)"
)
BOTS = {"nine": bot(9, "own"), "seven": bot(7), "five": bot(5), "one": bot(1), "bad": bot(1000)}


@pytest.fixture(scope="module")
def kept(tmp_path_factory):
    folder = tmp_path_factory.mktemp("marked")
    marked(folder, BOTS | {"broken": "def ("}, out=folder / "out")
    return folder / "out"


def test_the_command_gives_the_contracts_json(tmp_path):
    rubric = write(tmp_path, {"r.toml": RUBRIC, "a.py": bot(7), "b.py": "def (", "c.zip": "?"})
    write(tmp_path, TEACHERS)
    bots = [tmp_path / name for name in ("b.py", "a.py", "c.zip")]
    done = run("grade", HIGHER, *bots, "--rubric", rubric, "--json")
    broken, working, unreadable = json.loads(done.stdout)["marks"]
    assert done.returncode == 0
    assert working == {
        "name": "a",
        "mark": 70,
        "outOf": 100,
        "parts": [
            {"opponent": "three", "share": 1, "points": 40},
            {"opponent": "seven", "share": 0.5, "points": 30},
        ],
    }
    assert (broken["mark"], "SyntaxError" in broken["error"]) == (0, True)
    assert (unreadable["mark"], "c.zip" in unreadable["error"]) == (0, True)


def test_a_mark_depends_on_no_name_company_or_order(tmp_path):
    [alone], _ = marked(tmp_path, {"aaa": DICE})
    [*_, among], _ = marked(tmp_path, {"x": bot(8), "three": DICE + "#", "zzz": DICE}, jobs=2)
    assert 0 < alone.mark < 100
    assert msgspec.structs.replace(among, name="aaa") == alone


def test_a_bot_that_is_edited_before_its_build_is_not_marked_as_the_old_one(tmp_path):
    first, second = (write(tmp_path, {f"{name}/bot.py": bot(5)}) for name in "ab")
    rubric = write(tmp_path, {"rubric.toml": RUBRIC} | TEACHERS)
    with pytest.raises(UserError, match="changed just now"):
        # Two bots of one name bring a notice, once both have been read.
        grade(HIGHER, [first, second], rubric=rubric, on_notice=lambda _: first.write_text(bot(9)))


def test_marking_again_plays_only_what_changed(tmp_path):
    out, bots = tmp_path / "out", {"a": bot(5), "b": bot(9)}

    def again(rubric=RUBRIC):
        marks, played = marked(tmp_path, bots, rubric, out=out)
        assert all(verify_receipt(HIGHER, out / name).holds for name in bots)
        return [mark.mark for mark in marks], played

    assert again() == ([40, 100], 16)
    assert again() == ([40, 100], 0)
    assert again(RUBRIC.replace("40", "10")) == ([10, 70], 0)
    assert again(RUBRIC.replace("games = 4", "games = 6")) == ([40, 100], 8)
    bots["a"] = bot(1)
    assert again() == ([0, 100], 8)
    assert len(list(out.glob("*/*.gz"))) == 16
    next(out.glob("a/*.gz")).write_bytes(b"damaged")
    assert again() == ([0, 100], 1)
    assert again(RUBRIC.replace("30000", "20000"))[1] == 16


def test_a_fault_of_the_game_gives_no_mark_and_spares_the_others(tmp_path):
    body = "def get_winner(self):\n    return 1 // (self.numbers.count(13) - 1) and 1\n"
    rubric = write(tmp_path, {"r.toml": RUBRIC, "a.py": bot(13), "b.py": bot(9)} | TEACHERS)
    bots, game = [tmp_path / "a.py", tmp_path / "b.py"], variant_of(HIGHER, tmp_path, body)
    done = run("grade", game, *bots, "--rubric", rubric, "--json", "--out", tmp_path / "out")
    unlucky, other = json.loads(done.stdout)["marks"]
    assert (done.returncode, unlucky["mark"], other["mark"]) == (1, None, 50)
    assert "The game's own code is at fault" in unlucky["error"]
    assert not verify_receipt(game, tmp_path / "out/a").holds


def test_a_missing_compiler_gives_no_mark(tmp_path, monkeypatch):
    def lacking(language):
        if language.id == "c":
            raise MissingToolchainError("There is no gcc.")

    monkeypatch.setattr(type(BY_ID["c"]), "require_toolchain", lacking)
    rubric = write(tmp_path, {"r.toml": RUBRIC, "a.c": "int main() {}"} | TEACHERS)
    [mark] = grade(HIGHER, [tmp_path / "a.c"], rubric=rubric, out=tmp_path / "marks")
    assert (mark.mark, mark.error) == (None, "There is no gcc.")
    field = [tmp_path / "a.c", tmp_path / "teachers/seven.py", write(tmp_path, {"b.py": bot(1)})]
    run_tournament(HIGHER, field, games=2, out=tmp_path / "league")
    assert "There is no gcc." in "".join(map(Path.read_text, tmp_path.glob("league/*.json")))


def test_an_opponent_that_is_missing_or_does_not_build_stops_it(tmp_path):
    write(tmp_path, {"broken.py": "def ("})
    for opponent, said in [("gone.py", "There is no bot at"), ("broken.py", "An opponent")]:
        with pytest.raises(UserError, match=said):
            marked(tmp_path, {"a": bot(1)}, RUBRIC.replace("teachers/seven.py", opponent))


def test_two_parts_can_share_their_games(tmp_path):
    write(tmp_path, {f"{name}/bot.py": bot(3) for name in ("one", "other")})
    rubric = RUBRIC.replace("teachers/three.py", "one").replace("teachers/seven.py", "other")
    [mark], played = marked(tmp_path, {"a": bot(5)}, rubric, out=tmp_path / "out")
    assert (mark.mark, played, verify_receipt(HIGHER, tmp_path / "out/a").games) == (100, 4, 8)


def test_four_seats_with_forfeits_and_a_game_for_one(tmp_path):
    table = RUBRIC.replace("games = 4", "games = 4\nplayers = 4\n[options]\ndie = 1")
    bots = {"five": bot(5), "leaves": "input()\nprint(9)"}
    marks, _ = marked(tmp_path, bots, table, BIDS, out=tmp_path / "table")
    assert [[part.share for part in mark.parts] for mark in marks] == [[1, 0], [0, 0]]
    solo = "seed = 1\ngames = 3\n[options]\ndie = 1\n[[opponent]]\npoints = 10\nfull_at = 30"
    marks, _ = marked(tmp_path, bots, solo, BIDS, out=tmp_path / "solo")
    assert [(mark.mark, mark.parts[0].mean_score) for mark in marks] == [(5, 15), (3, 9)]
    checked = [verify_receipt(BIDS, each) for each in sorted(tmp_path.glob("*/*/receipt.json"))]
    assert [(each.differences, each.games) for each in checked] == [([], n) for n in (3, 3, 8, 8)]


@pytest.mark.parametrize("game", installed_games())
def test_each_built_in_games_receipt_holds(tmp_path, game):
    part = "full_at = 5000" if game == "tile-merge" else 'bot = "builtin:random"'
    rubric = f"seed = 1\ngames = 2\n[limits]\ntimeout_ms = 30000\n[[opponent]]\npoints = 1\n{part}"
    grade(game, ["builtin:starter"], rubric=write(tmp_path, {"r": rubric}), out=tmp_path / "out")
    found = verify_receipt(game, tmp_path / "out/starter/receipt.json")
    assert (found.differences, found.games) == ([], 2)


def test_replays_have_the_bots_log_and_none_of_the_opponents(kept):
    replays = [messages_in(path) for path in kept.glob("nine/*.gz")]
    assert (len(replays), "LOG-own" in str(replays), "teacher" in str(replays)) == (8, True, False)
    assert {player["name"] for each in replays for player in each[0]["players"]} == {
        "nine",
        "three",
        "seven",
    }


def test_every_receipt_holds_with_no_bot_at_hand(kept, tmp_path):
    for name in [*BOTS, "broken"]:
        shutil.copytree(kept / name, tmp_path / name)
        assert verify_receipt(HIGHER, tmp_path / name).differences == []
    done = run("grade", HIGHER, "--verify", tmp_path / "five/receipt.json")
    assert (done.returncode, "five: 40 out of 100" in done.stdout) == (0, True)
    done = run("grade", BIDS, "--verify", tmp_path / "five/receipt.json")
    assert (done.returncode, "The receipt is for higher" in done.stdout) == (1, True)


def set_in(value, path, new):
    *way, last = [int(step) if step.isdigit() else step for step in path.split(".")]
    for step in way:
        value = value[step]
    value[last] = new


@pytest.mark.parametrize(
    ("path", "new", "said"),
    [
        ("mark", 41, "the mark 40, not 41"),
        ("outOf", 40, "come to 100"),
        ("parts.1.share", 0.5, "make the parts"),
        ("terms.rubric.opponent.0.points", 50, "the mark 50, not 40"),
        ("terms.rubric.seed", 1, "not those that its rubric deals"),
        ("terms.rubric.limits.timeout_ms", 5, "For the limits"),
        ("terms.opponents.0.version", "0", "For the bots"),
        ("bot", "0", "For the bots"),
        ("games.1", [], "not those that its rubric deals"),
        ("games.1.0.ranks", [1, 2], "For the ranks"),
        ("games.1.0.replay", "gone.jsonl.gz", "Cannot read"),
    ],
)
def test_a_changed_receipt_does_not_hold(kept, tmp_path, path, new, said):
    file = shutil.copytree(kept / "five", tmp_path / "five") / "receipt.json"
    receipt = json.loads(file.read_text())
    set_in(receipt, path, new)
    file.write_text(json.dumps(receipt))
    assert said in " ".join(verify_receipt(HIGHER, file).differences)


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        ("five", '"winner":2', '"winner":1', "but the rules give 0.0"),
        ("five", '"move":"5"', '"move":"500"', "the rules refuse '500'"),
        ("five", '"board":"', '"board":"1', "another board"),
        ("bad", '"move":"1000"', '"move":"10"', "the rules allow '10', which was refused"),
    ],
)
def test_the_rules_catch_a_replay_that_was_forged_along_with_its_receipt(
    kept, tmp_path, name, old, new, said
):
    from botbattle.match.stream.replay import read_replay
    from botbattle.tournament.marks.folder import read_receipt
    from botbattle.tournament.marks.verifying import recorded_line

    file = shutil.copytree(kept / name, tmp_path / name) / "receipt.json"
    receipt = read_receipt(file)
    replay = file.with_name(receipt.games[1][0].replay)
    text = gzip.decompress(replay.read_bytes()).decode()
    replay.write_bytes(gzip.compress(text.replace(old, new).encode()))
    assert not verify_receipt(HIGHER, file).holds
    receipt.games[1][0] = recorded_line(receipt.games[1][0], read_replay(replay))
    file.write_bytes(receipt.as_json())
    assert said in " ".join(verify_receipt(HIGHER, file).differences)


def test_a_receipt_cannot_name_a_file_outside_its_folder(kept, tmp_path):
    text = (kept / "five/receipt.json").read_text().replace('"replay": "', '"replay": "../')
    with pytest.raises(UserError, match="is not a receipt"):
        verify_receipt(HIGHER, write(tmp_path, {"receipt.json": text}))
