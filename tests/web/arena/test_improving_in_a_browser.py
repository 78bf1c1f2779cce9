import re

import pytest
from playwright.sync_api import expect

from tests.web.arena.page import ArenaPage
from tests.web.sample_games import SAYS


def pause_at(arena, turn):
    expect(arena.player.locator("#bb-position")).to_contain_text(re.compile("of 6|6 turns"))
    arena.player.get_by_label("Turn", exact=True).fill(str(turn))
    expect(arena.player.locator(f"#bb-player[data-turn='{turn}'][data-busy=false]")).to_be_visible()


def play_on(arena, turn, choice):
    pause_at(arena, turn)
    arena.player.get_by_role("button", name="This turn").click()
    arena.player.get_by_role("button", name="Play on from here").click()
    arena.page.get_by_role("button", name=choice).click()


@pytest.fixture
def played(arena):
    """A finished match of the editor's code."""
    arena.code("say-ok")
    arena.run(SAYS.format("ok old"))
    arena.hurry()
    expect(arena.verdict).to_have_text("my_bot v1 wins!")
    return arena


def test_playing_on_with_edited_code_survives_a_typing_mistake_and_then_by_hand(played):
    played.write("x = (")
    play_on(played, 2, "Play on: My code vs steady")
    expect(played.problem).to_contain_text("never closed")
    expect(played.player.locator("#bb-position")).to_have_text("Turn 2 of 6")
    played.page.get_by_label("Dismiss").click()
    played.write(SAYS.format("ok new"))
    play_on(played, 2, "Play on: My code vs steady")
    expect(played.moves).to_contain_text(re.compile("1. my_bot v1: ok old.*3. my_bot v2: ok new"))
    play_on(played, 3, "Take over player 2")
    played.type_move("ok mine")
    expect(played.moves).to_contain_text(re.compile("2. steady.*ok new.*4. You: ok mine"))


def test_the_playback_keys_work_while_a_button_has_the_focus(played):
    position, editor = played.player.locator("#bb-position"), played.page.locator("#editorPane")
    played.page.get_by_role("button", name="Editor", exact=True).focus()
    played.page.keyboard.press("Home")
    expect(position).to_have_text("Turn 0 of 6")
    played.page.keyboard.press("Space")  # This one is the button's.
    expect(editor).to_be_hidden()
    played.page.keyboard.press("ArrowRight")
    expect(position).to_have_text("Turn 1 of 6")


def test_playing_on_says_who_sat_where_and_can_swap_sides(played):
    play_on(played, 2, "Swap sides: steady vs My code")
    expect(played.page.locator("#playOn")).to_contain_text("player 1 was my_bot")
    expect(played.moves).to_contain_text("4. my_bot v1: ok old")


def test_a_hundred_games_give_a_verdict_and_a_lost_one_opens_at_its_crash(arena):
    page = arena.page
    arena.code("say-ok")
    arena.write("import time; input(); time.sleep(0.7)\n1 / 0\n")  # Slow enough to stop.
    arena.seat(2).select_option("code")
    page.get_by_role("button", name="Play 100 games").click()
    page.get_by_label("Watch lost game 2 (crashed)").click()
    expect(page.locator("#editorNote")).to_contain_text("Line 2: ZeroDivisionError")
    expect(arena.verdict).to_have_text("steady wins!")
    page.reload()
    page.get_by_role("button", name="Enough").click()
    expect(page.locator("#series .verdict")).to_contain_text("Too close to call between my_bot")
    series = page.locator("#series")
    expect(series).to_contain_text(re.compile("Win rate 0% .*Only 2 games were"))
    expect(series).to_contain_text("my_bot v1 forfeited")
    arena.write("# edited")
    expect(series).to_contain_text("Changed since: your code.")
    arena.choose("secrets")
    expect(series).to_be_hidden()
    arena.choose("say-ok")
    page.get_by_label("Close the results").click()
    expect(page.locator("#series")).to_be_hidden()


def test_a_link_opens_at_its_turn_for_a_friend_who_then_plays_the_shared_bot(played, browser):
    page = played.page
    pause_at(played, 3)
    page.get_by_role("button", name="Share", exact=True).click()
    page.get_by_label("at turn 3").check()
    page.get_by_label("Its name").fill("Ada")
    for button, field in (("Link to this replay", "#link"), ("Share my bot", "#botCode")):
        expect(page.locator("#share[aria-busy]")).to_have_count(0)
        page.get_by_role("button", name=button).click()
        expect(page.locator(f"{field} + p")).to_contain_text("It works until")

    with browser.new_context() as elsewhere:
        friend = ArenaPage(elsewhere.new_page(), played.url)
        friend.page.goto(page.input_value("#link"))
        expect(friend.player.locator("#bb-position")).to_have_text("Turn 3 of 6")
        expect(friend.page.locator("#notice")).to_contain_text("This link works until")
        friend.page.get_by_role("button", name="Share", exact=True).click()
        field = friend.page.get_by_label("A friend's code")
        field.fill("wrong")
        field.press("Enter")
        expect(friend.page.locator("#shareProblem")).to_contain_text("no bot with that code")
        friend.page.keyboard.press("Escape")
        friend.seat(1).select_option("builtin:steady")
        friend.seat(2).select_option("human")
        friend.choose("secrets")
        friend.page.get_by_role("button", name="Share", exact=True).click()
        field.fill(page.input_value("#botCode"))
        field.press("Enter")
        expect(friend.seat(1)).to_have_value(re.compile("shared:"))
        expect(friend.seat(2)).to_have_value("human")
        friend.start()
        expect(friend.moves).to_contain_text("1. Ada: ok old")
        assert friend.errors == []

    page.get_by_text("What you are sharing").click()
    page.get_by_label("Withdraw Ada").click()
    expect(page.locator("#shares li")).to_have_count(1)


@pytest.mark.parametrize("kind", ["JSON", "HTML"])
def test_a_downloaded_replay_opens_again_in_its_own_game(played, kind, tmp_path):
    page = played.page
    page.get_by_role("button", name="Share", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("button", name=f"Download {kind}").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    page.keyboard.press("Escape")
    played.choose("secrets")
    page.get_by_role("button", name="Share", exact=True).click()
    expect(page.get_by_role("button", name="Link to this replay")).to_be_disabled()
    page.locator("#replayFile").set_input_files(file)
    expect(played.moves).to_contain_text("1. my_bot v1: ok old")
    expect(page.get_by_label("Game", exact=True)).to_have_value("say-ok")


def test_the_page_shows_its_place_in_the_queue(page, own_site):
    with own_site(builds=0) as site:
        arena = ArenaPage(page, site.listen().url)
        arena.seat(1).select_option("code")
        arena.start_button.click()
        expect(page.locator("#queuePlace")).to_have_text("You are number 1 in the queue")
