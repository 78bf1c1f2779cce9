import hashlib

import pytest
from playwright.sync_api import expect

import botbattle
from botbattle.gamekit.folder import find_game
from tests.games.playing import GAMES, make_move, new_game
from tests.support.matches import STEADY
from tests.viewer.host import Host

PATIENCE_MS = 30_000
# The idle motion reads this clock, so with it stopped, equal positions give equal pictures.
PICTURE = """() => {
    performance.now = () => 1000;
    GAME.drawBoard();
    return TEST_ARENA.canvas.toDataURL();
}"""


def picture(host):
    return hashlib.sha256(host.frame.evaluate(PICTURE).encode()).hexdigest()


def ask_in(page, game_id, game):
    """Show this position, and ask a person for the next move."""
    host = Host(page, find_game(game_id))
    players = [{"name": "You", "kind": "human"}, {"name": "<b>long</b> " * 30, "kind": "human"}]
    data = game.get_initial_game_state().game_data
    start = {"messageType": "matchStart", "format": 1, "players": players}
    state = {"messageType": "initialGameState", "enableHumanInput": True, "gameData": data}
    host.play([start, state], live=True)
    host.prompt(game.get_player_for_current_turn())
    host["#typedMove"].wait_for()
    return host


def on_page(host, x, y):
    """Where a point of the 1050 x 650 design is."""
    area = host["#GameCanvas"].bounding_box()
    return area["x"] + x * area["width"] / 1050, area["y"] + y * area["height"] / 650


def check_clicks(host, player, moves_by_point):
    """A point whose move is None must send nothing."""
    expected = []
    for point, move in moves_by_point.items():
        host.page.mouse.move(*on_page(host, *point))
        cursor = "pointer" if move else "auto"
        expect(host["#GameCanvas"]).to_have_css("cursor", cursor, timeout=PATIENCE_MS)
        host.page.mouse.click(*on_page(host, *point))
        if move:
            expected.append(move)
            host.page.wait_for_function(
                "(count) => heard.filter((m) => m.type === 'move').length >= count",
                arg=len(expected),
            )
            host.prompt(player)
            host["#typedMove"].wait_for()
    assert host.heard("move", "move") == expected
    assert host["#bb-error"].is_hidden()


def island(player, positions, tiles):
    game = new_game("save-the-island")
    game.player, game.positions, game.tiles[player] = player, dict(enumerate(positions, 1)), tiles
    return game


def cell(number):
    return 126 + 57 * number, 410


def tile(player, place):
    return (56 if player == 1 else 684) + 58 * place, 597


def test_clicks_on_the_island_as_player_1(page):
    host = ask_in(page, "save-the-island", island(1, (2, 5), [1, 3, 4, 3, 2]))
    clicks = {
        cell(6): None,
        cell(-1): None,
        tile(1, 2): None,
        tile(2, 0): None,
        cell(4): "move;2",
        cell(0): "retreat;2",
        cell(5): "attack;33",
        (cell(5)[0] - 24, 250): "attack;3",
        tile(1, 0): "move;1",
        tile(1, 3): "attack;33",
        tile(1, 5): "shuffle",
    }
    check_clicks(host, 1, clicks)


def test_clicks_on_the_island_as_player_2(page):
    host = ask_in(page, "save-the-island", island(2, (7, 9), [1, 4, 4, 3, 2]))
    clicks = {
        cell(11): "retreat;2",
        cell(8): "move;1",
        cell(7): "attack;2",
        tile(2, 1): "retreat;4",
    }
    check_clicks(host, 2, clicks)


def test_the_sea_can_be_clicked_when_nothing_else_is_left(page):
    game = island(1, (0, 1), [4] * 5)
    game.shuffles_left[1] = 0
    check_clicks(
        ask_in(page, "save-the-island", game), 1, {tile(1, 5): None, cell(-1): "retreat;4"}
    )


