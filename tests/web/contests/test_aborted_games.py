"""A game that the server cannot finish is tried three times, and then holds nothing up."""

from collections import Counter
from types import SimpleNamespace

import pytest

from botbattle.errors import HostError
from botbattle.execution.batches.local import LocalBatch
from botbattle.execution.batches.records import PlannedMatch, Recorder
from botbattle.gamekit.result import aborted
from botbattle.web.contests.runs.retrying import RetryingBatch
from tests.support.school import bot


def abort(planned):
    return Recorder(planned, 0).finish(aborted("The server ran out of memory.", 0))


def test_a_trial_is_given_up_after_three_tries_of_which_a_full_disk_is_none(contest, monkeypatch):
    from botbattle.web.contests.submissions import trials

    tries = []

    def play(_batch, _job, planned):
        tries.append(planned)
        return abort(planned)

    def disk_usage(_folder):
        return SimpleNamespace(free=0 if len(tries) <= 2 else 2**40)

    monkeypatch.setattr(trials, "_PUT_OFF_SECONDS", 0)
    monkeypatch.setattr(LocalBatch, "_play", play)
    monkeypatch.setattr("botbattle.execution.disk.shutil", SimpleNamespace(disk_usage=disk_usage))
    version = contest.student("Ada Byron").submit(contest, bot(1))
    assert (version["state"], len(tries)) == ("untried", 5)
    assert "The server ran out of memory." in version["report"]


def test_each_bot_has_its_own_tries_at_a_seed():
    failing = SimpleNamespace(play=lambda planned: (abort(each) for each in planned))
    batch = RetryingBatch(failing, Counter())
    for student in ("ada", "ben"):
        planned = [PlannedMatch(1, 1, (student, "five"), 7)]
        for _ in range(2):
            with pytest.raises(HostError, match="out of memory"):
                list(batch.play(planned))
        assert [game.record.is_void for game in batch.play(planned)] == [True]
