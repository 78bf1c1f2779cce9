from playwright.sync_api import expect

from tests.support.accessibility import check
from tests.support.school import bot


def test_the_spread_follows_the_form_and_a_student_watches_their_games(contest, page):
    def become(person, path):
        url = contest.school.listen().url
        cookies = [
            {"name": each.name, "value": each.value, "url": url} for each in person.cookies.jar
        ]
        page.context.add_cookies(cookies)
        page.goto(url + path.lstrip("/"))

    ada, _ = contest.students(bot(9), bot(5))
    become(contest.teacher, f"{contest.manage}/marks")
    page.get_by_role("link", name="Write the rubric").click()
    expect(page.locator(".tabs [aria-current]")).to_have_text("Marks")
    page.get_by_role("button", name="Save, and mark the class").dblclick()
    expect(page.get_by_text("Mean 75")).to_be_visible(timeout=60_000)
    check(page)
    page.get_by_role("link", name="Edit the rubric").click()
    page.get_by_label("Nothing at (%)").first.fill("50")
    expect(page.locator("#preview")).to_contain_text("Mean 50")
    check(page)
    page.go_back()
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Release").click()
    expect(page.get_by_text("Released to 2 of 2")).to_be_visible()

    contest.next_round("A second round, with a long title")
    contest.next_round("A third round, with a long title")
    page.set_viewport_size({"width": 320, "height": 800})
    become(contest.teacher, contest.course)
    assert page.locator(".scrolls").evaluate("(sheet) => sheet.scrollWidth <= sheet.clientWidth")

    become(ada, contest.page)
    page.get_by_role("link", name="See how it adds up").click()
    check(page)
    page.get_by_role("link", name="20: won").click()
    expect(page.get_by_text("Ada B.").first).to_be_visible()
