"""Swiss rounds of large fields and at tables, and that each is paired only once."""

import itertools
import json
import random
import shutil
from collections import Counter

import pytest

from botbattle.errors import UserError
from botbattle.tournament import run_tournament
from botbattle.tournament.formats import matching, swiss
from tests.tournament.cards import HIGH_CARD, bots
from tests.tournament.made_up import play_out

pytestmark = pytest.mark.filterwarnings("ignore:Carrying on")


def field(size):
    return [f"{number:04}" for number in range(size)]


def by_number(*names):
    return [*map(int, names)]


def rounds_of(schedule):
    for _, pairings in itertools.groupby(schedule.pairings, lambda pairing: pairing.round):
        yield [pairing.players for pairing in pairings]


def meetings(tables):
    """A bye is a meeting with nobody."""
    filled = (table if len(table) > 1 else (*table, "") for table in tables)
    return Counter(frozenset(two) for table in filled for two in itertools.combinations(table, 2))


def can_seat_afresh(waiting, met, seats):
    if not waiting:
        return True
    first, *rest = sorted(waiting)
    return any(
        met.keys().isdisjoint(meetings([(first, *others)]))
        and can_seat_afresh({*rest} - {*others}, met, seats)
        for others in itertools.combinations(rest, seats - 1)
    )


@pytest.mark.parametrize("seats", [2, 3, 8])
def test_a_thousand_bots_meet_nobody_twice_and_have_one_bye_at_most(seats):
    schedule = play_out("swiss", field(1001), by_number, rounds=4, seats=seats)
    for tables in rounds_of(schedule):
        assert sorted(itertools.chain(*tables)) == field(1001)
    assert set(meetings(pairing.players for pairing in schedule.pairings).values()) == {1}


def test_a_large_field_pairs_like_with_like():
    bots = play_out("swiss", field(128), by_number).tally.bots
    wins = Counter(totals.points / 2 for totals in bots.values())
    assert [wins[count] for count in range(8)] == [1, 7, 21, 35, 35, 21, 7, 1]


@pytest.mark.parametrize(("seats", "size"), [(2, 9), (2, 12), (3, 9), (3, 12), (3, 13), (4, 16)])
@pytest.mark.parametrize("seed", range(3))
def test_swapping_is_never_left_with_a_repeat_that_could_be_avoided(monkeypatch, seats, size, seed):
    monkeypatch.setattr(swiss, "_MOST_MATCHED_EXACTLY", 0)
    dice, met = random.Random(seed), Counter()
    luck = lambda *names: [dice.randrange(3) for _ in names]  # noqa: E731
    schedule = play_out("swiss", field(size), luck, seed, size // (seats - 1) + 1, seats=seats)
    for tables in rounds_of(schedule):
        now = meetings(table for table in tables if seats == 2 or len(table) > 1)
        is_fresh = met.keys().isdisjoint(now)
        assert is_fresh == can_seat_afresh({*itertools.chain(*now)}, met, seats)
        met += now


def test_points_too_large_for_numpy_are_seated_like_small_ones():
    met = meetings(["ab", "cd", "ac"])
    for scale in (1, 10**10):
        points = {name: scale * (6 - place) for place, name in enumerate("abcdef")}
        assert {*map(frozenset, matching.swapped_tables(points, met, 2))} == {
            *map(frozenset, ["ad", "bc", "ef"])
        }


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("swiss")
    five = bots(folder, a=0, b=100, c=200, d=300, e=400)

    def play(out, seed=1):
        return run_tournament(
            HIGH_CARD, five, format="swiss", games=2, seed=seed, sandbox="off", out=out
        )

    return play, folder / "out", play(folder / "out").pairings


def cut(folder, to, games):
    out = shutil.copytree(folder, to / "out")
    lines = (out / "results.jsonl").read_text().splitlines(keepends=True)
    kept = (line for line in lines if json.loads(line)["number"] <= games)
    (out / "results.jsonl").write_text("".join(kept))
    return out


@pytest.mark.parametrize("games", [0, 4, 5, 12])
def test_a_restart_pairs_nothing_again(tmp_path, monkeypatch, played, games):
    play, folder, pairings = played
    monkeypatch.setattr(swiss.PairedSwiss, "_draw", lambda *_: pytest.fail("It paired a round."))
    assert play(cut(folder, tmp_path, games)).pairings == pairings


@pytest.mark.parametrize("damage", [b"", b"\xff", b'{"basis":"","tables":[["a","x"]]}'])
def test_a_damaged_round_is_worked_out_again(tmp_path, played, damage):
    play, folder, pairings = played
    out = cut(folder, tmp_path, 5)
    for path in (out / "rounds").iterdir():
        path.write_bytes(damage)
    assert play(out).pairings == pairings
    assert (out / "rounds/002.json").read_text() == (folder / "rounds/002.json").read_text()


def test_a_round_with_no_game_is_paired_again_if_the_points_have_changed(tmp_path, played):
    play, folder, pairings = played
    out = cut(folder, tmp_path, 4)
    games = [json.loads(line) for line in (out / "results.jsonl").read_text().splitlines()]
    upsets = [g | {"winner": 3 - g["winner"], "ranks": g["ranks"][::-1]} for g in games]
    (out / "results.jsonl").write_text("".join(json.dumps(game) + "\n" for game in upsets))
    leaders = {game["players"][game["winner"] - 1] for game in upsets} | {*pairings[2].players}
    now = play(out).pairings[3:6]
    assert now != pairings[3:6]
    assert any(len(leaders.intersection(each.players)) == 2 for each in now)


def test_games_that_make_no_round_are_refused(tmp_path, played):
    play, folder, _ = played
    results = cut(folder, tmp_path, 4) / "results.jsonl"
    results.write_text(results.read_text().replace('"players":["', '"players":["x'))
    with pytest.raises(UserError, match="The games of round 1 "):
        play(results.parent)
