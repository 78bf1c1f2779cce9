"""A contest's packages, its upload limit, and its late days."""

import io
import os
import random
import re
import socket
import zipfile

import httpx
import pytest
from playwright.sync_api import expect

from botbattle.bots.languages import BY_ID
from botbattle.filetree import MIB
from tests.support.matches import run, wait_until, write
from tests.support.packages import install
from tests.support.school import bot, in_minutes, text_of
from tests.web.arena.page import ArenaPage

IMPORTER = "import fern\n" + bot(9)
WEIGHTS = random.Random(1).randbytes(13 * MIB)  # Past the usual limit on a whole request too.
NETWORK = {
    "bot.py": f"assert len(open('weights', 'rb').read()) == {len(WEIGHTS)}\n{IMPORTER}",
    "weights": WEIGHTS,
}


@pytest.fixture(autouse=True)
def fern(tmp_path, monkeypatch):
    install(tmp_path / "site", "fern")
    monkeypatch.syspath_prepend(tmp_path / "site")


def stored_zip(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def token_of(student, contest):
    return student.press(f"{contest.page}/token", 200).text.partition('id="token">')[2][:43]


def terminal(contest, student):
    settings = {"BOTBATTLE_SERVER": contest.school.listen().url, "NO_PROXY": "127.0.0.1"}
    settings["BOTBATTLE_TOKEN"] = token_of(student, contest)
    return lambda *words: run(*words, env=os.environ | settings)


def test_offering_a_package_mends_trials_and_taking_it_back_makes_the_finals_stale(contest):
    ada, _ = contest.students(IMPORTER, bot(1))
    [version] = ada.get(f"{contest.api}/submissions").json()
    assert (version["state"], "standard library only" in version["report"]) == ("failed", True)
    assert "may import" not in ada.read(contest.page).partition("Versions")[0]

    contest.change(packages=" Fern,")
    assert ada.tried(version["id"])["state"] == "passed"
    told = ada.read(contest.page)
    assert "may import the standard library and fern." in told and "install fern==1.0" in told
    assert "packages from none to fern" in contest.teacher.read(f"{contest.manage}/history")
    contest.finals(publish=1)
    assert contest.standings("wins")[0][1] == 2
    assert not any(game["forfeits"] for game in ada.get(f"{contest.api}/matches").json())
    assert "the limits" not in contest.teacher.read(f"{contest.manage}/finals")

    contest.change(packages="")
    page = contest.teacher.read(f"{contest.manage}/finals")
    assert "A bot that imports fern will now crash" in page and "the limits" in page


def test_the_ladder_plays_with_the_packages_and_the_rules(school):
    contest = school.contest(packages="fern", shares_game=True, has_ladder=True)
    ada = contest.student("Ada Byron", f"import botbattle\nbotbattle.simulate()\n{IMPORTER}")
    assert "fern and the game's rules" in ada.read(contest.page)
    ladder = lambda: ada.get(f"{contest.api}/ladder").json()  # noqa: E731
    wait_until(lambda: any(rung["games"] for rung in ladder()["rungs"]), 60)
    assert ladder()["losses"] == []
    contest.change(has_ladder="")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"packages": "fern nunpy"}, "nunpy is not installed"),
        ({"packages": "numpy==2"}, "by its name alone"),
        ({"packages": "botbattle"}, "never offered"),
        ({"upload_mb": 101}, "less than or equal to 100"),
    ],
)
def test_what_cannot_be_allowed_is_refused_with_its_part_unfolded(contest, fields, message):
    settings = contest.USUAL | {"deadline": in_minutes(5)} | fields
    page = contest.teacher.press(f"{contest.manage}/settings", 200, **settings)
    assert message in text_of(page) and f'value="{next(iter(fields.values()))}"' in page.text
    assert '<details class="fold" open>' in page.text
    assert contest.teacher.get(contest.api).json()["packages"] == []


def test_a_new_round_starts_from_the_last_but_shares_no_other_game(school):
    contest = school.contest(packages="fern", upload_mb=20, shares_game=True)
    new_round = contest.teacher.find(f"{contest.manage}/settings", r'"([^"]*/new-round)"')
    for game, is_shared in (("higher", True), ("bids", False)):
        page = contest.teacher.get(f"{new_round}?game={game}").text
        fields = dict(re.findall(r'<input [^>]*?name="(\w+)"([^>]*)>', page))
        assert 'value="fern"' in fields["packages"] and 'value="20"' in fields["upload_mb"]
        assert ("checked" in fields["shares_game"]) == is_shared


def test_large_weights_by_the_api_and_the_command(school, tmp_path):
    contest = school.contest(packages="fern", upload_mb=11)
    ada = contest.student("Ada Byron")
    command, folder = terminal(contest, ada), write(tmp_path / "net", NETWORK).parent
    assert "limit of 11 MiB" in command("submit", folder).stderr
    assert "limit of 11 MiB" in ada.offer(contest, stored_zip(NETWORK), "net.zip").text

    contest.change(upload_mb=14)
    assert "Version 1 works" in command("submit", folder).stdout
    played = command("play", "higher", folder, "builtin:five", "--contest", contest.number)
    assert "net) wins" in played.stdout
    assert "this machine" not in played.stderr
    url, headers = (
        school.url + contest.api[1:],
        {"Authorization": "Bearer " + token_of(ada, contest)},
    )
    files = [("files", each) for each in (NETWORK | {"notes.txt": "2"}).items()]
    sent = httpx.post(f"{url}/submissions", files=files, headers=headers, trust_env=False)
    assert ada.tried(sent.json()["id"])["state"] == "passed"


