"""The site, opened from disk in Chromium."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from botbattle.tournament import compare, run_tournament
from botbattle.tournament.report.site import write_site
from botbattle.tournament.statistics.summary import summarise
from tests.support.matches import write
from tests.tournament.cards import BIDS, HIGH_CARD, bot, bots, quitter
from tests.tournament.made_up import earlier_name_wins, play_out

MARKUP = "<img src=x onerror=alert(1)><!--<script>"
PATIENCE_MS = 60_000


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    """Moved after they were written, as when someone is sent a copy."""
    folder = tmp_path_factory.mktemp("sites")
    field = [*bots(folder, best=9, good=7, junk="x", __proto__=1), bot(folder, MARKUP, 5)]
    field.append(write(folder, {"broken.py": "def ("}))
    for kind in ("round-robin", "knockout", "swiss"):
        run_tournament(HIGH_CARD, field, format=kind, games=4, seed=1, out=folder / "out" / kind)
    return (folder / "out").rename(folder / "moved")


@pytest.fixture
def visit(page):
    faults = []
    page.set_default_timeout(PATIENCE_MS)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: faults.append(dialog.message))
    page.on("request", lambda sent: sent.url.startswith("http") and faults.append(sent.url))
    yield lambda folder, place="": page.goto((folder / "index.html").as_uri() + place)
    assert faults == []


def watch_to_the_end(page, words):
    player = page.frame_locator("#watch iframe")
    expect(player.locator("#bb-result")).to_contain_text(words, timeout=PATIENCE_MS)


def test_the_standings_page(page, visit, sites):
    visit(sites / "round-robin")
    expect(page.locator(".headline")).to_have_text("best wins")
    names = ["best", "good", MARKUP, "__proto__", "junk"]
    expect(page.locator(".standings .name")).to_have_text(names)
    expect(page.locator(".standings .bar")).to_have_count(5)
    expect(page.locator(".figure")).to_have_text("50%")
    expect(page.get_by_text("SyntaxError")).to_be_visible()
    expect(page.locator(".forfeits tr")).to_have_text(["Botinvalid move", "junk16"])
    page.locator(".forfeits button").click()
    expect(page.locator(".games tbody tr")).to_have_count(16)


def test_a_large_fields_cross_table_has_only_those_who_met(page, visit, tmp_path):
    games = []
    names = [f"bot{number:03}" for number in range(101)]
    schedule = play_out("swiss", names, earlier_name_wins, rounds=3, games=games)
    result = summarise(schedule, games)
    write_site(tmp_path, None, schedule.settings, result, [], lambda _: "")
    visit(tmp_path, "#cross-table")
    expect(page.locator(".cross td")).to_have_count(3 * 100)
    places = [row.name for row in result.standings]
    [[opponent]] = [
        {*p.players} - {places[0]} for p in result.pairings[:51] if places[0] in p.players
    ]
    first = page.locator(".cross td").first
    expect(first).to_have_text(f"2 v #{places.index(opponent) + 1}")
    first.click()
    expect(page.get_by_text(f"{places[0]} against {opponent}")).to_be_visible()


def test_by_keyboard_from_the_cross_table_to_two_games_in_one_player(page, visit, sites):
    visit(sites / "round-robin", "#cross-table")
    expect(page.locator(".cross tbody tr").nth(1).locator("td")).to_have_text(["0", "", *"444"])
    page.focus("#theme")
    for key in ("Tab", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#games-title")).to_have_text(f"{MARKUP} against good")
    page.keyboard.press("Enter")
    watch_to_the_end(page, "good")
    page.keyboard.press("Escape")
    expect(page.locator("#watch")).to_be_hidden()
    page.go_back()
    expect(page.locator("#games")).to_be_hidden()
    page.get_by_role("link", name="Standings").click()
    page.get_by_role("button", name="best", exact=True).click()
    page.get_by_role("button", name="Watch").last.click()
    watch_to_the_end(page, "best")
    expect(page.locator("iframe")).to_have_attribute("sandbox", "allow-scripts")


def test_the_last_game_has_a_link_and_a_missing_replay_is_explained(page, visit, sites, tmp_path):
    copy = shutil.copytree(sites / "round-robin", tmp_path / "copy")
    (copy / "site/replays/0.js").unlink()
    visit(copy, "#game=40")
    page.reload()
    watch_to_the_end(page, "win")
    page.get_by_role("button", name="Close").click()
    expect(page).to_have_url(re.compile("#standings$"))
    visit(copy, "#game=1")
    expect(page.locator("#watch-problem")).to_contain_text("missing or damaged")


def test_a_bracket_is_presented_from_empty(page, visit, sites):
    visit(sites / "knockout", "#present")
    revealed, final = page.locator("button.pairing"), page.locator(".bracket > section").nth(2)
    expect(page.locator(".champion")).to_have_text("?")
    expect(revealed).to_have_count(0)
    assert final.inner_text().split() == ["Final"]
    assert "wins" not in page.inner_text("body")
    page.keyboard.press("ArrowRight")
    expect(revealed).to_have_count(1)
    page.get_by_role("button", name="Next round").click()
    expect(revealed).to_have_count(3)
    page.reload()
    expect(revealed).to_have_count(3)
    expect(final).to_contain_text("best")
    page.keyboard.press("End")
    expect(page.locator(".champion")).to_have_text("best")
    page.keyboard.press("Home")
    expect(revealed).to_have_count(0)
    visit(sites / "knockout", "#rounds")
    expect(revealed).to_have_count(4)


def test_a_swiss_is_presented_with_the_points_so_far(page, visit, sites):
    def points():
        return sum(map(float, page.locator(".leaders .points").all_inner_texts()))

    visit(sites / "swiss", "#present")
    assert points() == 0
    page.keyboard.press("r")
    assert points() == 12
    page.keyboard.press("End")
    assert points() == 36
    expect(page.locator(".headline")).to_have_text("best wins")


def test_light_dark_and_a_phones_width(page, visit, sites):
    def background():
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    visit(sites / "knockout")
    light = background()
    page.emulate_media(color_scheme="dark")
    assert background() != light
    page.click("#theme")
    assert background() == light
    page.set_viewport_size({"width": 360, "height": 700})
    for view in ("Bracket", "Cross table", "Standings"):
        page.get_by_role("link", name=view).click()
        expect(page.locator("[aria-current]")).to_have_text(view)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_comparisons_site_gives_its_verdict(page, visit, tmp_path):
    field = bots(tmp_path, new=5000, old=0)
    compare(HIGH_CARD, *field, games=12, options={"die": 1000}, out=tmp_path / "out")
    visit(tmp_path / "out")
    expect(page.locator(".headline")).to_have_text("new is better than old.")


def test_a_knockout_of_tables_is_presented_and_its_games_give_places(page, visit, tmp_path):
    field = [*bots(tmp_path, a=9, b=7, c=5, d=3), quitter(tmp_path)]
    settings = {"players": 4, "games": 4, "options": {"die": 1}, "seed": 1, "sandbox": "off"}
    result = run_tournament(BIDS, field, format="knockout", out=tmp_path / "out", **settings)
    visit(tmp_path / "out", "#present")
    expect(page.locator("button.pairing")).to_have_count(0)
    page.keyboard.press("ArrowRight")
    expect(page.locator("button .won .name")).to_have_text(list(result.pairings[0].through))
    page.keyboard.press("End")
    expect(page.locator(".pairing .points")).to_have_text(["4", "2.7", "1.3", "0"])
    expect(page.locator(".leaders .name")).to_have_text([*"abcd", "quitter"])
    page.get_by_role("link", name="Leave").click()
    expect(page.locator(".seats li")).to_have_text([f"Seat {seat}50%" for seat in "1234"])
    page.locator(".forfeits button").click()
    expect(page.locator(".places li:last-child")).to_contain_text(["invalid move"] * 4)
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Cross table").click()
    expect(page.locator(".cross tbody tr").nth(1).locator("button").first).to_have_text("0%")


def test_a_leaderboard_is_counted_down_and_each_seed_can_be_watched(page, visit, tmp_path):
    field = [*bots(tmp_path, best=9, worst=1), bot(tmp_path, MARKUP, 5)]
    run_tournament(BIDS, field, games=2, options={"die": 1}, sandbox="off", out=tmp_path / "out")
    visit(tmp_path / "out", "#present")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".leaders .name")).to_have_text(["?", "?", "worst"])
    page.keyboard.press("End")
    expect(page.locator(".headline")).to_have_text("best wins")
    page.get_by_role("link", name="Leave").click()
    expect(page.locator("nav a")).to_have_text(["Standings", "Seeds", "Present"])
    expect(page.locator(".standings .strong")).to_have_text(["27", "15", "3"])
    page.get_by_role("link", name="Seeds").click()
    page.get_by_role("button", name="15").last.click()
    watch_to_the_end(page, "15")
