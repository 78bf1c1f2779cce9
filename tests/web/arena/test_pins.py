"""A loss becomes a test."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import check
from tests.support.matches import run, wait_until, write
from tests.web.sample_games import SAYS

FIRST_FREE = "while board := input():\n    print(board[2:].index('0'))\n"
CENTRE_FIRST = FIRST_FREE.replace("print(", "print(4 if board[6] == '0' else ")


def try_pins(visitor, player, *positions):
    asked = {"game": "say-ok", "player": player, "positions": positions}
    return visitor.post("/api/positions/check", json=asked)


@pytest.mark.needs("axe-core")
def test_a_pin_is_tried_at_each_run_and_its_file_works_in_the_terminal(arena, tmp_path):
    page, status = arena.page, arena.page.locator("#pins [role=status]")
    arena.choose("tic-tac-toe", "code", "builtin:perfect")
    arena.code("tic-tac-toe")
    expect(page.locator("#pins")).to_be_hidden()
    arena.run(FIRST_FREE)
    arena.hurry()
    expect(arena.verdict).to_have_text("perfect wins!")
    arena.player.get_by_label("Go to the start").click()
    arena.player.get_by_label("Step forward").click()
    arena.player.get_by_role("button", name="This turn").click()
    arena.player.get_by_role("button", name="Pin this position").click()
    expect(page.locator("#pin pre")).to_have_text("1;000000000")
    expect(page.get_by_label("Wrong moves")).to_have_value("0")
    expect(page.locator("#pin").get_by_label("Name")).to_have_value(
        "Turn 1, player 1: my_bot v1 vs perfect"
    )
    page.get_by_label("Right moves").fill("0")
    page.get_by_role("button", name="Save the pin").click()
    expect(page.locator("#pin [role=alert]")).to_contain_text("in both lists")
    check(page)
    page.get_by_label("Right moves").fill("")
    page.locator("#pin").get_by_label("Name").fill("<b>Open</b>")
    page.get_by_role("button", name="Save the pin").click()
    expect(status).to_have_text("my_bot v1 passes 0 of 1")
    expect(page.locator("#pins li p")).to_have_text("Fails <b>Open</b>")
    check(page)

    page.reload()
    arena.code("tic-tac-toe")
    arena.run(CENTRE_FIRST)
    expect(status).to_have_text("my_bot v2 passes 1 of 1")

    page.locator("#pins summary").click()
    with page.expect_download() as download:
        page.locator("#savePins").click()
    download.value.save_as(file := tmp_path / "positions.json")
    bot = write(tmp_path, {"first.py": FIRST_FREE})
    done = run("check", "tic-tac-toe", bot, "--positions", file, "--timeout-ms=30000")
    assert 'FAIL  <b>Open</b>: It played "0", which is wrong.' in done.stdout

    page.get_by_label("Remove <b>Open</b>").click()
    expect(page.locator("#pins li")).to_have_count(0)
    page.locator("#editorPane [type=file]").set_input_files(file)
    expect(page.locator("#pins li p")).to_have_text("Passes <b>Open</b>")
    page.get_by_role("button", name="Undo remove").click()
    expect(page.get_by_role("button", name="Undo remove")).to_be_hidden()
    expect(page.locator("#pins li")).to_have_count(1)


def test_a_login_keeps_its_own_pins_and_a_board_is_pinned_once(contest):
    ada, ben = contest.student("Ada Byron"), contest.student("Ben Ode")
    path = "/api/drafts/higher/pins"
    ada.post(path, json={"add": [{"board": "a", "wrong": ["1"]}, {"board": "b"}]})
    ada.post(path, json={"add": [{"board": "a", "right": ["2"]}, {"board": "c"}]})
    ada.post(path, json={"remove": [{"board": "b"}, {"board": "gone"}]})
    for too_much in ([{"board": str(n)} for n in range(49)], [{"board": "x" * 400_000}]):
        assert "takes 50 pins" in ada.post(path, json={"add": too_much}).json()["detail"]
    assert ada.get(path).json() == [{"board": "a", "right": ["2"]}, {"board": "c"}]
    assert ben.get(path).json() == []


def test_only_a_visitors_own_bot_is_tried(site, visitor):
    mine = visitor.player(SAYS.format("ok"))
    [result] = try_pins(visitor, mine, {"board": "a", "right": ["ok"]}).json()
    assert result == {"state": "passed", "detail": 'It played "ok".', "log": []}
    assert try_pins(site.visitor(), mine, {"board": "a"}).status_code == 404
    code = visitor.create(f"/api/bots/{mine.removeprefix('upload:')}/share")["code"]
    for player in (f"shared:{code}", "human", __file__):
        assert try_pins(visitor, player, {"board": "a"}).status_code == 400
    assert try_pins(visitor, mine, {"bord": "a"}).status_code == 400


def test_a_new_check_takes_the_place_of_one_that_is_running(site, visitor):
    stuck = visitor.player("import time\ninput()\ntime.sleep(60)\n")
    quick = visitor.player(SAYS.format("ok"), "quick.py")
    with ThreadPoolExecutor(1) as thread:
        first = thread.submit(try_pins, visitor, stuck, {"board": "a"})
        # Whichever request came second is the one that stands, so ask until that is this one.
        wait_until(lambda: try_pins(visitor, quick, {"board": "a"}) and first.done())
    assert first.result().status_code == 409
    assert try_pins(visitor, quick, {"board": "a"}).json()[0]["state"] == "passed"
