import pytest

from botbattle import filetree
from botbattle.gamekit.folder import open_game
from tests.viewer.host import Host


@pytest.fixture
def make_game(tmp_path):
    """A game folder with this game.js, or none. Its rules are never run."""

    def make(script=None, resources=None):
        files = {"game.py": b""} | {f"resources/{k}": v for k, v in (resources or {}).items()}
        if script is not None:
            files["game.js"] = script.encode()
        filetree.write_files(tmp_path / "demo", files)
        return open_game(tmp_path / "demo")

    return make


@pytest.fixture
def open_player(page, make_game):
    return lambda script=None, resources=None: Host(page, make_game(script, resources))
