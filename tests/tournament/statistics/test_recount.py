"""Every way to disqualify some of a small field, in each format and after each round."""

import itertools

import pytest

from botbattle.tournament.report.stages import stages_reached
from botbattle.tournament.statistics.recount import recount
from tests.tournament.made_up import earlier_name_wins, play_out


def recounts(kind, names):
    games = []
    schedule = play_out(kind, names, earlier_name_wins, games=games)
    rounds = schedule.pairings[-1].round

    def count(excluded, last_round=rounds):
        same = {name: name for name in names}
        arguments = (schedule.settings, schedule.pairings, games)
        return recount(*arguments, last_round=last_round, names=same, excluded=set(excluded))

    return count, rounds


@pytest.mark.parametrize("kind", ["round-robin", "swiss", "knockout"])
def test_everyone_else_has_a_place_whoever_is_disqualified(kind):
    count, rounds = recounts(kind, "abc")
    for size, last_round in itertools.product(range(4), (1, rounds)):
        for out in itertools.combinations("abc", size):
            assert {row.name for row in count(out, last_round).standings} == set("abc") - set(out)


def test_a_knockouts_final_goes_to_the_other_finalist_or_to_nobody():
    count, rounds = recounts("knockout", "abcde")
    whole = count("")
    first, second = (row.name for row in whole.standings[:2])
    assert stages_reached(count(first), rounds)[second] == "Winner"
    assert count(second).pairings == whole.pairings
    neither = count([first, second])
    assert neither.pairings[-1].winner is None
    assert set(stages_reached(neither, rounds).values()) == {"Semi-finals", "Quarter-finals"}
    points = {row.name: row.points for row in whole.standings}
    assert all(row.points == points[row.name] for row in neither.standings)


def test_within_a_knockouts_round_points_decide_and_a_bye_earns_none():
    count, rounds = recounts("knockout", "abcde")
    early = count("", last_round=1)
    assert [(row.rank, row.points) for row in early.standings] == [(1, 2), *[(2, 0)] * 3, (5, 0)]
    assert list(stages_reached(early, rounds).values()) == [*["Still in"] * 4, "Quarter-finals"]


def test_one_that_has_sat_out_so_far_comes_after_one_that_lost():
    games, same = [], {name: name for name in "abc"}
    schedule = play_out("round-robin", "abc", lambda *bots: [-ord(n) for n in bots], games=games)
    arguments = (schedule.settings, schedule.pairings, games)
    table = recount(*arguments, last_round=1, names=same, excluded=()).standings
    assert [(row.rank, row.wins, row.losses) for row in table] == [(1, 2, 0), (2, 0, 2), (3, 0, 0)]
