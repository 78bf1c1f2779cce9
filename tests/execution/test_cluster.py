import contextlib
import itertools
import json
import os
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from botbattle.bots.source import read_bot
from botbattle.errors import HostError
from botbattle.execution import service
from botbattle.execution.batches.base import BatchSettings
from botbattle.execution.batches.records import table_matches
from botbattle.execution.cluster.connection import Connection
from botbattle.execution.errors import CancelledError
from botbattle.execution.queue import Priority
from botbattle.gamekit.folder import open_game
from botbattle.match.spec import Limits
from botbattle.sandbox.mode import SandboxMode
from botbattle.tournament import compare
from tests.support.cluster import Cluster
from tests.support.matches import SAY_OK, STEADY, wait_until, write
from tests.support.packages import install
from tests.tournament.cards import (
    HIGH_CARD,
    WITH_LUCK,
    bots,
    gated_game,
    refusal,
    results,
    saved_numbers,
    under_way,
)


@pytest.fixture
def cluster(tmp_path):
    with contextlib.ExitStack() as cleanup:
        yield Cluster(tmp_path, cleanup)


@pytest.mark.slow
def test_a_cluster_gives_the_local_results_even_as_its_parts_are_killed(tmp_path, cluster):
    game, gate = gated_game(tmp_path)
    field = [*bots(tmp_path, a=0, b=100, c=200, d=300), write(tmp_path, {"broken.py": "def ("})]
    command = ["tournament", game, *field, "--games", 12, "--seed", 3, *WITH_LUCK]
    expected = results(*command)
    remote = [*command, "--scheduler", cluster.address]
    first, _ = cluster.add_workers("one", "two")

    assert results(*remote) == expected
    sent = cluster.received("one") | cluster.received("two")
    assert len({path.name for path in sent}) == 1 + len(field)

    gate.touch()
    with under_way(remote, tmp_path / "worker-lost", games=1) as process:
        first.kill()
        first.wait()
        gate.unlink()
        printed, complaints = process.communicate()
    assert json.loads(printed or "null") == expected, complaints
    assert sorted(saved_numbers(tmp_path / "worker-lost")) == list(range(1, 73))
    assert len(list(tmp_path.glob("worker-lost/replays/*/*"))) == 72
    assert (cluster.received("one") | cluster.received("two")).items() >= sent.items()

    gate.touch()
    with under_way(remote, tmp_path / "scheduler-lost", games=1) as process:
        cluster.scheduler.kill()
        gate.unlink()
        _, complaints = process.communicate()
    assert (process.returncode, "Traceback" in complaints) == (1, False), complaints
    assert "scheduler was lost" in complaints
    assert results(*command, "--out", tmp_path / "scheduler-lost") == expected


def test_a_worker_gives_bots_their_parameters_the_rules_and_its_own_packages(
    tmp_path, cluster, monkeypatch
):
    install(tmp_path / "site", "fern", "HEIGHT = 10")
    cluster.add_workers("one", PYTHONPATH=str(tmp_path / "site"))
    unplayed = write(tmp_path, {"one/cache/entries/received/old/bot.py": ""}).parent
    os.utime(unplayed, (0, 0))
    source = (
        "import os, fern, botbattle\nbotbattle.simulate()\n"
        "while input(): print(fern.HEIGHT * int(os.environ['BOTBATTLE_PARAM_N']))"
    )
    bot = write(tmp_path, {"bot.py": source})
    field, remote = [f"{bot}@n=2", f"{bot}@n=1"], {"games": 2, "scheduler": cluster.address}
    result = compare(HIGH_CARD, *field, packages=["fern"], rules_in_bots=True, **remote)
    assert (result.wins, result.old_forfeits) == (2, 0)
    assert not unplayed.exists()
    with pytest.raises(HostError, match="lacks a package"):
        compare(HIGH_CARD, *field, packages=["moss"], **remote)
    monkeypatch.setenv("BOTBATTLE_PYTHON_PACKAGES", str(tmp_path / "site"))
    with pytest.raises(HostError, match="Add fern to its BOTBATTLE_PYTHON_PACKAGES"):
        compare(HIGH_CARD, *field, **remote)


def test_a_worker_that_is_short_of_memory_stops_a_match_as_nobodys_loss(tmp_path, cluster):
    full = "from botbattle.execution import capacity\ncapacity.free_memory_mb = lambda: 0"
    cluster.add_workers("one", DASK_DISTRIBUTED__WORKER__PRELOAD=repr([full]))
    hog = write(tmp_path, {"hog.py": "import time\nheld = b'x' * (100 << 20)\ntime.sleep(60)"})
    settings = BatchSettings(open_game(SAY_OK), {}, Limits(timeout_ms=60_000))
    remote = service.Cluster(cluster.address, SandboxMode.AUTO)
    with service.Execution(sandboxed=False, cluster=remote) as execution:
        batch = execution.small_batch(execution.job(), settings)
        batch.build({"hog": read_bot(hog), "steady": read_bot(STEADY)})
        [game] = batch.play(itertools.islice(table_matches(["hog", "steady"], [1]), 1))
    assert (game.record.reason, game.record.forfeits) == ("aborted", ())
    assert game.record.detail.startswith("A worker of the cluster ran short of memory")


