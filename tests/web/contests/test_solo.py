"""A contest whose bots play alone, for a score."""

import math
from types import SimpleNamespace

from tests.support.matches import wait_until
from tests.support.school import bot, in_minutes

DIE = 1_000_000
"""So that equal scores can only come from equal seeds."""
SEEDS = 5


def test_the_ladder_plays_everyone_on_the_same_seeds_and_shows_none_of_them(school, monkeypatch):
    from botbattle.web.contests.ladder import solo
    from botbattle.web.contests.models import Contest

    monkeypatch.setattr(solo, "SEEDS", SEEDS)
    contest = school.bids(1, DIE, has_ladder="on")
    ada, _ = contest.students(bot(9), bot(5))

    def ladder():
        return ada.get(f"{contest.api}/ladder").json()

    wait_until(lambda: [row["games"] for row in ladder()["rungs"]] == [SEEDS] * 3, 60)
    contest.change(deadline=in_minutes(0))
    best, *level = rows = ladder()["rungs"]
    assert (best["name"], [row["rank"] for row in rows]) == ("Ada B.", [1, 2, 2])
    assert [round(best["meanScore"] - row["meanScore"], 3) for row in level] == [8, 8]
    assert best["scoreLow"] < best["meanScore"] < best["scoreHigh"]

    [version] = ada.get(f"{contest.api}/submissions").json()
    assert "with no fault, and scored" in version["report"]
    watched = [version["trialReplay"], *(game["id"] for game in ladder()["losses"])]
    paths = [contest.page, contest.api, f"{contest.page}/ladder", f"{contest.api}/ladder"]
    paths += [f"/api/contests/replays/{number}" for number in watched]
    seen = "".join(person.get(path).text for person in (ada, contest.teacher) for path in paths)
    secret = [solo.ladder_seed(Contest(pk=contest.number), place) for place in range(SEEDS)]
    assert seen.count('"seed":') == 2 * len(watched) > 2
    assert not any(str(seed) in seen for seed in secret)

    contest.change(**{"option-die": 6})
    assert ladder()["rungs"] == []


def test_a_bot_whose_games_are_long_holds_up_nobody_on_the_ladder(school, monkeypatch):
    from botbattle.web.contests.ladder import solo

    clock, order = [0], []

    def record(one):
        order.append(one.pk)
        clock[0] += 1000 if one.pk == "slow" else 1
        one.games = one.tries = one.tries + 1

    def play(next_table):
        while table := next_table():
            table.record([])

    monkeypatch.setattr(
        solo, "_table", lambda _, one, __: solo.Table({}, [], lambda _: record(one))
    )
    monkeypatch.setattr(solo, "time", SimpleNamespace(monotonic=lambda: clock[0]))
    both = [SimpleNamespace(pk=pk, games=0, tries=0, submission=None) for pk in ("slow", "quick")]
    assert not solo.play_seeds(SimpleNamespace(able=both, play=play), math.inf, {})
    assert order == ["slow", *["quick"] * solo.SEEDS, *["slow"] * (solo.SEEDS - 1)]


def test_finals_and_grades_rank_by_mean_score_on_seeds_that_are_new_each_time(school):
    contest = school.bids(1, DIE, games=3, format="knockout")
    ada, *_ = contest.students(bot(9), bot(5, "ben"), bot(5, "cy"), "input()\nprint(9)\n")

    def seeds_by_entry():
        matches = ada.get(f"{contest.api}/matches").json()
        names = {match["players"][0] for match in matches}
        return [{m["seed"] for m in matches if m["players"] == [name]} for name in names]

    run = contest.finals()
    assert ada.get(f"{contest.api}/matches").status_code == 404
    contest.teacher.press(f"{run}/publish", rounds=1)
    first = seeds_by_entry()
    assert (first, len(first[0])) == ([first[0]] * 4, 3)
    assert contest.standings("rank") == [("Ada B.", 1), ("Ben O.", 2), ("Cy Y.", 2), ("Di F.", 4)]
    assert "Played as a leaderboard" in ada.read(contest.page)
    contest.finals(publish=1)
    assert not seeds_by_entry()[0] & first[0]

    contest.grade(games=3)
    rows = contest.grades()
    for column in ("Mean score in the finals", "Mean score"):
        best, second, third, crashed = (float(row[column]) for row in rows)
        assert (round(best - second, 2), second) == (8, third)
        assert 0 < crashed < second
    assert "On the same seeds, five scored" in contest.teacher.read(f"{contest.manage}/grades")
    contest.teacher.press(f"/manage/entries/{ada.entry(contest)}/disqualify")
    assert [row["Rank"] for row in contest.grades()] == ["", "1", "1", "3"]
