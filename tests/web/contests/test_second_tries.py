"""Forms that are sent twice, or after the login or the contest has ended."""

import re

from playwright.sync_api import expect

from tests.support.school import bot, in_minutes, text_of


def test_the_same_form_twice_makes_one_contest_and_a_past_deadline_is_pointed_out(school):
    deadline = in_minutes(-5)
    first, second = (school.contest(deadline=deadline) for _ in range(2))
    assert first.number == second.number
    school.teacher.get(first.manage, headers={"X-Refresh": "parts"})
    assert "has already passed" in school.teacher.read(first.manage)
    assert school.contest(deadline=deadline, games=4).number != first.number


def test_reloading_the_tokens_page_leaves_the_token_alone(school, contest):
    ada = contest.student("Ada Byron")
    form = {"replaces": ada.find(contest.page, r'name="replaces" value="(\w*)"')}
    token = re.search(r"bb_\w+", ada.press(f"{contest.page}/token", 200, **form).text)[0]
    assert "still works" in text_of(ada.press(f"{contest.page}/token", 200, **form))
    bearer = {"Authorization": f"Bearer {token}"}
    assert school.person().get(f"{contest.api}/submissions", headers=bearer).status_code == 200


def test_with_no_script_a_login_leads_back_to_the_forms_page(school, contest):
    teacher = school.person()
    page = f"{school.url}{contest.manage[1:]}/finals"
    sent = teacher.post(f"{contest.manage}/finals/start", headers={"Referer": page})
    assert "Your login had ended" in teacher.read(sent.headers["Location"])
    assert teacher.find(sent.headers["Location"], r'name="next" value="(.*?)"') == page


def test_an_upload_outlives_the_login_and_a_double_click_sends_once(school, contest, page):
    ada = contest.student("Ada Byron")
    cookies = [{"name": c.name, "value": c.value, "url": school.url} for c in ada.cookies.jar]
    page.context.add_cookies(cookies)
    page.goto(school.listen().url + contest.page[1:])
    file = {"name": "bot.py", "mimeType": "", "buffer": bot(1).encode()}
    page.get_by_label("Your bot").set_input_files(file)
    page.context.clear_cookies()
    page.get_by_role("button", name="Upload").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Username").fill(ada.username)
    for password in ("wrong", ada.password):
        dialog.get_by_label("Password").fill(password)
        dialog.get_by_role("button", name="Log in").click()
        if password == "wrong":
            expect(dialog.get_by_role("alert")).to_be_visible()
    expect(page.get_by_role("status")).to_have_text("Version 1 has arrived.")

    twice = """form => {
        const sent = [];
        addEventListener("submit", (event) => sent.push(!event.defaultPrevented));
        form.requestSubmit();
        form.requestSubmit();
        return sent;
    }"""
    assert page.locator("form[action$=token]").evaluate(twice) == [True, False]
    expect(page.get_by_role("main")).to_contain_text(re.compile(r"bb_\w+"))

    page.goto(school.url + contest.page[1:])
    page.get_by_text("Name the file to start in").click()
    contest.change(deadline=in_minutes(-1))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#submit")).to_contain_text("The deadline has passed")
