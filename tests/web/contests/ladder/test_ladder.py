import threading
from types import SimpleNamespace

import pytest
from django.db.models import F
from django.utils import timezone

from tests.support.matches import wait_until
from tests.support.school import bot, in_minutes


def test_the_ladder_rates_the_active_bots_and_keeps_each_ones_losses(school):
    contest = school.contest(has_ladder="on")
    ada, ben = (
        contest.student("Ada Byron", bot(1, "ada")),
        contest.student("Ben Ode", bot(9, "ben")),
    )

    def ladder():
        return ada.get(f"{contest.api}/ladder").json()

    wait_until(lambda: [row["games"] >= 8 for row in ladder()["rungs"]] == [True] * 3, 90)
    rungs = ladder()["rungs"]
    assert [row["name"] for row in rungs] == ["Ben O.", "five (built-in)", "Ada B."]
    assert rungs[1]["rating"] == pytest.approx(1500)
    assert ben.get(f"{contest.api}/ladder").json()["losses"] == []

    ada.submit(contest, bot(50, "ada"))
    wait_until(lambda: ladder()["rungs"][0]["name"] == "Ada B.", 90)
    contest.change(deadline=in_minutes(0))
    assert {"v1", "v2"} <= set(ada.read(contest.page).split())
    losses = ladder()["losses"]
    assert 0 < len(losses) <= 10
    loss = next(each for each in losses if each["opponentName"] == "Ben O.")
    replay = ada.get(f"/api/contests/replays/{loss['id']}").text
    assert ("LOG-ada" in replay, "LOG-ben" in replay, "(Ben O.) won" in replay) == (
        True,
        False,
        True,
    )


def test_a_loss_outlasts_its_place_in_the_list_for_a_while(school, contest):
    from botbattle.web.contests.ladder.losses import GRACE, keep_loss
    from botbattle.web.contests.models import Replay, Rival
    from botbattle.web.contests.replays import SeatsGame

    ada = contest.student("Ada Byron")
    trial = ada.submit(contest, bot(1))["trialReplay"]

    def lose_often_and_wait():
        for number in range(14):
            loss = Replay.objects.get(pk=trial)
            loss.pk, loss.is_trial, loss.played = None, False, timezone.now()
            winner = Rival(seat=1, built_in=("one", "other")[number % 2], is_ahead=True)
            keep_loss(SeatsGame(loss, [winner]))
        Replay.objects.filter(submission=loss.submission).update(played=F("played") - GRACE)

    def listed():
        school.in_thread(lose_often_and_wait)
        return [loss["id"] for loss in ada.get(f"{contest.api}/ladder").json()["losses"]]

    first, second = listed(), listed()
    assert (len(first), len(second), set(first) & set(second)) == (10, 10, set())
    assert ada.get(f"/api/contests/replays/{first[-1]}").status_code == 200
    listed()
    assert "no longer kept" in ada.get(f"/contests/replays/{first[0]}").text


def test_on_a_cluster_all_threads_but_one_play_a_table_each(contest, school):
    from botbattle.web.contests.games import batch_settings_of
    from botbattle.web.contests.ladder.bots import LadderBots, Table
    from botbattle.web.contests.models import Contest

    all_playing, recorded, out = threading.Barrier(3, timeout=60), [], []
    batch = SimpleNamespace(build=lambda _: {}, play=lambda _: [all_playing.wait()])
    execution = SimpleNamespace(
        job=school.services.execution.job,
        cluster_state=lambda: SimpleNamespace(threads=4),
        small_batch=lambda *_: batch,
    )

    def next_table():
        if len(out) == 6:
            return None
        out.append(len(out) - len(recorded) + 1)
        return Table({}, [], recorded.extend)

    def play():
        stored = Contest.objects.get(pk=contest.number)
        settings = batch_settings_of(school.services.games, stored, private=True)
        LadderBots(execution, stored, settings).play(next_table)

    school.in_thread(play)
    assert (max(out), sorted(recorded)) == (3, [0, 0, 1, 1, 2, 2])
