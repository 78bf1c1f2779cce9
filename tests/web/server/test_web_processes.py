"""`serve --workers`, and two servers on one data folder."""

import contextlib
import os
import re
import signal

import psutil
import pytest

from tests.support.matches import run, wait_until, write, write_zip
from tests.support.postgres import postgres
from tests.support.school import HIGHER, ServedSchool, bot, higher_files
from tests.support.server import Server


def web_processes(school):
    page = school.teacher.get("/manage/status").text
    assert "Pages<" in page, page
    return [psutil.Process(int(pid)) for pid in re.findall(r"Pages</th><td[^>]*>(\d+)", page)]


@contextlib.contextmanager
def only(process, others):
    """With the others paused, this one takes every new connection."""
    for other in others:
        if other != process:
            other.suspend()
            # Each thread runs on until the signal reaches it.
            wait_until(lambda other=other: all(is_paused(each.id) for each in other.threads()))
    try:
        yield
    finally:
        for other in others:
            other.resume()


def edition(number):
    return higher_files() | {"game.py": HIGHER.replace('"Higher"', '"Edited"') + f"# {number}\n"}


def install(school, number, **more):
    zipped = write_zip(school.data.parent / "edited.zip", edition(number))
    files = {"file": (zipped.name, zipped.read_bytes())}
    school.teacher.press("/manage/games/upload", files=files, trusted="on", **more)
    return version_at(school.teacher)


def version_at(person):
    return person.get("/api/games/edited").json()["version"]


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.needs("postgresql"))])
def env(request):
    if request.param == "sqlite":
        yield None
        return
    with postgres() as new_database:
        yield os.environ | {"DATABASE_URL": new_database("arena")}


def test_any_process_answers_any_request_and_one_can_die(tmp_path, env):
    with ServedSchool(tmp_path, "--workers=2", "--timeout-ms=30000", env=env) as school:
        contest = school.contest()
        ada, teacher = contest.student("Ada Byron"), school.teacher
        for person in (ada, teacher):
            person.headers["Connection"] = "close"
            person.get("/healthz")
        first, second = both = web_processes(school)
        with only(first, both):
            match = ada.start("higher", "human", ada.player(bot(5)))
            version = install(school, 1)
        with only(second, both), ada.watch(match) as events:
            prompt = events.next_prompt()
            assert version_at(ada) == version
            assert ada.submit(contest, bot(9))["state"] == "passed"
        second.kill()
        assert ada.move(match, prompt, "9").status_code == 204
        assert ada.messages(match)[-1]["winner"] == 1
        wait_until(lambda: len({*web_processes(school)} - {second}) == 2, 120)
        assert "A web process ended" in teacher.read("/manage/status")
        family = psutil.Process(school.process.pid).children(recursive=True)
        with ada.watch(ada.start("higher", "human", "human")) as events:
            events.next_prompt()
            school.process.send_signal(signal.SIGKILL if env else signal.SIGTERM)
            if not env:
                assert events.rest()[-1]["detail"] == "The server was shut down."
        wait_until(lambda: all(map(is_gone, family)))


def is_paused(thread_id):
    with contextlib.suppress(psutil.NoSuchProcess):
        return psutil.Process(thread_id).status() == psutil.STATUS_STOPPED
    return True


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_two_servers_on_one_folder_judge_with_one_version_of_a_game(tmp_path):
    with ServedSchool(tmp_path) as first, ServedSchool(tmp_path) as second:
        assert (old := install(first, 1)) == version_at(second.teacher)
        assert install(second, 2, game="edited") == version_at(first.teacher) != old
        other = write(tmp_path / "other/higher", edition(3)).parent
        refused = run("serve", "--port", 0, "--data", first.data, "--game", other, timeout=60)
        assert (refused.returncode, "another version of higher" in refused.stderr) == (2, True)
    with Server(tmp_path, "--game", other) as alone:
        assert alone.visitor().get("/api/games/higher").json()["name"] == "Edited"
