"""`tournament --extend` and `compare --require`."""

import itertools
import json
import math
from collections import Counter

import pytest

from botbattle import UserError
from botbattle.match.spec import Limits
from botbattle.tournament import VerdictError, compare, run_tournament
from botbattle.tournament.formats import schedule_for
from botbattle.tournament.settings import Format, GameEntry, Plan, Settings, Size
from botbattle.tournament.statistics.tally import Tally
from tests.support.matches import run, write
from tests.tournament.cards import BIDS, HIGH_CARD, bot, bots, results, saved_numbers

pytestmark = pytest.mark.filterwarnings("ignore:Carrying on", "ignore:.* is /")
TUNED = '#!/bin/sh\nwhile read -r _; do echo "$BOTBATTLE_PARAM_CARD"; done\n'


def planned(kind, seats, *sizes):
    """Each size is the bots and the seeds a table. Returns the schedule, and its games."""
    *earlier, last = [Size([f"{n:02}" for n in range(b)], seeds * seats) for b, seeds in sizes]
    is_gauntlet = kind == "gauntlet"
    challenger, same_seeds = "00" if is_gauntlet else None, is_gauntlet and seats > 2
    plan = Plan(Format(kind), last.games, None, challenger, seats=seats, same_seeds=same_seeds)
    game, field = GameEntry("g", "G", "", {}), dict.fromkeys(last.players)
    schedule = schedule_for(Settings(game, plan, 1, Limits(), field, {}, earlier), Tally())
    [stage] = schedule.stages()
    games = list(schedule.matches(stage, 0))
    assert [game.number for game in games] == list(range(1, schedule.expected_games() + 1))
    return schedule, games


def tables_of(games):
    return Counter(frozenset(game.players) for game in games)


@pytest.mark.parametrize(
    ("kind", "seats"),
    [("round-robin", 1), *itertools.product(["round-robin", "gauntlet"], [2, 3, 4])],
)
def test_a_league_keeps_its_games_and_ends_with_the_tables_of_one_that_began_so(kind, seats):
    sizes, games = [(4, 1), (6, 1), (6, 2), (7, 3)], []
    for count, size in enumerate(sizes, 1):
        earlier, (schedule, games) = games, planned(kind, seats, *sizes[:count])
        at_once, its_games = planned(kind, seats, size)
        assert games[: len(earlier)] == earlier
        assert (tables_of(games), schedule.ranking) == (tables_of(its_games), at_once.ranking)
        assert len({game.seed for game in games}) == len({game.seed for game in its_games})
        assert len({(game.players, game.seed) for game in games}) == len(games)
    rounds = {(each.round, frozenset(each.players)) for each in schedule.pairings}
    assert rounds == {(game.round, frozenset(game.players)) for game in games}


def test_a_newcomer_to_a_sampled_league_gets_a_sample():
    (_, before), (schedule, games) = (
        planned("round-robin", 4, *[(12, 1), (14, 1)][:n]) for n in (1, 2)
    )
    added = tables_of(games[len(before) :])
    assert games[: len(before)] == before and set(added.values()) == {4}
    assert len(added) == 2 * 40 < math.comb(14, 4) - math.comb(12, 4)
    met = Counter(name for table in added for name in table)
    assert {met[f"{old:02}"] for old in range(12)} <= {19, 20}
    assert schedule.ranking[0] == "share"


@pytest.fixture
def league(tmp_path):
    def play(*field, game=HIGH_CARD, **settings):
        return run_tournament(game, field, out=tmp_path / "out", sandbox="off", **settings)

    return play


def names(result):
    return [row.name for row in result.standings]


def test_only_what_is_new_is_played_even_across_an_interruption(tmp_path, league):
    a, b, c = bots(tmp_path, a=1, b=2, c=3)
    first = list(league(a, b, games=2).matches)
    with pytest.raises(
        UserError, match=r"the bot c is new\. To play only what is new, add --extend"
    ):
        league(a, b, c, games=2)

    def stop(played, _):
        if played == 5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        league(c, a, b, games=4, extend=True, on_progress=stop)
    grown = league(a, b, c, games=4)
    assert [(row.name, row.points) for row in grown.standings] == [("c", 8), ("b", 4), ("a", 0)]
    assert grown.matches[:2] == first
    assert list(league(a, b, c, extend=True).matches) == list(grown.matches)
    assert sorted(saved_numbers(tmp_path / "out")) == list(range(1, 13))
    assert '1,"c",8' in (tmp_path / "out/standings.csv").read_text("utf-8-sig")


