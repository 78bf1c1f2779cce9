from playwright.sync_api import expect

from botbattle.viewer.document import export_html
from tests.viewer import streams

CRASH = streams.refusal(5, "It crashed.", move=None, stderr=["<b>Boom</b>"], ms=12.34)
CRASHED = [*streams.match(4)[:-2], CRASH, streams.final(), streams.result(reason="crash", winner=2)]


def inspect(open_player, messages):
    host = open_player()
    host.hurry_through(messages)
    host["#bb-tab-turn"].click()
    return host


def facts(host):
    return host["#bb-turn-title, #bb-turn dd"]


def test_it_follows_the_turn_on_screen_and_the_chart_seeks(open_player):
    host = inspect(open_player, streams.match(10))
    host.seek(3)
    expect(facts(host)).to_have_text(
        ["Turn 3: alpha", "sent 3", "move 3", "log 3", "1 ms of 3,000 ms"]
    )
    expect(host["#bb-wrong"]).to_be_hidden()
    width = host["#bb-chart"].bounding_box()["width"]
    host["#bb-chart"].click(position={"x": width * 0.75, "y": 20})
    host.wait_for_turn(8)
    expect(host["#bb-turn-title"]).to_have_text("Turn 8: beta")
    host["#bb-play-on"].click()
    host.wait_to_hear({"type": "playOn", "turn": 8})


def test_it_goes_to_the_board_on_which_a_bot_failed_and_gives_its_inputs(open_player):
    host = inspect(open_player, CRASHED)
    host.seek(1)
    host["#bb-wrong"].click()
    host.wait_for_turn(4)
    expect(facts(host)).to_have_text(
        ["Turn 5: alpha", "sent 5", "", "<b>Boom</b>", "12.3 ms of 3,000 ms"]
    )
    expect(host["#bb-turn-fault"]).to_have_text("Refused: It crashed.")
    with host.page.expect_download() as download:
        host["#bb-inputs"].click()
    assert download.value.path().read_text() == "sent 1\nsent 3\nsent 5\n"


def test_a_hidden_turn_shows_nothing_and_has_no_inputs(open_player):
    messages = streams.match(2)
    messages[3]["turn"] = {"player": 2}
    host = inspect(open_player, messages)
    expect(facts(host)).to_have_text(["Turn 2: beta", "", "", "", "Hidden"])
    expect(host["#bb-inputs"]).to_be_disabled()


def test_an_export_has_it_too_but_cannot_play_on(page, make_game, tmp_path):
    (tmp_path / "match.html").write_text(export_html(make_game(), CRASHED))
    page.goto((tmp_path / "match.html").as_uri() + "#turn=2")
    page.get_by_role("button", name="This turn").click()
    expect(page.locator("#bb-turn-move")).to_have_text("move 2")
    expect(page.locator("#bb-play-on")).to_be_hidden()
