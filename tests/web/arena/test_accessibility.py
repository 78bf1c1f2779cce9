import pytest
from playwright.sync_api import expect

from tests.support.accessibility import check

pytestmark = pytest.mark.needs("axe-core")
HTML = {"Content-Type": "text/html"}


@pytest.mark.parametrize(
    ("scheme", "width"), [("light", 1366), pytest.param("dark", 390, marks=pytest.mark.slow)]
)
def test_axe_finds_nothing_serious_in_the_arena_its_dialogs_or_the_player(arena, scheme, width):
    page = arena.page
    page.emulate_media(color_scheme=scheme)
    arena.choose("secrets", "code", "human")
    arena.code()
    arena.run("import time\ninput()  # Slowly.\nprint('ok')\ninput(); time.sleep(0.7)\n1 / 0\n")
    page.set_viewport_size({"width": width, "height": 768})
    player = page.locator("#player").element_handle().content_frame()
    expect(arena.player.locator("#bb-move")).to_be_visible()
    check(player)
    arena.type_move("ok")
    expect(arena.verdict).to_have_text("You win!")
    arena.player.get_by_role("button", name="This turn").press("Enter")
    check(player)

    arena.seat(2).select_option("builtin:steady")
    page.get_by_role("button", name="Play 100 games").press("Enter")
    expect(page.locator("#series .games button").first).to_be_visible()
    page.get_by_role("button", name="Enough").press("Enter")
    check(page)
    assert arena.overflow()[0] == 0
    for opener in (
        arena.player.get_by_role("button", name="Play on from here"),
        *(page.locator(f"#show{name}") for name in ("Rules", "Options", "Share")),
    ):
        opener.press("Enter")
        expect(page.locator("dialog[open]")).to_be_visible()
        check(page)
        page.keyboard.press("Escape")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious_in_the_rules(browser, site, scheme):
    viewport = {"width": 360, "height": 700}
    with browser.new_context(color_scheme=scheme, viewport=viewport) as context:
        page = context.new_page()
        page.goto(site.listen().url)
        rules = page.request.get(f"{site.url}games/save-the-island/rules/")
        # The page's policy allows no script, and without one axe's timers never fire.
        page.route("**/rules/", lambda route: route.fulfill(body=rules.body(), headers=HTML))
        page.goto(rules.url)
        expect(page.get_by_role("heading", name="Save the Island")).to_be_visible()
        check(page)
