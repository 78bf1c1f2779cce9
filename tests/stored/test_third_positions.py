"""A file of pins, as the Arena downloaded it."""

from tests.support.matches import TESTS, run

FILE = TESTS / "stored/fixtures/third/positions.json"


def test_it_still_tests_a_bot():
    done = run("check", "tic-tac-toe", "builtin:starter", "--positions", FILE, "--timeout-ms=30000")
    assert done.returncode == 1
    assert 'FAIL  Turn 3: my_bot v1 vs perfect: It played "1", which is wrong.' in done.stdout
