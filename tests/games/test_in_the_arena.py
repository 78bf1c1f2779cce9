"""Each built-in game played by clicking, from what a screen reader is told."""

import pytest
from playwright.sync_api import expect

from tests.games.cases import cases_of
from tests.games.playing import GAMES, seats_of
from tests.support.browser import PATIENCE_MS
from tests.support.site import Site
from tests.web.arena.page import ArenaPage

# A quick game's controls stay on screen between prompts, so they do not show who is being asked.
ASKED_OR_OVER = """() => TEST_ARENA.humanPlayer ||
    (document.querySelector("#bb-result:not([hidden])") && "over")"""


@pytest.mark.parametrize("game", [game for game in GAMES if hasattr(cases_of(game), "spot")])
@pytest.mark.slow
def test_a_person_plays_by_clicking(page, tmp_path, game):
    cases = cases_of(game)
    with Site(tmp_path) as site:
        arena = ArenaPage(page, site.listen().url)
        arena.choose(game, "human", *["builtin:random"] * (seats_of(game)[0] - 1))
        arena.start()
        arena.hurry()
        canvas = arena.player.locator("#GameCanvas")
        frame = page.locator("#player").element_handle().content_frame()
        mine = arena.moves.get_by_text("You: ")
        for made in range(getattr(cases, "CLICKS", 500)):
            if frame.wait_for_function(ASKED_OR_OVER, timeout=PATIENCE_MS).json_value() == "over":
                expect(arena.player.locator("#bb-result")).to_have_attribute("data-reason", "rules")
                break
            spot, move = cases.spot(canvas.get_attribute("aria-label"))
            if spot:
                scale = canvas.bounding_box()["width"] / 1050
                canvas.click(position={"x": spot[0] * scale, "y": spot[1] * scale})
            else:
                arena.type_move(move)
            expect(mine.nth(made)).to_contain_text(f"You: {move}")
        expect(arena.player.locator("#bb-error")).to_be_hidden()
        assert (arena.errors, arena.overflow()) == ([], [0, 0])
