"""When a person is asked for a move, and what is sent."""

import pytest
from playwright.sync_api import expect

from tests.viewer import streams
from tests.viewer.host import script

OPENING = [streams.start(human=1), streams.initial(enableHumanInput=True)]


@pytest.fixture
def host(open_player):
    return open_player(script("recorder.js"))


def ask(host, messages=OPENING, **prompt):
    host.play(messages, live=True)
    host.prompt(**prompt)
    expect(host["#bb-send"]).to_be_visible()


def test_input_is_offered_after_the_events_and_emptied_on_send(host):
    ask(host, [streams.start(human=2), streams.initial(), streams.mid(1, enableHumanInput=[])])
    host["#choice"].fill("4")
    host["#bb-send"].click()
    host.wait_to_hear({"type": "move", "move": "choose;4"})
    assert host.frame.evaluate("calls")[-3:] == [
        "processAnimatableEvent done",
        "setHumanInputElements",
        "getMoveFromHumanInputElements",
    ]
    assert host["#humanInputElements"].inner_html() == ""
    assert host["#bb-send"].is_hidden()


def test_a_refused_move_shows_its_reason_and_asks_again(host):
    ask(host)
    host["#choice"].press("Enter")
    host.send("messages", messages=[streams.refusal(1, "Pick <b>1</b> to 5.", by="human")])
    host.prompt()
    expect(host["#bb-refusal"]).to_contain_text("Pick <b>1</b> to 5.")
    host["#choice"].fill("2")
    host["#choice"].press("Enter")
    host.wait_to_hear({"type": "move", "move": "choose;2"})
    assert host.heard("move", "move") == ["choose;", "choose;2"]


@pytest.mark.parametrize(
    "news", [{"type": "prompt", "prompt": None}, {"type": "messages", "messages": [streams.mid(1)]}]
)
def test_a_withdrawn_prompt_or_a_new_state_clears_the_input(host, news):
    ask(host)
    host.send_together(news)
    expect(host["#humanInputElements"]).to_be_empty()
    expect(host["#bb-send"]).to_be_hidden()
    assert host.frame.evaluate("TEST_ARENA.humanPlayer") is None


def test_a_repeated_prompt_keeps_what_was_typed_and_counts_down_when_time_is_short(host):
    ask(host)
    host["#choice"].fill("half")
    assert host["#bb-countdown"].is_hidden()
    host.prompt(seconds_left=9)
    expect(host["#bb-countdown"]).to_contain_text("s left")
    assert host["#choice"].input_value() == "half"


@pytest.mark.parametrize(("live", "prompted"), [(False, True), (True, False)])
def test_nobody_is_asked_in_a_replay_or_without_a_prompt(host, live, prompted):
    host.play(OPENING, live=live)
    if prompted:
        host.prompt()
    host.wait_for_turn(0)
    host.sync()
    assert "setHumanInputElements" not in host.frame.evaluate("calls")
    assert host.frame.evaluate("TEST_ARENA.sendMove('x')") is False


def test_after_a_reload_only_the_last_state_asks(host):
    past = [*OPENING, *(streams.mid(n, enableHumanInput=n % 2 == 0) for n in range(1, 7))]
    host.play(past, live=True, catch_up=len(past))
    host.prompt()
    expect(host["#choice"]).to_be_visible()
    assert host.frame.evaluate("calls").count("setHumanInputElements") == 1


def test_looking_back_hides_the_input_until_the_person_returns(host):
    ask(host, [*OPENING, streams.mid(1), streams.mid(2, enableHumanInput=True)])
    host.seek(1)
    assert host["#bb-send"].is_hidden()
    host["#bb-return"].click()
    expect(host["#choice"]).to_be_visible()


def test_a_click_on_the_board_is_one_move(open_player):
    host = open_player("""
        GAME = {};
        TEST_ARENA.canvas.onclick = () => TEST_ARENA.sendMove("seat " + TEST_ARENA.humanPlayer);
    """)
    ask(host, player=2)
    host["#GameCanvas"].dblclick()
    host.wait_to_hear({"type": "move"})
    host.sync()
    assert host.heard("move", "move") == ["seat 2"]


@pytest.mark.parametrize(
    ("source", "enabled"),
    [
        (None, True),
        ("GAME = {};", True),
        ("GAME = { setHumanInputElements() { missing(); } };", True),
        (script("recorder.js"), 0),
    ],
    ids=["text viewer", "no controls", "broken controls", "not enabled"],
)
def test_a_text_box_stands_in_for_the_games_controls(open_player, source, enabled):
    host = open_player(source)
    ask(host, [streams.start(human=1), streams.initial(enableHumanInput=enabled)], board="1;<x>")
    assert host["#bb-prompt-board"].text_content() == "1;<x>"
    host["#bb-move"].press("Enter")
    host["#bb-move"].press_sequentially("f k-4")
    host["#bb-move"].press("Enter")
    host.wait_to_hear({"type": "move"})
    assert host.heard("move", "move") == ["f k-4"]
    assert host["#bb-speed"].input_value() == "1"


def test_a_games_own_button_and_the_text_box_share_one_row_beside_an_editor(open_player):
    host = open_player("""GAME = { setHumanInputElements() {
        $("#humanInputElements").append("<button id='own'>Shuffle</button>");
    } };""")
    host.page.set_viewport_size({"width": 864, "height": 768})
    messages = [streams.start(human=1), streams.initial(enableHumanInput=True)]
    ask(host, messages, board="1;32112;100000000000002")
    tops = [host[part].bounding_box()["y"] for part in ("#own", "#bb-move", "#bb-send")]
    assert max(tops) - min(tops) < 10