def test_a_raised_limit_holds_for_that_contest_alone(school):
    raised, usual = school.contest(upload_mb=50), school.contest(title="Other Cup")
    entry = raised.student("Ada Byron").entry(raised)
    for path, megabytes, limit in [
        (f"{raised.api}/submissions", 53, 50),
        (f"/contests/entries/{entry}/upload", 53, 50),
        (f"/api/bots?contest={raised.number}", 53, 50),
        (f"{usual.api}/submissions", 13, 10),
        (f"/api/bots?contest={'9' * 30}", 13, 10),
        ("/api/bots?contest=x", 13, 10),
        ("/no/such/upload", 13, 10),
    ]:
        with socket.create_connection(("127.0.0.1", school.listen().port), timeout=30) as line:
            length = f"Content-Length: {megabytes * MIB}\r\nConnection: close"
            line.sendall(f"POST {path} HTTP/1.1\r\nHost: localhost\r\n{length}\r\n\r\n".encode())
            assert f"limit of {limit} MiB".encode() in line.makefile("rb").read(), path


def test_the_arena_gives_a_contests_allowance_to_its_class_and_its_game_alone(school):
    contest = school.contest(packages="fern", shares_game=True, startup_ms=9000)
    ada, stranger = contest.student("Ada Byron"), school.person()

    def start(person, game="higher", **more):
        wanted = {"game": game, "players": ["builtin:five"] * 2} | more
        return person.post("/api/matches", json=wanted)

    def limits(started):
        events = ada.get(f"/api/matches/{started.json()['id']}/events").text
        return events.partition('"limits":')[2].partition("}")[0]

    allowed = limits(start(ada, contest=contest.number))
    assert all(each in allowed for each in ('["fern"]', '"rulesInBots":true', ":9000"))
    asked = start(ada, limits={"packages": ["fern"], "rulesInBots": True})
    assert not any(each in limits(asked) for each in ("fern", "rulesInBots"))
    assert start(ada, "bids", contest=contest.number).status_code == 400
    assert start(stranger, contest=contest.number).status_code == 404
    upload = {"files": {"files": ("bot.py", bot(1))}, "params": {"contest": contest.number}}
    assert stranger.post("/api/bots", **upload).status_code == 404


def test_large_weights_from_the_contests_page_and_in_its_arena(page, school, tmp_path):
    contest = school.contest(packages="fern", upload_mb=14)
    ada, weights = contest.student("Ada Byron"), write(tmp_path, {"net.zip": stored_zip(NETWORK)})
    page.goto(f"{school.listen().url}accounts/login?next={contest.page}")
    page.get_by_label("Username").fill(ada.username)
    page.get_by_label("Password").fill(ada.password)
    page.get_by_role("button", name="Log in").click()
    page.get_by_label("Your bot").set_input_files(weights)
    page.get_by_role("button", name="Upload").click()
    expect(page.locator("#versions")).to_contain_text("Works")

    arena = ArenaPage(page, f"{school.url}?contest={contest.number}")
    arena.seat(2).select_option("builtin:five")
    with page.expect_file_chooser() as chooser:
        page.get_by_label("Upload a bot for player 1").click()
    with page.expect_response("**/api/bots?contest=*"):
        chooser.value.set_files(weights)
    expect(arena.seat(1).locator(":checked")).to_contain_text("net")
    arena.start()
    arena.hurry()
    expect(arena.verdict).to_contain_text("net wins")


def test_a_late_submission_is_said_to_be_late(contest, tmp_path):
    from botbattle.web.contests.models import Contest

    ada = contest.student("Ada Byron")
    entry = ada.get(contest.api).json()["entry"]
    assert (entry["closes"], entry["isLate"]) == (entry["deadline"], False)
    assert ada.offer(contest, bot(1)).json()["late"] is False

    row = Contest.objects.filter(pk=contest.number)
    contest.school.in_thread(lambda: row.update(deadline=in_minutes(-1), late_days=2))
    entry = ada.get(contest.api).json()["entry"]
    assert entry["closes"] > in_minutes(47 * 60) and entry["isLate"] and entry["isOpen"]
    done = terminal(contest, ada)("submit", write(tmp_path, {"bot.py": bot(2)}))
    assert (done.returncode, "It is late" in done.stdout) == (0, True)
    assert contest.teacher.offer(contest, bot(3), entry=entry["id"]).json()["late"] is False


def test_a_new_contest_leaves_a_language_that_the_server_lacks_unticked(school, monkeypatch):
    def version(language):
        raise language.missing("rustc")

    monkeypatch.setattr(type(BY_ID["rust"]), "version", version)
    page = school.teacher.get("/manage/contests/new?game=higher").text
    ticked = re.findall(r'name="languages" value="(\w+)"[^>]* checked', page)
    assert ("python" in ticked, "rust" in ticked) == (True, False)
    assert re.search("Not installed on this machine: .*Rust", page)
    assert "includes the source of its built-in opponents" in page
