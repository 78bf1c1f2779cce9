"""The conversation with the page that holds the player."""

import pytest
from playwright.sync_api import expect

from tests.viewer import streams
from tests.viewer.host import script


def test_the_host_hears_page_states_positions_and_the_result(open_player):
    host = open_player(script("recorder.js"))
    expect(host["#bb-idle"]).to_be_visible()
    for state in ("uploaded", "uploaded", "loadingGame"):
        host.send("pageState", state=state)
    host.play(streams.match(2), live=True)
    host.wait_for_result()
    states = ["uploaded", "loadingGame", "gameStarted", "gameFinished"]
    assert host.heard("pageState", "state") == states
    assert host.heard("position", "turn") == [0, 1, 2, 2]
    assert host.heard("result", "result") == [streams.result(turns=2)]
    controls = [call for call in host.frame.evaluate("calls") if "setExtraGameControls" in call]
    assert controls == [f"setExtraGameControls {state}" for state in ["pageLoaded", *states]]
    assert host["#bb-idle"].is_hidden()


def test_only_the_host_is_obeyed(open_player):
    host = open_player()
    host.frame.evaluate("postMessage({ type: 'notice', level: 'error', text: 'forged' }, '*')")
    host.send_together(None, {"type": "constructor"})
    host.send("notice", level="warning", text="<b>Queued</b>")
    expect(host["#eventLog > div"]).to_have_text(["<b>Queued</b>"])


def test_beginning_again_forgets_a_match_that_is_still_animating(open_player):
    host = open_player(script("recorder.js"))
    endless = streams.mid(1, animatableEvents=["old"] * 5000)
    host.play([streams.start(), streams.initial(), endless, streams.final(), streams.result()])
    host.frame.wait_for_function("calls.includes('processAnimatableEvent done')")
    again = [streams.start(names=("gamma", "delta")), streams.initial(), streams.result(winner=2)]
    host.hurry_through(again)
    assert host.heard("result", "result") == [streams.result(winner=2)]
    assert host.lines("eventLog") == ["Demo: gamma vs delta (seed 7)", "delta wins!"]
    calls = host.frame.evaluate("calls")
    second_reset = calls.index("resetGameboard", calls.index("resetGameboard") + 1)
    assert calls[second_reset - 1] == "processAnimatableEvent done"
    assert ["processAnimatableEvent", "old"] not in calls[second_reset:]


def test_unknown_messages_are_ignored(open_player):
    host = open_player()
    messages = streams.match(2)
    messages.insert(3, {"messageType": "weather", "gameData": {"board": "rain"}})
    host.hurry_through(messages)
    assert host.lines("moveList") == ["1. alpha: move 1", "2. beta: move 2"]


def test_notices_outlast_a_seek(open_player):
    host = open_player()
    host.hurry_through(streams.match(2))
    host.send("notice", level="status", text="Saved")
    host.seek(1)
    assert "Saved" in host.lines("eventLog")
    assert "alpha wins!" not in host.lines("eventLog")


@pytest.mark.parametrize("width", [1366, 900, 390])
def test_nothing_needs_sideways_scrolling_and_a_laptop_needs_none(open_player, page, width):
    page.set_viewport_size({"width": width, "height": 768})
    host = open_player(script("recorder.js"))
    opening = [streams.start(human=1, names=("a" * 90, "b" * 90)), streams.initial()]
    host.play([*opening, streams.refusal(1, "No. " * 60, by="human", move="x" * 900)], live=True)
    host.prompt()
    expect(host["#bb-send"]).to_be_visible()
    spare_width, spare_height = host.frame.evaluate(
        "({ documentElement: e } = document, [innerWidth - e.scrollWidth, 640 - e.scrollHeight])"
    )
    assert spare_width >= 0
    assert spare_height >= 0 or width == 390
