"""Each built-in game played to its end by clicking its board, and watched."""

import pytest
from playwright.sync_api import expect

import botbattle
from botbattle.gamekit.folder import find_game
from botbattle.viewer.document import export_html
from tests.web.arena_page import ArenaPage
from tests.web.serving import Server


def island_spot(board):
    """The tile that attacks or steps furthest, or else any."""
    _, tiles, island = board.split(";")
    distance = island.index("2") - island.index("1")
    tile = max((tile for tile in tiles if int(tile) <= distance), default=None)
    if tile is None:
        return None, f"retreat;{tiles[0]}"
    move = f"attack;{tile * tiles.count(tile)}" if int(tile) == distance else f"move;{tile}"
    # An attack is made by clicking the opponent instead.
    spot = (525 + (island.index("2") - 7) * 56, 340) if "attack" in move else None
    return spot or (66 + 67 * tiles.index(tile), 594), move


def free_cell(board):
    cell = board[2:].index("0")
    return (365 + 160 * (cell % 3), 200 + 160 * (cell // 3)), str(cell)


def free_column(board):
    column = board[2:].index("0")
    return (525 + (column - 3) * 75.7, 300), str(column)


SPOTS = {"save-the-island": island_spot, "tic-tac-toe": free_cell, "connect-four": free_column}


@pytest.mark.parametrize("game", SPOTS)
def test_a_person_plays_by_clicking(page, tmp_path, game):
    with Server(tmp_path, "--timeout-ms=30000") as server:
        arena = ArenaPage(page, server.printed_url)
        arena.choose(game, "human", "builtin:random")
        arena.start()
        arena.hurry()
        canvas, asked = arena.player.locator("#GameCanvas"), arena.player.locator("#bb-input")
        for turn in range(1, 1000, 2):
            expect(arena.player.locator("#bb-input:visible, #bb-result:visible")).to_be_visible()
            if not asked.is_visible():
                break
            spot, move = SPOTS[game](arena.player.locator("#bb-prompt-board").text_content())
            if spot:
                scale = canvas.bounding_box()["width"] / 1050
                canvas.click(position={"x": spot[0] * scale, "y": spot[1] * scale})
            else:
                arena.type_move(move)
            expect(arena.moves).to_contain_text(f"{turn}. You: {move}")
        expect(arena.player.locator("#bb-result")).to_have_attribute("data-reason", "rules")
        expect(arena.player.locator("#bb-error")).to_be_hidden()
        assert (arena.errors, arena.overflow()) == ([], [0, 0])


@pytest.mark.parametrize("game", SPOTS)
def test_a_seek_shows_what_playing_does(page, tmp_path, game):
    match = botbattle.play(game, "builtin:starter", "builtin:starter", seed=1)
    # Stopped before the final state, so that the last picture is the work of the animations.
    file = tmp_path / "match.html"
    file.write_text(export_html(find_game(game), match.messages[:-2]))
    page.emulate_media(reduced_motion="reduce")
    pictures = []
    for address in (file.as_uri(), f"{file.as_uri()}?again#turn={match.turns}"):
        page.goto(address)
        page.locator(f"#bb-player[data-turn='{match.turns}'][data-busy='false']").wait_for(
            timeout=90_000
        )
        pictures.append(page.evaluate("GAME.drawBoard(), TEST_ARENA.canvas.toDataURL()"))
        expect(page.locator("#bb-error")).to_be_hidden()
    assert hash(pictures[0]) == hash(pictures[1])
