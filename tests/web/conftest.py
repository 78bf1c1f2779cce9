import functools

import pytest

from tests.support.matches import write
from tests.support.school import School
from tests.support.server import Server
from tests.support.site import Site
from tests.web.arena.page import ArenaPage
from tests.web.sample_games import (
    BIDS,
    OK_BOT,
    PICTURE,
    SAY_OK_RULES,
    SECRETS,
    make_game,
    sealed_files,
)


@pytest.fixture(scope="session")
def games(tmp_path_factory):
    """The folder of the shared site's games. Only tests of editing touch `draft`."""
    folder = tmp_path_factory.mktemp("games")
    markdown = "# Say ok\n\n| Move |\n|---|\n| ok |\n\n![A board](art/board.svg)"
    html = "<h1>Café</h1><img src='resources/a.svg'><script>document.body.remove()</script>"
    for name, files in {
        "say-ok": {"rules.md": markdown, "art/board.svg": PICTURE},
        "secrets": {
            "game.py": SAY_OK_RULES + SECRETS,
            "rules.html": html,
            "bots/starter.py": OK_BOT,
            "resources/a.svg": PICTURE,
        },
        "broken": {"game.py": "import botbattle\n\n1 / 0\n", "How to play.pdf": "%PDF-1.4"},
        "draft": {},
    }.items():
        make_game(folder, name, files)
    write(folder / "sealed", sealed_files())
    return folder


@pytest.fixture(scope="session")
def shared_site(games, tmp_path_factory):
    offered = [games / name for name in ("say-ok", "secrets", "broken", "draft", "sealed")] + [BIDS]
    with Site(tmp_path_factory.mktemp("site"), *offered) as running:
        yield running


@pytest.fixture
def site(shared_site):
    return shared_site.resume()


@pytest.fixture
def own_site(games, tmp_path):
    """Starts a site for one test, which opens on say-ok."""
    return functools.partial(Site, tmp_path, games / "say-ok")


@pytest.fixture
def own_server(games, tmp_path):
    return functools.partial(Server, tmp_path, f"--game={games / 'say-ok'}", "--timeout-ms=30000")


@pytest.fixture
def visitor(site):
    return site.visitor()


@pytest.fixture
def arena(page, site):
    opened = ArenaPage(page, site.listen().url)
    yield opened
    assert opened.errors == []
    assert [url for url in opened.requests if not url.startswith((site.url, "data:"))] == []


@pytest.fixture(scope="session")
def shared_school(tmp_path_factory):
    with School(tmp_path_factory.mktemp("school")) as running:
        yield running


@pytest.fixture
def school(shared_school):
    return shared_school.resume()


@pytest.fixture
def contest(school):
    return school.contest()


@pytest.fixture
def own_school(tmp_path):
    with School(tmp_path) as running:
        yield running