def test_clicks_in_tic_tac_toe(page):
    game = new_game("tic-tac-toe")
    make_move(game, "4")
    clicks = {(525, 346): None, (800, 346): None, (369, 190): "0", (681, 346): "5", (525, 502): "7"}
    check_clicks(ask_in(page, "tic-tac-toe", game), 2, clicks)


@pytest.mark.parametrize(
    ("columns", "clicks"),
    [
        (7, {(444, 400): None, (100, 400): None, (283, 500): "0", (767, 100): "6"}),
        (12, {(360, 500): None, (266, 500): "0", (783, 500): "11"}),
    ],
)
def test_clicks_in_connect_four(page, columns, clicks):
    game = new_game("connect-four", columns=columns, rows=4, opening_moves=0)
    for _ in range(4):
        make_move(game, "2")
    check_clicks(ask_in(page, "connect-four", game), 1, clicks)


@pytest.mark.parametrize("game_id", GAMES)
def test_a_move_can_be_typed_on_one_line(page, game_id):
    host = ask_in(page, game_id, new_game(game_id))
    row, field = (host[part].bounding_box() for part in ("#humanInputElements", "#typedMove"))
    assert row["height"] < 2 * field["height"]
    host["#typedMove"].fill(" anything ")
    host["#typedMove"].press("Enter")
    host.wait_to_hear({"type": "move"})
    assert host.heard("move", "move") == ["anything"]


@pytest.mark.parametrize("game_id", GAMES)
@pytest.mark.parametrize("opponent", ["builtin:random", STEADY], ids=["finished", "forfeited"])
def test_seeking_shows_what_playing_shows(page, game_id, opponent):
    match = botbattle.play(game_id, "builtin:starter", opponent, seed=4, timeout_ms=30_000)
    host = Host(page, find_game(game_id))
    host.play(match.messages[:2], live=True)
    host["#bb-speed"].select_option("8")
    host.wait_for_turn(0)
    played = [picture(host)]
    for turn, message in enumerate(match.messages[2 : 2 + match.turns], 1):
        host.send("messages", messages=[message])
        host.wait_for_turn(turn)
        played.append(picture(host))
    host.send("messages", messages=match.messages[2 + match.turns :])
    host.wait_for_result()
    ending = picture(host)
    assert len({*played, ending}) == match.turns + 2

    for turn in reversed(range(match.turns)):
        host.seek(turn)
        assert picture(host) == played[turn], f"turn {turn}"
    host.send("seek", turn=match.turns + 1)
    host.wait_for_result()
    assert picture(host) == ending
    assert host["#bb-error"].is_hidden()


@pytest.mark.parametrize("game_id", GAMES)
def test_nothing_stirs_under_reduced_motion(page, game_id):
    host = ask_in(page, game_id, new_game(game_id))
    moves = """() => new Set([1000, 2300].map((now) => {
        performance.now = () => now;
        GAME.drawBoard();
        return TEST_ARENA.canvas.toDataURL();
    })).size > 1"""
    assert host.frame.evaluate(moves)
    page.emulate_media(reduced_motion="reduce")
    host.frame.wait_for_function("() => TEST_ARENA.reducedMotion")
    assert not host.frame.evaluate(moves)


def test_the_island_shows_states_as_the_original_system_wrote_them(page):
    tiles = {"player1Tiles": [1, 2, 3, 4, 4], "player2Tiles": [2, 2, 3, 1, 1]}
    step = {"player": "player1", "startPosition": 0, "endPosition": 4}
    states = [
        {
            "messageType": "initialGamestate",
            "gameData": tiles | {"turnDescription": "The game has started"},
        },
        {
            "messageType": "midGamestate",
            "gameData": tiles | {"turnDescription": "Player 1 moves forward 4 spaces."},
            "animatableEvents": [{"event": "move", "data": step}],
        },
    ]
    host = Host(page, find_game("save-the-island"))
    host.play(states)
    host["#GameCanvas[aria-label*='Player 1 is on cell 4']"].wait_for(timeout=PATIENCE_MS)
    expect(host["#bb-error"]).to_be_hidden()