@pytest.mark.needs("sandbox")
def test_a_worker_with_no_sandbox_runs_no_bot_unless_told_to(tmp_path, cluster):
    cluster.add_workers("bare", PATH=cluster.path_with("sh"), BOTBATTLE_LANDLOCK_ABI="0")
    command = ["compare", HIGH_CARD, *bots(tmp_path, a=2, b=1), "--games", 2]
    command += ["--scheduler", cluster.address]
    assert "has no sandbox, so it runs no bots" in refusal(*command, status=1)
    assert not (tmp_path / "bare/cache/entries/bots").exists()
    assert results(*command, "--sandbox", "off")["wins"] == 2


@pytest.mark.slow
def test_games_that_dask_gives_up_on_are_tried_again(tmp_path, monkeypatch):
    monkeypatch.setenv("DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES", "0")
    game, gate = gated_game(tmp_path)
    command = ["compare", game, *bots(tmp_path, a=100, b=0), "--games", 72, "--seed", 3, *WITH_LUCK]
    with contextlib.ExitStack() as cleanup:
        cluster = Cluster(tmp_path, cleanup)
        (only,) = cluster.add_workers("one")
        gate.touch()
        with under_way([*command, "--scheduler", cluster.address], tmp_path / "out", 1) as process:
            only.kill()
            gate.unlink()
            assert "Waiting for one" in process.stderr.readline()
            cluster.add_workers("latecomer")
            printed = json.loads(process.stdout.read())
    assert (printed["games"], printed["voidGames"]) == (72, 0)


@pytest.mark.slow
def test_a_reply_that_is_lost_with_the_last_worker_is_played_again(tmp_path, cluster, monkeypatch):
    workers, fetch, notices = cluster.add_workers("one"), Connection.fetch, []

    def fetch_too_late(batch, future, seconds):
        if future.status == "finished" and workers:
            workers.pop().kill()
            wait_until(lambda: future.status != "finished")
            seconds = 0.1
        return fetch(batch, future, seconds)

    def on_notice(text):
        notices.append(text)
        if "Waiting for one" in text:
            cluster.add_workers("latecomer")

    monkeypatch.setattr(Connection, "fetch", fetch_too_late)
    field = bots(tmp_path, a=100, b=0)
    result = compare(HIGH_CARD, *field, games=2, scheduler=cluster.address, on_notice=on_notice)
    assert (result.games, result.void_games) == (2, 0)
    assert any("Waiting for one" in text for text in notices)


def test_a_trial_overtakes_endless_finals_and_the_ladder_waits_for_their_end(cluster):
    cluster.add_workers("one")
    settings = BatchSettings(open_game(SAY_OK), {}, Limits(30_000))
    remote = service.Cluster(cluster.address, SandboxMode.AUTO)

    def play(batch, seeds):
        batch.build(dict.fromkeys("ab", read_bot(STEADY)))
        return [game.record.number for game in batch.play(table_matches("ab", seeds))]

    def small(priority):
        return play(execution.small_batch(execution.job("", priority), settings), [1])

    with (
        ThreadPoolExecutor() as threads,
        service.Execution(sandboxed=True, cluster=remote) as execution,
    ):
        finals_job = execution.job("finals", Priority.LATER)
        with execution.batch(finals_job, settings, print) as batch:
            batch.build(dict.fromkeys("ab", read_bot(STEADY)))
            games = batch.play(table_matches("ab", itertools.count()))
            next(games)
            finals = threads.submit(list, games)
            ladder = threads.submit(small, Priority.WHEN_IDLE)
            assert small(Priority.NOW) == [1, 2]
            assert (finals.done(), ladder.done()) == (False, False)
            finals_job.cancel()
            assert isinstance(finals.exception(), CancelledError)
        assert ladder.result() == [1, 2]


@pytest.mark.parametrize("address", ["", "tls://127.0.0.1:{port}"], ids=["empty", "no certificate"])
def test_an_address_that_cannot_be_used_is_bad_input(tmp_path, address):
    with socket.create_server(("127.0.0.1", 0)) as ours:
        address = address.format(port=ours.getsockname()[1])
        command = ["tournament", HIGH_CARD, *bots(tmp_path, a=1, b=2), "--scheduler", address]
        assert "Cannot reach a Dask scheduler" in refusal(*command)
