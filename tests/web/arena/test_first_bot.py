"""The tutorial works as written."""

import json
import re

from playwright.sync_api import expect

import botbattle
from botbattle.gamekit.folder import BUILT_IN_GAMES
from tests.support.matches import TESTS, run, turns, write

TUTORIAL = (TESTS.parent / "docs/first-bot.md").read_text()
HARDER, DRAWING, WISER = re.findall(r"```python\n(.*?)```", TUTORIAL, re.DOTALL)


def with_function(starter, function):
    source, count = re.subn(r"def choose_move.*?\n(?=\n\n)", function, starter, flags=re.DOTALL)
    assert count == 1
    return source


def test_the_first_change_beats_the_starter_and_the_second_plays_by_the_rules(arena):
    arena.choose("save-the-island")
    starter = arena.code("save-the-island")
    arena.start()
    arena.hurry()
    arena.write(with_function(starter, HARDER))
    arena.seat(2).select_option(label="My previous version")
    arena.page.get_by_role("button", name="Play 100 games").click()
    tally = arena.page.locator("#series .tally")
    expect(tally).to_contain_text("100 of 100 games", timeout=180_000)
    # It averages 75, which is six standard deviations clear.
    assert int(re.search(r"(\d+) won", tally.inner_text())[1]) > 50
    expect(arena.page.locator("#series .verdict")).to_contain_text(re.compile(r"my_bot v1\.$"))

    arena.seat(2).select_option("builtin:greedy")
    arena.run(with_function(starter, WISER))
    expect(arena.player.locator("#eventLog")).to_contain_text("my_bot v3 vs greedy")
    expect(arena.player.locator("#bb-result:visible")).to_have_attribute("data-reason", "rules")


def test_the_drawing_shows_a_jump_into_the_sea_and_its_pin_passes_once_that_is_fixed(tmp_path):
    starter = (BUILT_IN_GAMES / "save-the-island/bots/starter.py").read_text()
    drawing = write(tmp_path, {"drawing.py": with_function(starter, DRAWING)})
    wiser = write(tmp_path, {"wiser.py": with_function(starter, WISER)})
    for seed in range(100):
        match = botbattle.play(
            "save-the-island", drawing, "builtin:greedy", seed=seed, timeout_ms=30_000
        )
        last = turns(match, 1)[-1]
        if "to cell -" in last["stderr"][-1]:
            break
    assert (match.winner, last["move"][:7]) == (2, "retreat")
    pins = {"positions": [{"board": last["board"], "wrong": [last["move"]]}]}
    flags = ["--positions", write(tmp_path, {"pins.json": json.dumps(pins)}), "--timeout-ms=30000"]
    statuses = [run("check", "save-the-island", bot, *flags).returncode for bot in (drawing, wiser)]
    assert statuses == [1, 0]
