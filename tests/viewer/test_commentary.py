"""The text viewer, the lists that the player fills itself, and the verdict."""

import json

import pytest
from playwright.sync_api import expect

from tests.viewer import streams
from tests.viewer.host import script


def test_the_text_viewer_shows_a_board_or_else_readable_json(open_player):
    host = open_player()
    data = {"grid": [[1, 2], [3, 4]], "note": "<b>hi</b>"}
    drawn = streams.initial(gameData={"board": "X .\n. O", "score": 3})
    host.hurry_through([drawn, streams.final(gameData=data), streams.result()])
    shown = host["#bb-text-board"].inner_text()
    assert json.loads(shown) == data
    assert "    [1,2],\n    [3,4]\n" in shown
    host.seek(0)
    expect(host["#bb-text-extra"]).to_have_text('{"score":3}')
    assert host["#bb-text-board"].inner_text() == "X .\n. O"


def test_the_lists_are_filled_from_turns(open_player):
    host = open_player()
    hidden = {"messageType": "midGameState", "gameData": {"board": "?"}, "turn": {"player": 2}}
    passed = streams.mid(3, debugData=None, turn=streams.turn(3, move=None, stderr=[]))
    host.hurry_through([*streams.match(1)[:3], hidden, passed, streams.result()])
    assert host.lines("moveList") == [
        "1. alpha: move 1",
        "2. beta: (hidden)",
        "3. alpha: (no move)",
    ]
    assert host.lines("stdout") == ['Player 1: "move 1"']
    assert host.lines("stderr") == ['Player 1: "log 1"']
    assert host.lines("boardList") == ["after 1", "sent 3"]


def test_a_game_that_lists_debug_data_is_left_to_it_but_for_a_private_log(open_player):
    host = open_player(script("slider.js"))
    messages = streams.match(2)
    messages[0]["players"][1]["private"] = True
    host.hurry_through(messages)
    assert host.lines("moveList") == []
    assert host.lines("stderr") == ['Player 2: "log 2"']


def test_a_long_match_keeps_few_lines_in_the_page_and_the_rest_at_hand(open_player):
    host = open_player()
    host.hurry_through(streams.match(10_000))
    moves = host.lines("moveList")
    assert (len(moves), moves[-1]) == (300, "10000. beta: move 10000")
    expect(host["#moveList > div"].last).to_be_in_viewport()
    host["section:has(> #moveList) > button"].click()
    assert host.lines("moveList")[0] == "9401. alpha: move 9401"


def test_a_crash_is_shown_with_the_end_of_the_log(open_player):
    host = open_player()
    log = [*(f"line {n}" for n in range(100)), "ZeroDivisionError"]
    crash = streams.refusal(1, "It exited with status 1.", move=None, stderr=log)
    verdict = streams.result(winner=2, reason="crash", detail="alpha crashed.", scores=[0, 5])
    host.hurry_through([streams.start(), streams.initial(), crash, streams.final(), verdict])
    banner = host["#bb-result"].inner_text()
    assert banner.startswith("beta wins!")
    assert "alpha crashed." in banner
    assert banner.endswith("line 99\nZeroDivisionError")
    assert "line 50" not in banner
    assert "score 5 · winner" in host["#bb-seat-2"].inner_text()


@pytest.mark.parametrize(
    ("outcome", "reason", "headline"),
    [
        ("draw", "turn_limit", "It's a draw"),
        ("unknown", "rules", "Game over"),
        ("void", "aborted", "Match stopped"),
        ("void", "game_error", "The game itself broke"),
        ("void", "something_new", "No result"),
    ],
)
def test_a_match_with_no_winner_and_no_states(open_player, outcome, reason, headline):
    host = open_player(script("recorder.js"))
    detail = "Traceback:\n  game.py, line 3"
    verdict = streams.result(outcome=outcome, winner=None, reason=reason, detail=detail)
    host.play([streams.start(), verdict], live=True)
    host.wait_for_result()
    assert host["#bb-verdict"].inner_text() == headline
    assert host["#bb-detail"].inner_text() == detail
    assert host.heard("pageState", "state") == ["gameFinished"]
