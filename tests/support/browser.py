"""Acting on a page only when a person could, however busy the machine is.

A page's modules load after its text and buttons have appeared. Playwright is quick enough to press
a button in between, which then does what it does without a script.

With site isolation, the player's frame has its own process. Chromium chooses which process gets a
click, and at what place, from the last picture that it drew. That suits a person, who aims at the
picture. Playwright aims at the layout, which can be several pictures ahead, and it does not notice
when the click goes to the other process. The focus, too, takes a while to cross between them.
"""

import functools
import time

LAPTOP = {"width": 1366, "height": 768}
PATIENCE_MS = 30_000
_POINTER_ACTIONS = ("click", "dblclick", "check", "uncheck")
_OTHER_ACTIONS = ("fill", "press", "select_option", "set_input_files", "evaluate")

_LISTEN = """(element) => {
    element.pointedAt = null;
    const note = ({ clientX, clientY }) => {
        const { left, top } = element.getBoundingClientRect();
        element.pointedAt = { x: clientX - left, y: clientY - top };
    };
    (element.closest("button, a") ?? element).addEventListener("pointermove", note, { once: true });
}"""
_LISTEN_FOR_KEY = """(element) => {
    element.feltKey = false;
    element.addEventListener("keyup", () => { element.feltKey = true; }, { once: true });
}"""


def _point_at(locator, position):
    """Move the pointer to the element until the element itself feels it, at that position."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while time.monotonic() < deadline:
        locator.evaluate(_LISTEN)
        locator.hover(position=position)
        felt = locator.evaluate("(element) => element.pointedAt")
        if felt and all(abs(felt[axis] - wanted) < 3 for axis, wanted in (position or {}).items()):
            return
    raise TimeoutError(f"The pointer never reached {locator}")


def _focus_on(locator, _position):
    """Focus the element until it feels a key that does nothing."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while time.monotonic() < deadline:
        locator.evaluate(_LISTEN_FOR_KEY)
        locator.focus()
        locator.page.keyboard.press("Shift")
        if locator.evaluate("(element) => element.feltKey"):
            return
    raise TimeoutError(f"The focus never reached {locator}")


def _after_reaching(reach, action):
    @functools.wraps(action)
    def act(locator, *arguments, **options):
        if len(locator.page.frames) > 1:
            reach(locator, options.get("position"))
        return action(locator, *arguments, **options)

    return act


def _after_loading(action):
    @functools.wraps(action)
    def act(locator, *arguments, **options):
        locator.first.wait_for(state="attached", timeout=options.get("timeout"))
        locator.page.wait_for_load_state()
        return action(locator, *arguments, **options)

    return act


def wait_before_acting(patch):
    """Make every action wait for the page's scripts and styles, and every click for its picture."""
    from playwright.sync_api import Locator, Page

    def click(page, selector, **options):
        page.locator(selector).first.click(**options)

    def evaluate(page, *arguments, at_once=Page.evaluate):
        page.wait_for_load_state()
        return at_once(page, *arguments)

    for name in _POINTER_ACTIONS:
        patch.setattr(Locator, name, _after_reaching(_point_at, getattr(Locator, name)))
    patch.setattr(Locator, "press", _after_reaching(_focus_on, Locator.press))
    for name in _POINTER_ACTIONS + _OTHER_ACTIONS:
        patch.setattr(Locator, name, _after_loading(getattr(Locator, name)))
    patch.setattr(Page, "click", click)
    patch.setattr(Page, "evaluate", evaluate)


def expose_races(patch, lag_ms):
    """Make every request late, and fail a test that leaves a page while another is on its way.

    Chromium aborts the second navigation if the first arrives at just the wrong moment.
    """
    from playwright.sync_api import BrowserContext, Page

    link = {"offline": False, "latency": lag_ms, "downloadThroughput": -1, "uploadThroughput": -1}
    on_its_way = {}

    def new_page(context, plain=BrowserContext.new_page):
        page = plain(context)
        session = context.new_cdp_session(page)
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", link)
        page.on("request", note)
        page.on("framenavigated", lambda frame: on_its_way.pop(frame, None))
        for end in ("requestfinished", "requestfailed"):
            page.on(end, forget)
        return page

    def note(request):
        if request.is_navigation_request():
            on_its_way[request.frame] = request

    def forget(request):
        if on_its_way.get(request.frame) is request:
            del on_its_way[request.frame]

    def alone(navigate):
        def checked(page, *arguments, **options):
            page.wait_for_timeout(lag_ms / 5)
            assert page.main_frame not in on_its_way, on_its_way[page.main_frame].url
            return navigate(page, *arguments, **options)

        return checked

    patch.setattr(BrowserContext, "new_page", new_page)
    for name in ("goto", "reload", "go_back"):
        patch.setattr(Page, name, alone(getattr(Page, name)))
