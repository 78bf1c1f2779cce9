"""A contest on workers that each have a network and a disk of their own. Run `make cluster`.

That starts this in a network namespace, so no link or route of the machine's own changes.
"""

import contextlib
import os
import signal
import socket
import subprocess
import time
from pathlib import Path

import pytest

from tests.support.cluster import Cluster
from tests.support.cluster_contest import ClusterContest
from tests.support.matches import wait_until
from tests.web.copying.scene import Report

# An empty disk hides the whole of the test's folder: the server's data, games, cache and tmp.
SET_APART = """set -e
path=$PATH PATH=$1; hidden=$2 home=$3 address=$4; shift 4
[ "${path#"$hidden"}" = "$path" ] || tools=$(readlink "$path"/*)
mount -t tmpfs worker "$hidden"
mkdir -p "$home/tmp" && cd "$home"
[ -z "$tools" ] || { mkdir "$path" && ln -s $tools "$path"; }
until ip link set eth0 up 2>/dev/null; do sleep 0.1; done
ip address add "$address/24" dev eth0 && ip link set lo up
TMPDIR=$home/tmp PATH=$path exec "$@"
"""


def ip(command):
    subprocess.run(["ip", *command.split()], check=True)


class SeparateCluster(Cluster):
    host = "192.0.2.1"

    def __init__(self, folder, cleanup):
        assert [name for _, name in socket.if_nameindex()] == ["lo"], "Run `make cluster`."
        ip("link add switch up type bridge")
        cleanup.callback(ip, "link delete switch")
        ip(f"address add {self.host}/24 dev switch")
        self._hidden, self._pids = folder.parent, {}
        super().__init__(folder, cleanup)

    def cut_off(self, name):
        """As when a cable is pulled: neither end is told."""
        ip(f"link set to-{name} nomaster")

    def _disk_of(self, name):
        return Path(f"/proc/{self._pids[name]}/root{self._folder / name}")

    def _start_worker(self, name, flags, environment):
        address = f"192.0.2.{len(self._pids) + 10}"
        launcher = ["/usr/bin/unshare", "--net", "--mount", "/bin/sh", "-c", SET_APART, "sh"]
        launcher += [os.environ["PATH"], self._hidden, self._folder / name, address]
        flags = [*flags, "--host", address]
        worker = self._start(name, "worker", *flags, launcher=launcher, **environment)
        self._pids[name] = worker.pid
        wait_until(lambda: not Path(f"/proc/{worker.pid}/ns/net").samefile("/proc/self/ns/net"))
        ip(f"link add to-{name} up master switch type veth peer name eth0 netns {worker.pid}")
        return worker


@pytest.mark.timeout(1200)
def test_a_contest_on_workers_that_share_nothing_with_the_server(tmp_path):
    with contextlib.ExitStack() as cleanup:
        cluster = SeparateCluster(tmp_path / "cluster", cleanup)
        contest = ClusterContest(tmp_path / "server", cluster, cleanup)
        workers = contest.try_bots_as_workers_join()
        for worker in workers:
            assert os.listdir(f"/proc/{worker.pid}/root{tmp_path}") == ["cluster"]  # noqa: PTH208
        [killed] = contest.lose_the_scheduler_in_a_trial(workers)
        contest.check_finals()

        cluster.add_workers("cut")
        contest.status_says("Workers: 2,")
        contest.contest.change(games=8)
        contest.contest.start_finals()
        wait_until(lambda: cluster.received("cut"), 120)
        cluster.cut_off("cut")
        killed.kill()
        cluster.add_workers("last")
        contest.status_says("Workers: 1, with 1 thread. Tasks out: 0")
        contest.check_finals(games=8)

        contest.check_marks()
        contest.check_ladder()
        report = Report(contest.contest)
        report.start()
        assert "3 gave firm answers" in report.finished(300)
        contest.check_that_the_server_built_nothing()
        contest.check_series("friend", played_by=["last"])

        cluster.scheduler.send_signal(signal.SIGSTOP)
        began = time.monotonic()
        contest.check_series("stranded", played_by=[])
        contest.status_says("Unreachable")
        assert time.monotonic() - began < 60
