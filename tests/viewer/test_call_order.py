"""The order of GAME calls, and what each call is given."""

import pytest

from tests.viewer import streams
from tests.viewer.host import script

TILES = {"player1Tiles": [3, 4, 3, 4, 4], "player2Tiles": [1, 4, 1, 2, 3]}
STARTED = TILES | {"turnDescription": "The game has started"}
MOVED = TILES | {"turnDescription": "Player 1 moves forward 4 spaces."}
WON = {
    "player1Tiles": [3, 2, 3, 3, 3],
    "player2Tiles": [3, 3, 2, 3, 2],
    "turnDescription": "Player 2 has won the game.",
}
MOVE = {"event": "move", "data": {"player": "player1", "endPosition": 4, "startPosition": 0}}
DEBUG = {
    "board": "1;34344;000010000000002",
    "stderr": ['Player 1: "1;34344;100000000000002"'],
    "stdout": 'Player 1: "move;4"',
}
EXAMPLES = [
    {"messageType": "initialGamestate", "gameData": STARTED},
    {
        "messageType": "midGamestate",
        "animatableEvents": [MOVE],
        "gameData": MOVED,
        "debugData": DEBUG,
    },
    {"messageType": "finalGamestate", "gameData": WON},
]


def as_written(state):
    return state | {"enableHumanInput": False}


def as_streamed(state):
    written = state["messageType"]
    canonical = written.replace("Gamestate", "GameState")
    return as_written(state) | {"messageType": canonical, "gameMessageType": written}


@pytest.mark.parametrize("spell", [as_written, as_streamed])
def test_the_specifications_example_states_with_slow_callbacks(open_player, spell):
    host = open_player(script("recorder.js"))
    host.play([spell(state) for state in EXAMPLES], live=True)
    host.wait_to_hear({"type": "pageState", "state": "gameFinished"})
    assert host.frame.evaluate("calls") == [
        "setExtraGameControls pageLoaded",
        "setExtraGameControls gameStarted",
        "resetGameboard",
        "resetGameboard done",
        "drawBoard",
        ["processGameData", "initialGamestate", STARTED],
        "processGameData done",
        ["processGameData", "midGamestate", MOVED],
        "processGameData done",
        ["processDebugData", "midGamestate", DEBUG],
        "processDebugData done",
        ["processAnimatableEvent", MOVE],
        "processAnimatableEvent done",
        ["processGameData", "finalGamestate", WON],
        "processGameData done",
        "setExtraGameControls gameFinished",
    ]


def test_events_wait_for_each_other_and_absent_data_is_not_handed_over(open_player):
    host = open_player(script("recorder.js"))
    bare = {"messageType": "midGameState", "animatableEvents": ["first", "second"]}
    host.hurry_through([{"messageType": "initialGameState"}, bare, streams.result()])
    assert host.frame.evaluate("calls")[5:-1] == [
        ["processAnimatableEvent", "first"],
        "processAnimatableEvent done",
        ["processAnimatableEvent", "second"],
        "processAnimatableEvent done",
    ]


def test_the_board_is_drawn_only_while_a_game_is_shown(open_player):
    host = open_player(script("recorder.js"))
    host.frame.evaluate("new Promise((done) => setTimeout(done, 100))")
    assert host.frame.evaluate("draws") == 0
    host.hurry_through(streams.match(0))
    host.frame.wait_for_function("(n) => draws > n + 3", arg=host.frame.evaluate("draws"))


def test_methods_get_copies_and_are_called_on_game(open_player):
    host = open_player("""
        GAME = {
          boards: [],
          processGameData: function (type, data, done) {
            this.boards.push(data.board); data.board = "spoiled"; done();
          },
          processAnimatableEvent: function (event, done) {
            this.boards.push(event.number++); done();
          },
        };""")
    host.hurry_through(streams.match(2))
    host.seek(1)
    once = ["board 0", "board 1", 1]
    assert host.frame.evaluate("GAME.boards") == [*once, "board 2", 2, "the end", *once]


def test_missing_methods_are_skipped(open_player):
    host = open_player("GAME = {};")
    host.hurry_through(streams.match(2))
    assert host["#bb-error"].is_hidden()
    assert host["#bb-verdict"].inner_text() == "alpha wins!"


def test_a_promise_can_stand_for_a_callback(open_player):
    host = open_player("""
        var log = [];
        const GAME = {
          async processAnimatableEvent(event) {
            log.push("began " + event.number);
            await new Promise((resolve) => setTimeout(resolve, 900));
            log.push("ended " + event.number);
          },
        };""")
    host.hurry_through(streams.match(2))
    assert host.frame.evaluate("log") == ["began 1", "ended 1", "began 2", "ended 2"]
    assert host["#bb-error"].is_hidden()


def test_a_callback_called_twice_counts_once(open_player):
    host = open_player("""
        var seen = [];
        GAME = { processAnimatableEvent(event, done) { seen.push(event.number); done(); done(); } };
    """)
    host.hurry_through(streams.match(3))
    assert host.frame.evaluate("seen") == [1, 2, 3]


def test_a_sloppy_script_may_use_any_name(open_player):
    host = open_player("""
        function Map() {} function Set() {} function Promise() {}
        var parent = 1, history = [], viewer = 2, clock = 3, game = 4;
        let stage = 5, lists = 6, playback = 7;
        undeclared = 0;
        GAME = { processAnimatableEvent: function (event, done) {
          (function () { ++undeclared % 3 ? requestAnimFrame(arguments.callee) : done(); })();
        } };""")
    host.hurry_through(streams.match(2))
    assert host["#bb-error"].is_hidden()
    assert host.frame.evaluate("undeclared") == 6