def test_what_is_not_an_addition_is_refused_and_loses_nothing(tmp_path, league):
    a, b, c = bots(tmp_path, a=1, b=2, c=3)
    league(a, b, games=4)
    kept = (tmp_path / "out/tournament.json").read_text()
    for field, settings, message in [
        ((a, c), {}, "the bot b is missing. Name every bot"),
        ((a, bot(tmp_path, "b", 9), c), {}, "the bot b has changed"),
        ((c,), {}, "Name its old bots too: a, b"),
        ((a, b), {"games": 2}, "--games was 4, and is now 2"),
        ((a, b, c), {"timeout_ms": 999}, "tournament: --timeout-ms was not set"),
    ]:
        with pytest.raises(UserError, match=message):
            league(*field, extend=True, **settings)
    assert (tmp_path / "out/tournament.json").read_text() == kept
    with pytest.raises(UserError, match="Name its folder with --out"):
        run_tournament(HIGH_CARD, [a, b], extend=True)

    damaged = json.loads(kept) | {"earlier": [{"players": ["a", "z"], "games": 2}]}
    write(tmp_path, {"out/tournament.json": json.dumps(damaged)})
    with pytest.raises(UserError, match="is damaged"):
        league(a, b, extend=True)


def test_a_new_version_is_numbered_and_a_mended_bot_joins(tmp_path, league):
    old, rival = bot(tmp_path, "v9/mine", 1), bot(tmp_path, "rival", 5)
    mended = write(tmp_path, {"late.py": "def ("})
    assert names(league(old, rival, mended, games=2)) == ["rival", "mine"]
    mended.write_text("while input(): print(3)")
    field = [bot(tmp_path, "v10/mine", 9), old, rival, mended]
    assert names(league(*field, extend=True)) == ["mine-2", "rival", "late", "mine"]
    result = league(bot(tmp_path, "v11/mine", 7), *field, extend=True)
    assert (names(result), result.errors) == (["mine-2", "mine-3", "rival", "late", "mine"], [])


def test_a_swiss_takes_more_rounds_but_no_more_bots(tmp_path, league):
    *field, late = bots(tmp_path, a=1, b=2, c=3, d=4, e=5)
    first = list(league(*field, format="swiss", games=2).matches)
    with pytest.raises(UserError, match="takes only more --rounds"):
        league(*field, late, extend=True)
    with pytest.raises(UserError, match="has 2 rounds already"):
        league(*field, rounds=1, extend=True)
    longer = league(*field, rounds=3, extend=True)
    assert (longer.matches[:8], len(saved_numbers(tmp_path / "out"))) == (first, 12)
    assert league(*field, format="swiss", extend=True).rounds == 3


def test_a_knockout_takes_nothing_more_and_its_folder_is_untouched(tmp_path, league):
    *field, late = bots(tmp_path, a=1, b=2, c=3)
    league(*field, format="knockout", games=2)

    def files():
        return {path: path.read_bytes() for path in (tmp_path / "out").rglob("*.*")}

    kept = files()
    for more, games in [([late], None), ([], 4)]:
        with pytest.raises(UserError, match=r"who met whom, so it takes nothing more"):
            league(*field, *more, games=games, extend=True)
    assert files() == kept


def test_a_game_for_one_grows_into_the_same_standings(tmp_path, league):
    field, solo = bots(tmp_path, a=1, b=2), {"players": 1, "seed": 3}
    league(field[0], game=BIDS, games=2, **solo)
    at_once = run_tournament(BIDS, field, games=3, sandbox="off", **solo)
    assert league(*field, game=BIDS, games=3, extend=True).standings == at_once.standings


def test_the_flags_with_parameters(tmp_path, league):
    tuned = write(tmp_path, {"tuned": TUNED})
    field = [f"{tuned}@card={number}" for number in (1, 3, 2)]
    league(*field[:2], games=2)
    grown = results("tournament", HIGH_CARD, *field, "--out", tmp_path / "out", "--extend")
    assert [row["name"] for row in grown["standings"]] == [f"tuned@card={n}" for n in (3, 2, 1)]

    done = run("compare", HIGH_CARD, *field[:2], "--games", 2, "--require", "better", "--json")
    assert (done.returncode, json.loads(done.stdout)["losses"]) == (1, 2)
    assert "The verdict is undecided, and better was required." in done.stderr


def test_a_required_verdict(tmp_path):
    field, settings = bots(tmp_path, a=1, b=2), {"games": 2, "sandbox": "off"}
    assert compare(HIGH_CARD, *field, require=["better", "undecided"], **settings).losses == 2
    with pytest.raises(VerdictError) as unmet:
        compare(HIGH_CARD, *field, require="better", **settings)
    assert unmet.value.comparison.verdict == "undecided"
    with pytest.raises(UserError, match="no verdict 'best'"):
        compare(HIGH_CARD, *field, require="best")
