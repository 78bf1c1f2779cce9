"""A live link stores what its projector shows, and may outlast an upgrade."""

import msgspec

from botbattle.web.audience.screens import Playback, Screen
from tests.support.matches import TESTS


def test_a_stored_screen_opens():
    stored = (TESTS / "stored/fixtures/fourth/audience/screen.json").read_bytes()
    screen = msgspec.json.decode(stored, type=Screen)
    assert screen.playback == Playback(game=3, position=12, paused=True, speed=2)
    assert (screen.scene.round_name, screen.scene.tables[0].rows[0].won) == ("Final", True)
