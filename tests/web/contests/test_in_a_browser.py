"""The whole story, from the set-up link to a published bracket."""

import os
import zipfile
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import check
from tests.support.matches import TESTS, wait_until
from tests.support.school import PASSWORD, bot
from tests.support.site import Site
from tests.web.arena.page import ArenaPage

ROSTER = "Class 9b\r\n\r\nSTUDENT ID;Name\r\n" + "".join(
    f"{number:04};Student {letter}\r\n" for number, letter in enumerate("ABCDÉ", 41)
)
GAME = TESTS.parent / "src/botbattle/games/tic-tac-toe"


class Story:
    def __init__(self, browser, server):
        self._browser, self.server = browser, server
        self.contexts, self.errors = [], []

    def new_computer(self):
        settings = {"viewport": {"width": 1200, "height": 760}, "timezone_id": "Europe/Oslo"}
        settings["reduced_motion"] = "reduce"  # Animation is slow with no graphics card.
        self.contexts.append(context := self._browser.new_context(**settings))
        context.on("weberror", lambda error: self.errors.append(error.error))
        page = context.new_page()
        page.on("console", lambda said: "Security Policy" in said.text and self.errors.append(said))
        page.goto(self.server.printed_url.replace(self.server.url, f"{self.server.url}contests/"))
        return page

    def logged_in(self, username, password):
        page = self.new_computer()
        page.goto(f"{self.server.url}accounts/login")
        fill(page, {"Username": username, "Password": password}, "Log in")
        page.get_by_role("link", name="Spring Cup").click()
        return page


def fill(page, fields, button):
    for label, value in fields.items():
        page.get_by_label(label, exact=True).fill(value)
    page.get_by_role("button", name=button, exact=True).click()


def choose(page, label, name, text):
    file = {"name": name, "mimeType": "", "buffer": text.encode()}
    page.get_by_label(label, exact=True).set_input_files(file)


def look(page, name):
    """With SCREENSHOTS=docs/images, this makes the manual's pictures."""
    check(page)
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/contest-{name}.png")


@pytest.fixture
def story(browser, tmp_path):
    with Site(tmp_path) as site:
        yield (told := Story(browser, site.listen()))
        for context in told.contexts:
            context.close()
    assert told.errors == []


def set_up_a_contest(story):
    """Returns the teacher's page, and each student's username and first password."""
    teacher = story.new_computer()
    teacher.goto(story.server.set_up_url)
    account = {"Full name": "Teacher", "Username": "teacher", "Password": PASSWORD}
    fill(teacher, account | {"Password again": PASSWORD}, "Make the account")
    teacher.get_by_label("Game").select_option("tic-tac-toe")
    teacher.get_by_role("button", name="New contest").click()
    expect(teacher.get_by_label("Time zone")).to_have_value("Europe/Oslo")
    teacher.get_by_label("Format").select_option("knockout")
    teacher.get_by_label("Title").fill("Spring Cup")
    teacher.get_by_label("Deadline", exact=True).fill(f"{date.today() + timedelta(days=7)}T15:00")
    teacher.get_by_label("Games for each pairing").fill("2")
    look(teacher, "new")
    fill(teacher, {"Time per move (ms)": "30000"}, "Create the contest")

    teacher.get_by_role("link", name="Enrol", exact=True).click()
    choose(teacher, "Roster", "9b.csv", ROSTER + "0041;Student F")
    teacher.get_by_role("button", name="Preview").click()
    expect(teacher.get_by_role("alert")).to_contain_text("Row 9 (Student F): Row 4 has the same")
    look(teacher, "roster")
    teacher.get_by_role("link", name="Choose another file").click()
    choose(teacher, "Roster", "9b.csv", ROSTER)
    teacher.get_by_role("button", name="Preview").click()
    teacher.get_by_role("button", name="Enrol 5 students").click()
    expect(teacher.locator(".slip")).to_have_count(5)
    check(teacher)
    return teacher, [
        slip.locator("dd").all_inner_texts() for slip in teacher.locator(".slip").all()
    ]


def submit_from_the_editor(story, login):
    """The draft is begun on one computer, and submitted from another."""
    source = "# Mine.\n" + (GAME / "bots/blocker.py").read_text()
    school = story.logged_in(*login)
    editor_url = story.server.url + school.get_by_text("Open the editor").get_attribute("href")[1:]
    arena = ArenaPage(school, editor_url)
    arena.code("tic-tac-toe")
    with school.expect_response(lambda response: "# Mine." in (response.request.post_data or "")):
        arena.write(source)
    other_tab = school.context.new_page()
    other_tab.goto(f"{story.server.url}contests/")
    with school.expect_event("load"):
        other_tab.get_by_role("button", name="Log out").click()
    expect(school.locator("#code")).to_contain_text("import")
    expect(school.locator("#code")).not_to_contain_text("Mine")
    assert "Mine" not in school.evaluate("JSON.stringify([localStorage, sessionStorage])")

    home = story.logged_in(*login)
    arena = ArenaPage(home, editor_url)
    assert arena.code("tic-tac-toe") == source
    home.get_by_role("button", name="Submit").click()
    expect(home.locator("#editorNote")).to_contain_text("Version 1 works")
    look(home, "editor")
    arena.write("print(")
    home.get_by_role("button", name="Submit").click()
    expect(arena.problem).to_contain_text("Version 2 failed. It will not play.")
    home.get_by_role("button", name="Go back to the starter").click()
    expect(home.locator("#code")).to_contain_text("import")
    home.get_by_role("button", name="Log out").click()
    expect(home.get_by_role("link", name="Log in")).to_be_visible()
    home.close()

    arena = ArenaPage(again := story.logged_in(*login), editor_url)
    again.get_by_role("button", name="Bring back replaced code").click()
    assert arena.code("tic-tac-toe") == "print("
    again.close()


