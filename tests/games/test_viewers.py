"""The built-in games' viewers. Most checks are in viewers.test.mjs, which needs no browser."""

import json
from pathlib import Path

import pytest

from botbattle.gamekit.folder import find_game
from tests.games.cases import cases_of
from tests.games.playing import GAMES, is_general, movers, new_game, play, seats_of
from tests.support.matches import STEADY
from tests.support.node import run_node_tests
from tests.viewer.host import Host

# The idle motion reads this clock, so with it stopped, equal positions give equal pictures.
PICTURE = """(now) => {
    const { canvas, context } = TEST_ARENA;
    performance.now = () => now;
    GAME.drawBoard();
    const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
    return new Int32Array(data.buffer).reduce((hash, pixel) => (Math.imul(hash, 31) + pixel) | 0);
}"""


def opening(game_id, game):
    """Messages that show this position to a person in every seat."""
    seats, version = (game.player_count, 2) if is_general(game_id) else (2, 1)
    names = ["You", *["<b>long</b> " * 30] * (seats - 1)]
    players = [{"name": name, "kind": "human"} for name in names]
    data = game.get_initial_game_state().game_data
    return [
        {"messageType": "matchStart", "format": version, "players": players},
        {"messageType": "initialGameState", "enableHumanInput": True, "gameData": data},
    ]


def click_cases(game_id):
    for name, game, moves in cases_of(game_id).clicks():
        yield {
            "name": f"{game_id}, {name}",
            "game": game_id,
            "messages": opening(game_id, game),
            "seat": movers(game)[0],
            "moves": list(moves.items()),
        }


def match_cases(game_id):
    fewest, most = seats_of(game_id)
    rival = "builtin:random" if fewest > 1 else "builtin:starter"
    endings = {"finished": (fewest, rival), "forfeited": (most, STEADY)}
    for ending, (seats, last) in endings.items():
        match = play(game_id, *["builtin:starter"] * (seats - 1), last, seed=4)
        yield {"name": f"{game_id}, {ending}", "game": game_id, "messages": match.messages}


@pytest.mark.needs("javascript", "jsdom")
def test_clicking_and_seeking(tmp_path):
    clicks = [case for game_id in GAMES for case in click_cases(game_id)]
    matches = [case for game_id in GAMES for case in match_cases(game_id)]
    cases = tmp_path / "cases.json"
    cases.write_text(json.dumps({"clicks": clicks, "matches": matches}))
    run_node_tests([Path(__file__).with_name("viewers.test.mjs")], VIEWER_CASES=str(cases))


@pytest.mark.parametrize("game_id", GAMES)
@pytest.mark.slow
def test_a_move_is_typed_on_one_line_and_nothing_stirs_under_reduced_motion(page, game_id):
    host = Host(page, find_game(game_id))
    host.play(opening(game_id, new_game(game_id)), live=True)
    host.prompt()
    host["#typedMove"].fill(" anything ")
    row, field = (host[part].bounding_box() for part in ("#humanInputElements", "#typedMove"))
    assert row["height"] < 2 * field["height"]

    assert host.frame.evaluate(PICTURE, 1000) != host.frame.evaluate(PICTURE, 2300)
    page.emulate_media(reduced_motion="reduce")
    host.frame.wait_for_function("TEST_ARENA.reducedMotion")
    assert host.frame.evaluate(PICTURE, 1000) == host.frame.evaluate(PICTURE, 2300)

    host["#typedMove"].press("Enter")
    host.wait_to_hear({"type": "move"})
    assert host.heard("move", "move") == ["anything"]
    assert host["#bb-error"].is_hidden()
