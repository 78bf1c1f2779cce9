"""The Java example, from its rules to its old-style viewer."""

import shutil

import pytest
from playwright.sync_api import expect

import botbattle
from botbattle.gamekit.folder import open_game
from tests.examples.browsing import (
    EXAMPLES,
    PATIENCE_MS,
    arena_match,
    colour_at,
    open_export,
    wait_for_result,
)
from tests.support.matches import run, wait_until

pytestmark = pytest.mark.needs("java", "json-simple")
GAME = EXAMPLES / "frog-race"
WATER, SKINS = "#2383a8", ("#b5e550", "#ff9f43")


def places(messages):
    """Where the events leave the two frogs."""
    events = [event["data"] for m in messages for event in m.get("animatableEvents", [])]
    last = {event["player"]: event["to"] for event in events}
    return [last[1], last[2]]


def shows_frogs_at(player, places):
    heads = [(79 + 84 * place, y) for place, y in zip(places, (275, 465), strict=True)]
    return tuple(colour_at(player, *head) for head in heads) == SKINS


def test_a_zip_of_it_plays_between_its_preloaded_bots(tmp_path):
    zipped = shutil.make_archive(tmp_path / "frogs", "zip", EXAMPLES, GAME.name)
    match = botbattle.play(zipped, "builtin:careful", "builtin:random")
    assert (match.outcome, match.reason) == ("win", "rules")
    assert places(match.messages)[match.winner - 1] == 11
    assert match.messages[0]["game"]["name"] == "Frog Race"


def test_its_rules_are_a_pdf():
    assert open_game(GAME).rules_page.read_bytes().startswith(b"%PDF")


def test_the_checker_finds_nothing_wrong():
    done = run("check", GAME)
    assert done.returncode == 0, done.stdout + done.stderr


def test_an_exported_file_draws_its_sprites_with_no_network(page, tmp_path):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    messages = open_export(page, tmp_path, GAME, "builtin:careful", "builtin:random")
    page.select_option("#bb-speed", "8")
    wait_for_result(page)
    wait_until(lambda: shows_frogs_at(page, places(messages)))
    assert colour_at(page, 525, 170) == WATER
    # game.js logs this only if it is handed its own spelling, "finalGamestate".
    expect(page.locator("#eventLog")).to_contain_text(f"Player {messages[-1]['winner']} wins!")
    expect(page.locator("#stderr")).to_contain_text('Player 1: "All clear"')
    assert [url for url in requested if not url.startswith(("file:", "data:", "blob:"))] == []

    page.click("#bb-start")
    wait_until(lambda: shows_frogs_at(page, [0, 0]))
    expect(page.locator("#extraGameControls")).to_contain_text("The first frog")


@pytest.mark.slow
def test_a_person_plays_it_in_the_arena(page, tmp_path):
    with arena_match(page, tmp_path, GAME, "builtin:Careful", "human") as player:
        hop_two, result = player.get_by_label("Hop 2"), player.locator("#bb-result")
        while True:
            expect(hop_two.or_(result).locator("visible=true")).to_be_visible(timeout=PATIENCE_MS)
            if result.is_visible():
                break
            hop_two.check()
            player.locator("#bb-send").click()
        wait_for_result(player)
        expect(result).to_have_attribute("data-reason", "rules")
        expect(player.locator("#stdout")).to_contain_text('Player 2: "hop;2"')
        wait_until(lambda: colour_at(player, 525, 170) == WATER)
