import gc
import os
import signal

import pytest
from hypothesis import settings

from tests.support.browser import LAPTOP, PATIENCE_MS, expose_races, wait_before_acting
from tests.support.tools import find_chromium, why_missing

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A shell starts a background job with Ctrl-C ignored, and its children inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
# Otherwise every command under test compiles the package afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# With the usual threshold, collecting garbage takes a sixth of this process's time.
gc.set_threshold(20_000)


def pytest_addoption(parser):
    parser.addoption("--lag-ms", type=int, help="run only the browser's tests, on so slow a link")


def pytest_collection_modifyitems(config, items):
    if config.getoption("lag_ms"):
        items[:] = [item for item in items if "browser" in item.fixturenames]


def pytest_xdist_auto_num_workers():
    """A spare one fills the gaps while the others wait on clocks and animations."""
    return (os.cpu_count() or 1) + 1


def require(tool):
    if reason := why_missing(tool):
        pytest.skip(reason)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"A skip is a failure when CI=true. {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    base = tmp_path_factory.getbasetemp()
    # Parallel test workers share one cache, so that each bot is built once.
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    os.environ["BOTBATTLE_CACHE"] = str(shared / "cache")


def pytest_runtest_setup(item):
    for marker in item.iter_markers("needs"):
        for tool in marker.args:
            require(tool)


@pytest.fixture(scope="session")
def browser(pytestconfig):
    require("chromium")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright, pytest.MonkeyPatch.context() as patch:
        wait_before_acting(patch)
        if lag_ms := pytestconfig.getoption("lag_ms"):
            expose_races(patch, lag_ms)
        # The headless shell leaves out site isolation, which people's browsers have on.
        chromium = playwright.chromium.launch(
            executable_path=find_chromium(), args=["--site-per-process"]
        )
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    """A page the size of a school laptop's screen."""
    context = browser.new_context(viewport=LAPTOP)
    yield context.new_page()
    context.close()
