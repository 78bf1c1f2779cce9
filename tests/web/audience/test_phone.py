"""A real projector, and a phone that follows it."""

import re

from playwright.sync_api import expect

from tests.support.accessibility import check
from tests.support.matches import wait_until
from tests.support.school import PASSWORD, bot

PHONE = {"width": 390, "height": 760}


def log_in(page, school, next_page):
    page.goto(f"{school.url}accounts/login?next={next_page}")
    page.get_by_label("Username").fill("teacher")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()


def open_projector(page, school, contest):
    log_in(page, school, f"{contest.manage}/finals")
    page.get_by_role("button", name="Present with a live link").click()
    return "http://" + page.locator("body > .audience-link b").inner_text()


def test_a_phone_follows_the_projector(browser, page, school):
    contest = school.listen().bids(3, **{"option-rounds": 30})
    ada, *_ = contest.students(bot(9), bot(8), bot(7))
    run = contest.finals()
    link, errors = open_projector(page, school, contest), []
    with browser.new_context(viewport=PHONE) as context:
        for each in (context, page.context):
            each.on("weberror", lambda error: errors.append(error.error))
        phone = context.new_page()
        phone.goto(link.lower())
        expect(phone.locator("#scene h2")).to_have_text("Bids: who will win?")
        expect(phone.locator(".tables .won")).to_have_count(0)
        theirs, ours = page.frame_locator("#player"), phone.frame_locator("#player")

        def both_at(turn):
            for player in (theirs, ours):
                expect(player.locator("#bb-player")).to_have_attribute("data-turn", str(turn))

        page.keyboard.press("w")
        expect(phone.locator("#turn")).to_have_text(re.compile("Turn [1-9]"))
        for key in ("Home", "ArrowRight"):
            page.keyboard.press(key)
        expect(phone.locator("#status")).to_have_text("Paused")
        both_at(1)
        expect(ours.locator("#bb-controls")).to_be_hidden()
        theirs.locator("#bb-scrubber").fill("20")
        both_at(20)
        phone.reload()
        both_at(20)
        expect(ours.locator("#bb-result")).to_be_hidden()
        theirs.locator("#bb-speed").select_option("8")
        theirs.locator("#bb-play").click()
        expect(ours.locator("#bb-verdict")).to_contain_text("Ada B.")
        expect(theirs.locator("#stderr")).not_to_contain_text("LOG-")
        theirs.locator("#bb-speed").select_option("0.25")
        page.get_by_role("button", name="Next game").click()
        expect(ours.locator("#bb-result")).to_be_hidden()
        page.keyboard.press("Home")
        both_at(0)

        page.keyboard.press("Escape")
        expect(page.locator("#watch")).to_be_hidden()
        page.keyboard.press("ArrowRight")
        expect(phone.locator("#scene h2")).to_have_text("Ada B. wins")
        expect(phone.locator(".tables .won .entry")).to_have_text("Ada B.")
        check(phone)
        stored = school.in_thread(stored_screen)
        assert "wins" in stored
        assert "Ada" not in stored
        school.teacher.press(f"/manage/entries/{ada.entry(contest)}/disqualify")
        expect(phone.locator("#scene h2")).to_have_text("Ben O. wins", timeout=30_000)

        school.teacher.press(f"{run}/audience/end")
        expect(phone.locator("#scene h2")).to_have_text("This link has ended")
        page.keyboard.press("Home")
        expect(page.locator("body > .audience-link")).to_contain_text("link has ended")
    assert errors == []


def test_a_phone_follows_a_game_from_the_ladder(browser, page, school):
    contest = school.listen().contest(has_ladder="on")
    ada = contest.student("Ada Byron", bot(1))
    wait_until(lambda: ada.get(f"{contest.api}/ladder").json()["losses"], 60)
    log_in(page, school, f"/contests/entries/{ada.entry(contest)}")
    page.get_by_role("link", name="Open in the Arena").first.click()
    contest.change(has_ladder="")
    expect(page.frame_locator("#player").locator("#bb-player")).to_contain_text("Ada B.")
    page.locator("#showShare").click()
    page.get_by_role("button", name="Present with a live link").click()
    link = "http://" + page.locator(".audience-link b").inner_text()
    with browser.new_context(viewport=PHONE) as context:
        phone = context.new_page()
        phone.goto(link)
        expect(phone.locator("#status")).to_have_text("Paused")
        check(page)
        page.keyboard.press("End")
        expect(phone.frame_locator("#player").locator("#bb-verdict")).to_contain_text("five")
        page.once("dialog", lambda question: question.accept())
        page.get_by_role("button", name="End the link").click()
        expect(phone.locator("#scene h2")).to_have_text("This link has ended")


def stored_screen():
    from botbattle.web.audience.models import LiveLink

    return LiveLink.objects.get().screen
