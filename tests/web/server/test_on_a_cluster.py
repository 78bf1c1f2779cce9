"""On loopback. `make cluster` takes the same steps, and more, with workers that are set apart."""

import contextlib

import pytest

from tests.support.cluster import Cluster
from tests.support.cluster_contest import ClusterContest


@pytest.mark.needs("c")
@pytest.mark.slow
def test_a_contests_work_goes_to_the_workers_and_outlasts_their_loss(tmp_path):
    with contextlib.ExitStack() as cleanup:
        cluster = Cluster(tmp_path / "cluster", cleanup)
        contest = ClusterContest(tmp_path / "server", cluster, cleanup)
        contest.lose_the_scheduler_in_a_trial(contest.try_bots_as_workers_join())
        contest.check_finals()
        contest.check_marks()
        contest.check_ladder()
        contest.check_that_the_server_built_nothing()
        contest.check_series("friend", played_by=["next"])
        cluster.scheduler.kill()
        contest.check_series("stranded", played_by=[])
