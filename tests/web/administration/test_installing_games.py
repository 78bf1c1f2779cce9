import json

import pytest

from tests.support.matches import write_zip
from tests.support.school import HIGHER, School, bot, higher_files, in_minutes, text_of
from tests.web.sample_games import sealed_files

VIEWER = "GAME = {{}}; // viewer number {}\n"


def upload(school, folder, files, status=302, name="Top Card.zip", **fields):
    zipped = write_zip(folder / name, {f"top/{path}": text for path, text in files.items()})
    sent = {"file": (zipped.name, zipped.read_bytes())}
    return school.teacher.press(
        "/manage/games/upload", status, files=sent, **{"trusted": "on"} | fields
    )


def test_a_game_is_checked_installed_updated_and_retired_and_old_replays_keep_theirs(tmp_path):
    first = higher_files() | {"game.js": VIEWER.format(1)}
    with School(tmp_path) as school:
        teacher = school.teacher
        assert "A game is trusted code" in teacher.read("/manage/games")
        teacher.press("/manage/games/upload", 400, files={"file": ("a.zip", b"")})
        broken = first | {"game.py": HIGHER.replace("def get_winner", "def get_winer")}
        assert "rename get_winer to get_winner" in text_of(upload(school, tmp_path, broken, 400))
        assert "has no game.py" in text_of(upload(school, tmp_path, {"a.txt": ""}, 400))
        assert teacher.get("/api/games/top-card").status_code == 404

        upload(school, tmp_path, first)
        upload(school, tmp_path, first, 409)
        upload(school, tmp_path, first, 400, game="higher")
        contest = school.contest("top-card")
        ada, _ = contest.student("Ada Byron"), contest.student("Ben Ode", bot(2))
        trial = f"/contests/replays/{ada.submit(contest, bot(1))['trialReplay']}"
        contest.finals(publish=1)
        link = ada.create(ada.finish("top-card", "builtin:five", "builtin:five") + "/share")["url"]

        upload(school, tmp_path, first | {"game.js": VIEWER.format(2)}, game="top-card")
        rules = {"file": ("New.HTML", b"<h1>New rules</h1>")}
        teacher.press("/manage/games/top-card/rules/upload", files=rules)
        assert VIEWER.format(2).strip() in ada.get("/games/top-card/player").text
        assert ada.read("/games/top-card/rules/") == "New rules"
        teacher.press("/manage/games/top-card/retire", 409)
        contest.change(deadline=in_minutes(0))
        teacher.press("/manage/games/top-card/retire")

    with School(tmp_path) as contest.school:
        teacher = contest.teacher
        assert "top-card" not in json.dumps(teacher.get("/api/games").json())
        assert teacher.get("/manage/contests/new?game=top-card").status_code == 404
        shared = teacher.create(f"/api{link}/open")
        for path in (
            trial,
            f"{contest.page}/results/site/player.html",
            f"/games/top-card/player?version={shared['version']}",
            f"/api/matches/{shared['id']}/replay.html",
        ):
            assert VIEWER.format(1).strip() in teacher.get(path).text, path
        assert teacher.read(f"{contest.page}/rules/") == "New rules"
        run = contest.finals()
        assert VIEWER.format(2).strip() in teacher.get(f"{run}/results/site/player.html").text
        teacher.press("/manage/games/top-card/retire", undo="")
        assert teacher.get("/api/games/top-card").json()["name"] == "Higher"

        teacher.press("/manage/games/tic-tac-toe/rules/upload", files=rules)
        assert teacher.read("/games/tic-tac-toe/rules/") == "New rules"
        teacher.press("/manage/games/tic-tac-toe/discard")
        assert "Tic-Tac-Toe" in teacher.read("/games/tic-tac-toe/rules/")


def test_a_version_that_a_broken_game_cannot_try_replaces_nothing_and_is_tried_later(tmp_path):
    with School(tmp_path) as school:
        contest, rules = school.contest(), tmp_path / "higher/game.py"
        ada = contest.student("Ada Byron", bot(1))
        contest.student("Ben Ode", bot(2))
        rules.write_text(HIGHER.replace("self.numbers.append", "self.oops.append"))
        assert (ada.submit(contest, bot(3))["state"], ada.active(contest)) == ("untried", [1])
        assert "Could not be tried" in school.teacher.read(f"{contest.manage}?show=failing")
        rules.write_text(HIGHER.replace('"limit"', '"renamed"'))
        contest.finals(publish=1)
        assert (ada.active(contest), contest.standings()[0]) == ([2], ("Ada B.",))


@pytest.mark.needs("javascript")
def test_a_zip_is_refused_for_a_broken_viewer_or_for_being_another_game(tmp_path):
    with School(tmp_path) as school:
        broken = higher_files() | {"game.js": "GAME = {"}
        assert "game.js cannot load" in text_of(upload(school, tmp_path, broken, 400))
        assert "no letter or digit" in text_of(
            upload(school, tmp_path, higher_files(), 400, "+.zip")
        )
        upload(school, tmp_path, higher_files(), name="Больше.zip")
        assert school.teacher.get("/api/games/больше").json()["name"] == "Higher"
        refused = upload(school, tmp_path, higher_files(), 409, game="tic-tac-toe")
        assert "holds Higher, not Tic-Tac-Toe" in text_of(refused)
        assert school.teacher.get("/api/games/tic-tac-toe").json()["name"] == "Tic-Tac-Toe"
        upload(school, tmp_path, higher_files(), game="tic-tac-toe", renamed="on")
        assert school.teacher.get("/api/games/tic-tac-toe").json()["name"] == "Higher"


def test_a_game_for_several_is_installed_says_how_many_and_is_played(tmp_path):
    with School(tmp_path) as school:
        teacher, files = school.teacher, sealed_files()
        too_many = files | {"game.py": files["game.py"].replace("(3, 4)", "(3, 9)")}
        assert "from 1 to 8" in text_of(upload(school, tmp_path, too_many, 400))
        upload(school, tmp_path, files)
        listed = teacher.read("/manage/games")
        assert "Sealed 3 or 4 players" in listed
        assert "Tic-Tac-Toe 2 players" in listed
        match = teacher.start("top-card", *["builtin:nine"] * 3, die=1)
        assert teacher.messages(match)[-1]["ranks"] == [1, 1, 1]
