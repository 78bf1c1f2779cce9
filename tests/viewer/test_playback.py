"""Seeking, stepping, speed and the keyboard."""

import pytest
from playwright.sync_api import expect

from tests.viewer import streams
from tests.viewer.host import script
from tests.viewer.pictures import BLUE, GREEN, RED, strip

STYLES = ["walker.js", "slider.js"]
AN_HOUR = 3_600_000


@pytest.fixture
def open_game(open_player):
    return lambda name: open_player(script(name), {"strip.png": strip(RED, GREEN, BLUE)})


def on_screen(host):
    picture = host.frame.evaluate("""async () => {
        await new Promise(requestAnimFrame);
        return TEST_ARENA.canvas.toDataURL();
    }""")
    return picture, host.lines("boardList"), host.lines("eventLog")


@pytest.mark.parametrize("style", STYLES)
def test_a_seek_shows_what_playing_shows(open_game, style):
    host = open_game(style)
    messages = streams.match(30)
    host.play(messages[:4], live=True)
    host.wait_for_turn(2)
    played = on_screen(host)
    host.send_together({"type": "messages", "messages": messages[4:]}, {"type": "seek", "turn": 30})
    host.wait_for_turn(30)
    later = on_screen(host)
    assert later[0] != played[0]
    assert later[1] == [f"after {n}" for n in range(1, 31)]
    host.seek(2)
    assert on_screen(host) == played


def test_a_seek_during_an_animation_leaves_nothing_of_it(open_game):
    host = open_game("walker.js")
    slow = streams.mid(2, animatableEvents=[{"number": 2, "ms": 9000}])
    host.play([streams.initial(), streams.mid(1), slow])
    host.frame.wait_for_function("GAME.walker?.x > 20")
    host.seek(1)
    assert host.frame.evaluate("GAME.walker.x") == 20
    assert host["#bb-error"].is_hidden()


def test_show_state_gets_a_copy_of_one_message_and_no_events(open_game):
    host = open_game("slider.js")
    host.send_together(
        {"type": "begin"},
        {"type": "messages", "messages": streams.match(1000)},
        {"type": "seek", "turn": 900},
    )
    host.wait_for_turn(900)
    host.seek(5)
    host.seek(900)
    shown = [state for state in host.frame.evaluate("shown") if "turn" in state]
    assert shown == [streams.mid(900), streams.mid(5), streams.mid(900)]
    assert host.frame.evaluate("eventsSeen") == 0


def test_a_slow_seek_shows_its_progress(open_player):
    host = open_player("GAME = { processAnimatableEvent(event, done) { window.go = done; } };")
    host.play(streams.match(1), catch_up=5)
    expect(host["#bb-seeking"]).to_be_visible()
    host.frame.evaluate("go()")
    host.wait_for_result()
    assert host["#bb-seeking"].is_hidden()


def test_every_clock_that_a_game_can_read_is_hurried_alike(open_player):
    host = open_player("""
        const read = () => [Date.now(), +new Date(), performance.now()];
        GAME = { processAnimatableEvent(event, done) {
          const before = read();
          let beats = 0;
          const beat = setInterval(() => beats++, 1000);
          clearTimeout(setTimeout(() => beats += 100, 10));
          cancelAnimationFrame(requestAnimationFrame(() => beats += 100));
          setTimeout((extra) => {
            clearInterval(beat);
            window.seen = [...read().map((now, i) => now - before[i]), beats, extra];
            done();
          }, 8500, new Date(2001, 1, 3).getFullYear());
        } };""")
    host.hurry_through(streams.match(1))
    assert host.frame.evaluate("seen") == [*[pytest.approx(8500, abs=1)] * 3, 8, 2001]


def test_a_state_with_no_animation_stays_long_enough_to_read(open_player):
    host = open_player("""
        var times = [];
        GAME = { processGameData(type, data, done) { times.push(performance.now()); done(); } };
    """)
    host.play(streams.match(1))
    host.wait_for_result()
    first, second, third = host.frame.evaluate("times")
    assert min(second - first, third - second) >= 500


def test_speed_sets_the_pace_of_the_games_clock(open_player):
    host = open_player("GAME = {};")
    host["#bb-speed"].select_option("0.25")
    real_ms = host.frame.evaluate("""async () => {
        const now = () => new Event("now").timeStamp;
        await new Promise(requestAnimFrame);
        const before = now();
        await TEST_ARENA.animate(200);
        return now() - before;
    }""")
    assert real_ms > 400


@pytest.mark.parametrize("how", ["instant", "skipToEnd", "reduced motion"])
def test_a_long_animation_can_be_cut_short(open_game, how):
    host = open_game("slider.js")
    if how == "reduced motion":
        host.page.emulate_media(reduced_motion="reduce")
        host.frame.wait_for_function("TEST_ARENA.reducedMotion")
    slow = streams.mid(1, animatableEvents=[{"number": 1, "ms": AN_HOUR}])
    host.play([streams.start(), streams.initial(), slow], live=True)
    host.frame.wait_for_function("eventsSeen === 1")
    if how == "instant":
        host["#bb-speed"].select_option("instant")
    elif how == "skipToEnd":
        host.send("skipToEnd")
    host.send("messages", messages=[streams.final(), streams.result()])
    host.wait_for_result()
    assert host["#bb-error"].is_hidden()


def test_buttons_scrubber_and_keys(open_player):
    host = open_player()
    board = host["#bb-text-board"]
    host.hurry_through(streams.match(9))
    for button, shown in [("back", 9), ("back", 8), ("start", 0), ("forward", 1)]:
        host[f"#bb-{button}"].click()
        expect(board).to_have_text(f"board {shown}")
    assert host["#bb-result"].is_hidden()
    host["#bb-scrubber"].fill("5")
    expect(host["#bb-position"]).to_have_text("Turn 5 of 9")
    board.click()
    for key, shown in [("ArrowRight", "board 6"), ("ArrowLeft", "board 5"), ("End", "the end")]:
        host.page.keyboard.press(key)
        expect(board).to_have_text(shown)
    host.send("key", key="Home")
    expect(board).to_have_text("board 0")
    for key in "+++-":
        host.page.keyboard.press(key)
    expect(host["#bb-speed"]).to_have_value("4")
    host.page.keyboard.press("Space")
    expect(board).to_have_text("the end")


def test_a_paused_match_stays_put_while_messages_arrive(open_player):
    host = open_player()
    messages = streams.match(3)
    host.play(messages[:3], live=True)
    host.wait_for_turn(1)
    host.frame.get_by_role("button", name="Pause").click()
    host.send("messages", messages=messages[3:])
    expect(host["#bb-position"]).to_have_text("Turn 1 of 3")
    host.frame.evaluate("new Promise((done) => setTimeout(done, 900))")
    assert host["#bb-text-board"].inner_text() == "board 1"
    host.frame.get_by_role("button", name="Play", exact=True).click()
    host.wait_for_result()
    host.frame.get_by_role("button", name="Watch again").click()
    expect(host["#bb-result"]).to_be_hidden()


def test_full_screen(open_player):
    host = open_player()
    host["#bb-full-screen"].click()
    host.frame.wait_for_function("document.fullscreenElement !== null")
