"""The editor of someone who is logged in."""

import pytest
from playwright.sync_api import expect

from tests.support.school import bot, in_minutes
from tests.web.arena.page import ArenaPage


def log_in(page, student):
    page.get_by_label("Username").fill(student.username)
    page.get_by_label("Password").fill(student.password)
    page.get_by_role("button", name="Log in").click()
    expect(page.locator("#logOut")).to_be_visible()


@pytest.fixture
def student(contest):
    return contest.student("Ada Byron")


@pytest.fixture
def editor(page, contest, student):
    arena = ArenaPage(page, f"{contest.school.listen().url}?contest={contest.number}")
    page.get_by_role("link", name="Log in").click()
    log_in(page, student)
    arena.code("higher")
    yield arena
    assert arena.errors == []


def test_code_typed_after_a_login_has_ended_is_saved_at_the_next(editor, student):
    page = editor.page
    page.context.clear_cookies(name="sessionid")
    editor.write("# typed too late")
    expect(page.locator("#loginNeeded")).to_contain_text("Your login has ended")
    with page.expect_response("**/versions"):
        page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator("#submitBar")).to_be_visible()
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(page.locator("#loginNeeded")).to_contain_text("waiting in this tab")
    assert "too late" not in editor.code("higher")
    page.get_by_role("link", name="Log in").click()
    with page.expect_response(lambda response: "too late" in (response.request.post_data or "")):
        log_in(page, student)
    assert student.get("/api/drafts/higher/python").json()["source"] == "# typed too late"


def test_submit_keeps_its_contest_and_tells_of_the_newest_try_and_the_deadline(
    editor, contest, student
):
    def come_back_to_the_tab():
        page.evaluate("dispatchEvent(new Event('focus'))")

    page, other = editor.page, contest.school.contest(title="Other Cup")
    other.teacher.press(f"{other.manage}/add", name="Ada Byron", username=student.username)
    page.goto(f"{contest.school.url}?contest={other.number}")
    choice, submit = page.get_by_label("Contest"), page.get_by_role("button", name="Submit")
    expect(choice).to_have_value(str(other.number))
    page.go_back()
    expect(choice).to_have_value(str(contest.number))
    page.reload()
    expect(choice).to_have_value(str(contest.number))

    editor.write("print(")
    submit.click()
    expect(editor.problem).to_contain_text("Version 1 failed")
    editor.write(bot(7))
    submit.click()
    expect(page.locator("#editorNote")).to_contain_text("Version 2 works")
    expect(editor.problem).to_be_hidden()

    contest.school.in_thread(set_deadline, contest, in_minutes(-1))
    submit.click()
    expect(page.locator("#editorNote")).to_contain_text("not submitted")
    expect(page.locator("#submitBar")).to_contain_text("The deadline passed")
    expect(submit).to_be_disabled()
    contest.school.in_thread(set_deadline, contest, in_minutes(5))
    come_back_to_the_tab()
    expect(submit).to_be_enabled()


def set_deadline(contest, deadline):
    from botbattle.web.contests.models import Contest

    Contest.objects.filter(pk=contest.number).update(deadline=deadline)


def test_a_submitted_version_opens_over_a_draft_that_can_be_brought_back(editor, contest, student):
    def open_version(response):
        version = response.json()["id"]
        editor.page.goto(f"{contest.school.url}?contest={contest.number}&version={version}")

    editor.write("# my draft")
    open_version(student.offer(contest, bot(7, "submitted")))
    expect(editor.page.locator("#code")).to_contain_text("SOURCE-submitted")
    editor.page.get_by_role("button", name="Bring back replaced code").click()
    assert editor.code("higher") == "# my draft"
    files = [("files", ("main.py", bot(1))), ("files", ("helper.py", "X = 1"))]
    open_version(student.post(f"{contest.api}/submissions", files=files))
    expect(editor.problem).to_contain_text("Version 2 has 2 files")
    assert editor.code("higher") == "# my draft"


def test_a_contests_link_sets_out_as_many_seats_as_its_games_have(page, school):
    contest = school.bids(3)
    page.goto(f"{school.listen().url}?contest={contest.number}")
    page.get_by_role("link", name="Log in").click()
    log_in(page, contest.student("Ada Byron"))
    expect(page.locator(".seat:visible")).to_have_count(3)


def test_a_contests_game_opens_in_the_arena_and_its_pin_is_kept_in_the_account(
    editor, contest, student
):
    page, version = editor.page, student.submit(contest, bot(1))["id"]
    trial = student.find(f"/contests/submissions/{version}", r"/contests/replays/(\d+)")
    page.goto(f"{editor.url}&replay={trial}")
    editor.hurry()
    expect(editor.verdict).to_be_visible()
    editor.player.get_by_role("button", name="This turn").click()
    editor.player.get_by_role("button", name="Pin this position").click()
    page.get_by_role("button", name="Save the pin").click()
    expect(page.locator("#pins summary")).to_contain_text("passes")
    [pin] = student.get("/api/drafts/higher/pins").json()
    assert pin["options"] == {"limit": 100}
