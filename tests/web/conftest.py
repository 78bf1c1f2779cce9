import functools

import pytest

from tests.web.arena_page import ArenaPage
from tests.web.games import OK_BOT, PICTURE, SAY_OK_RULES, SECRETS, make_game
from tests.web.serving import Server


@pytest.fixture(scope="package")
def games(tmp_path_factory):
    """The folder of the shared server's games. Only tests of editing touch `draft`."""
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
    return folder


@pytest.fixture(scope="package")
def server(games, tmp_path_factory):
    flags = [f"--game={games / name}" for name in ("say-ok", "secrets", "broken", "draft")]
    # Generous, so that a busy machine times nobody out.
    with Server(tmp_path_factory.mktemp("server"), *flags, "--timeout-ms=30000") as running:
        yield running


@pytest.fixture
def own_server(games, tmp_path):
    """Starts a server for one test, which opens on say-ok."""
    return functools.partial(Server, tmp_path, f"--game={games / 'say-ok'}", "--timeout-ms=30000")


@pytest.fixture
def visitor(server):
    return server.visitor()


@pytest.fixture
def arena(page, server):
    opened = ArenaPage(page, server.printed_url)
    yield opened
    assert opened.errors == []
    assert [url for url in opened.requests if not url.startswith((server.url, "data:"))] == []
