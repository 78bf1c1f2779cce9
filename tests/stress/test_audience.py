"""The audience's load script, small. How fast it is belongs to the full run."""

import pytest

from tests.stress import audience


@pytest.mark.slow
def test_each_follower_of_two_web_processes_gets_each_state(tmp_path):
    figures = audience.measure(tmp_path, audience.Size(followers=8, seconds=0.4))
    received = [figures[speed]["states received"] for speed in audience.SECONDS_A_STATE]
    assert received == [8 * 2, 8 * 4]