def is_on_the_ladder(student):
    """Asked without drawing the page, which would take the ladder's core."""
    page = student.request.get(student.url).text()
    return "Version 1 lost to" in page and 'class="chart"' in page


@pytest.mark.needs("axe-core")
def test_from_the_set_up_link_to_a_published_bracket(story, tmp_path):
    teacher, logins = set_up_a_contest(story)
    submit_from_the_editor(story, logins[0])
    student = story.logged_in(*logins[1])
    loss = student.get_by_role("link", name="Version 1 lost to").first
    for number, name in enumerate(["random.py", "blocker.py"], 1):
        choose(student, "Your bot", name, (GAME / "bots" / name).read_text())
        student.get_by_role("button", name="Upload").click()
        expect(student.get_by_role("row", name=f"Version {number}")).to_contain_text("Active")
        wait_until(lambda: is_on_the_ladder(student), 90)
        student.reload()
    look(student, "student")
    loss.click()
    expect(student.locator("#bb-player")).to_contain_text("Student B.")
    student.go_back()

    for name, source in {
        "Student C.": (GAME / "bots/starter.py").read_text(),
        "Student D.": bot(99),
    }.items():
        teacher.get_by_role("link", name="Students").click()
        teacher.get_by_role("link", name=name).click()
        choose(teacher, "Your bot", "late.py", source)
        teacher.get_by_role("button", name="Upload").click()
        expect(teacher.get_by_role("row", name="Version 1")).to_contain_text("Active")
        check(teacher)
        teacher.get_by_role("link", name="← Spring Cup").click()
    counts = ["All: 5", "Working: 2", "Failing: 2", "Not submitted: 1"]
    expect(teacher.get_by_label("Show").get_by_role("link")).to_have_text(counts)
    look(teacher, "students")
    teacher.get_by_role("link", name="Settings").click()
    fill(teacher, {"Deadline": "2026-03-14T15:00"}, "Save")

    teacher.get_by_role("link", name="Finals").click()
    teacher.get_by_role("button", name="Run the finals").click()
    teacher.get_by_role("button", name="Publish round 1 of 2").click()
    look(teacher, "finals")
    public = story.new_computer()
    public.get_by_role("link", name="Spring Cup").click()
    public.get_by_role("link", name="See the bracket").click()
    expect(public.locator(".bracket h2")).to_have_text(["Semi-finals", "Final", "Winner"])
    expect(public.locator(".champion")).to_have_text("?")
    expect(public.locator("button.pairing")).to_have_count(2)
    look(public, "bracket")
    teacher.get_by_role("button", name="Publish everything").click()
    expect(teacher.get_by_role("status")).to_have_text("Rounds published: 2 of 2.")
    expect(public.locator(".champion")).to_contain_text("Student")
    champion = public.locator(".champion").inner_text()

    with teacher.expect_download() as download:
        teacher.get_by_role("link", name="Download the site").click()
    zipfile.ZipFile(download.value.path()).extractall(tmp_path / "site")
    teacher.get_by_role("link", name="Present on a projector").click()
    expect(teacher.locator(".champion")).to_have_text("?")
    teacher.keyboard.press("End")
    expect(teacher.locator(".champion")).to_have_text(champion)
    for address in (public.url, f"{(tmp_path / 'site/index.html').as_uri()}#rounds"):
        public.goto(address)
        public.locator("button.pairing").last.click()
        public.get_by_role("button", name="Watch").first.click()
        expect(public.frame_locator("iframe").locator("#bb-player")).to_contain_text(champion)


@pytest.mark.needs("axe-core")
def test_every_other_page_fits_a_phone_and_passes_axe(school, contest, browser):
    school.listen()
    ada = contest.student("Ada Byron")
    version = ada.submit(contest, bot(1))["id"]
    paths = ["/contests/", "/join", "/manage/games", "/manage/people", contest.account(ada)]
    paths += [contest.page, f"{contest.page}/ladder", f"/contests/submissions/{version}"]
    paths += [contest.manage + page for page in ("", "/add", "/grades", "/settings")]
    cookies = [
        {"name": c.name, "value": c.value, "url": school.url} for c in school.teacher.cookies.jar
    ]
    with browser.new_context(viewport={"width": 360, "height": 700}, color_scheme="dark") as phone:
        phone.add_cookies(cookies)
        page = phone.new_page()
        for path in paths:
            assert page.goto(school.url + path[1:]).ok
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
            check(page)
