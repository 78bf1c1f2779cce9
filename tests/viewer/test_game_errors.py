"""A mistake in game.js is shown with its method and line, and the match plays on."""

import pytest

from tests.viewer import streams

MISTAKES = {
    "throws": ("missing.value = 1;", "missing is not defined", 3),
    "throws a string": ("throw 'no tiles';", "no tiles", 2),
    "rejects": ("return Promise.reject(new Error('no tiles'));", "no tiles", 3),
    "passes an error": ("done(new Error('no tiles'));", "no tiles", 3),
    "passes a string": ("done('no tiles');", "no tiles", 2),
    "never calls back": ("", "never called its callback", 2),
    "fails in a timer": ("setTimeout(() => missing(), 50);", "missing is not defined", 3),
    "fails in a frame": ("requestAnimFrame(() => missing());", "missing is not defined", 3),
    "fails in animate": ("return TEST_ARENA.animate(9, () => missing());", "missing is not", 3),
}


@pytest.mark.parametrize(("body", "words", "line"), MISTAKES.values(), ids=MISTAKES)
def test_a_failing_method_is_named(open_player, body, words, line):
    host = open_player(f"GAME = {{\n  processAnimatableEvent(event, done) {{\n{body}\n}} }};")
    host.hurry_through(streams.match(3))
    message = host["#bb-error"].inner_text()
    assert "GAME.processAnimatableEvent" in message
    assert f"game.js line {line}" in message
    assert words in message
    assert host["#eventLog [data-kind=error]"].all_text_contents() == [message]


def test_a_failing_draw_is_told_once(open_player):
    host = open_player("GAME = {\n drawBoard() {\n\n null.x; } };")
    host.hurry_through(streams.match(3))
    assert "GAME.drawBoard failed (game.js line 4)" in host["#bb-error"].inner_text()
    assert host["#eventLog [data-kind=error]"].count() == 1


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("GAME = {\n\n  oops oops\n};", "(game.js line 3): SyntaxError"),
        ("\ufeff// note\r\nconst GAME = missing();", "(game.js line 2): ReferenceError"),
        ("var Game = {};", "must set GAME"),
    ],
)
def test_a_script_that_cannot_load_gives_way_to_the_text_viewer(open_player, source, words):
    host = open_player(source)
    assert words in host["#bb-error"].inner_text()
    host.hurry_through(streams.match(1))
    host.play([streams.start(), streams.initial()])
    host.wait_for_turn(0)
    assert host["#bb-text-board"].inner_text() == "board 0"
    assert words in host["#bb-error"].inner_text()


@pytest.mark.parametrize("handler", ["function", "async function"])
def test_an_error_in_a_click_handler_is_shown(open_player, handler):
    host = open_player(f"GAME = {{}};\nTEST_ARENA.canvas.onclick = {handler} () {{\nmissing(); }};")
    host.hurry_through(streams.match(0))
    host["#GameCanvas"].click()
    assert "game.js line 3" in host.frame.wait_for_selector("#bb-error").inner_text()
