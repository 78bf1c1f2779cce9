import pytest
from playwright.sync_api import expect

from tests.support import accessibility
from tests.web.logins.people import who


@pytest.fixture(autouse=True)
def listening(school):
    school.listen()


@pytest.mark.parametrize("blocks_windows", [False, True])
def test_a_launch_in_a_frame_opens_a_window_of_its_own(
    page, school, platform, contest, link, blocks_windows
):
    if blocks_windows:  # Playwright turns Chromium's own blocker off.
        page.add_init_script("window.open = () => null")
    with page.context.expect_page() as opened:
        page.goto(f"{platform.url}/course/{platform.visit('Ada Byron')}")
        if blocks_windows:
            page.frame_locator("iframe").get_by_role("link", name="new window").click()
    window = opened.value
    expect(window).to_have_url(school.url + contest.page[1:])
    expect(window.locator("header")).to_contain_text("ada.byron")
    assert window.evaluate("window.opener") is None


def test_a_launch_in_a_window_needs_no_click_and_keeps_the_login(page, platform, contest, link):
    for _ in range(2):
        page.goto(f"{platform.url}/course/{platform.visit('Ada Byron')}?window")
        page.click("a")
        expect(page.locator("h1")).to_have_text("Spring Cup")
    assert len(page.context.pages) == 1


def test_a_form_outlasts_a_login_that_the_school_must_renew(page, school, contest, provider):
    def log_in(tab):
        tab.get_by_placeholder("sub").fill("1")
        tab.get_by_role("button", name="Authorize").click()

    # The provider's own page asks the internet for its styles.
    page.context.route(
        lambda url: not url.startswith((school.url, provider.url)), lambda r: r.abort()
    )
    provider.log_in(ada := school.person(), "1", name="Ada Byron")
    join = "join?code=" + contest.teacher.find(contest.manage, r'joinCode">([\w-]+)')
    page.goto(f"{school.url}accounts/login?next=/{join}")
    accessibility.check(page)
    page.get_by_role("link", name="Log in with Hill School").click()
    log_in(page)
    expect(page.get_by_role("button", name="Join as Ada Byron")).to_be_visible()
    page.context.clear_cookies(name="sessionid")
    page.get_by_role("button", name="Join as Ada Byron").click()
    with page.context.expect_page() as opened:
        page.get_by_role("dialog").get_by_role("link", name="Log in with Hill School").click()
    log_in(opened.value)
    expect(opened.value.locator("h1")).to_have_text("You are logged in again")
    page.evaluate("dispatchEvent(new Event('focus'))")  # To Playwright, every tab has the focus.
    expect(page.locator("h1")).to_have_text("Spring Cup")
    assert (who(ada), ada.get(contest.page).status_code) == ("ada.byron", 200)


def test_on_a_slow_link_no_button_shows_before_the_script_that_guards_it(page, school):
    def slowly(route):
        page.wait_for_timeout(500)
        route.continue_()

    page.route("**/site/login.js", slowly)
    page.goto(f"{school.url}accounts/login")
    drawn = page.evaluate("""new Promise((resolve) => {
        const observer = new PerformanceObserver((all) => resolve(all.getEntries()[0].startTime));
        observer.observe({ type: "paint", buffered: true });
    })""")
    script = page.evaluate(
        "performance.getEntries().find(({ name }) => name.endsWith('/site/login.js')).responseEnd"
    )
    assert drawn > script
