"""Running a server: kills, backups, upgrades, PostgreSQL, a cluster and a proxy."""

import os
import re
import signal
import sqlite3
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.matches import BOTBATTLE, TESTS, run, wait_until
from tests.support.postgres import postgres
from tests.support.school import Person, ServedSchool, bot, files_in
from tests.support.server import Server
from tests.tournament.cards import saved_numbers


def played(school, run):
    """From the run's folder, since its page stops counting once it has finished."""
    return len(saved_numbers(school.data / f"runs/{run}"))


def all_there_is(contest):
    """What a teacher can get out of a contest."""
    teacher = contest.teacher
    sources = files_in(teacher.get(f"{contest.manage}/sources.zip"))
    slips = re.findall(r"[\w]{4}-\w{4}-\w{4}", teacher.read(f"{contest.manage}/passwords"))
    return contest.standings("points"), contest.grades(), teacher.replay(contest, 2), sources, slips


def small_contest(school):
    contest = school.contest()
    contest.student("Ada Byron", bot(1, "ada"), "00123")
    contest.student("Zoë Müller", bot(2, "zoe"))
    contest.finals(publish=1)
    contest.grade(games=2)
    return contest


@pytest.mark.parametrize(
    "number",
    [signal.SIGKILL, pytest.param(signal.SIGTERM, marks=pytest.mark.slow)],
    ids=["kill", "term"],
)
def test_a_restart_finishes_the_work_with_nothing_lost_or_counted_twice(tmp_path, number):
    with ServedSchool(tmp_path) as school:
        contest = school.contest(games=16)
        people = [contest.student(name) for name in ("Ada Byron", "Ben Ode", "Cy Young")]
        for strength, person in enumerate(people):
            assert person.offer(contest, bot(strength, seconds=0.05)).status_code == 201
        contest.start_finals()
        school.interrupt(number)
    with ServedSchool(tmp_path) as contest.school:
        wait_until(lambda: played(contest.school, 1) > 4, 60)
        contest.school.interrupt(number)
    with ServedSchool(tmp_path) as contest.school:
        contest.teacher.press(f"{contest.finished()}/publish", rounds=3)
        table = contest.standings("wins", "losses")
        assert table == [("Cy Y.", 32, 0), ("Ben O.", 16, 16), ("Ada B.", 0, 32)]
        matches = contest.teacher.get(f"{contest.api}/matches").json()
        assert [(m["number"], m["reason"]) for m in matches] == [(n, "rules") for n in range(1, 49)]


def test_a_backup_made_while_serving_brings_everything_back(tmp_path):
    backup, restored = tmp_path / "backup.zip", tmp_path / "restored"
    with ServedSchool(tmp_path) as school:
        contest = small_contest(school)
        contest.change(games=40)
        before = all_there_is(contest)
        contest.start_finals()
        wait_until(lambda: played(school, 3))
        assert run("backup", backup, "--data", school.data).returncode == 0
        assert "already exists" in run("backup", backup, "--data", school.data).stderr
        assert "A server is using" in run("restore", backup, "--data", school.data).stderr
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert "already holds" in run("restore", backup, "--data", school.data).stderr
    assert "is damaged" in run("restore", __file__, "--data", restored / "data").stderr
    assert run("restore", backup, "--data", restored / "data").returncode == 0
    with ServedSchool(restored) as contest.school:
        assert all_there_is(contest) == before
        contest.teacher.press(f"{contest.finished()}/publish", rounds=1)
        assert contest.standings("wins") == [("Zoë M.", 40), ("Ada B.", 0)]


@pytest.mark.needs("postgresql")
@pytest.mark.slow
def test_on_postgresql_a_contest_runs_and_a_backup_moves_it_either_way(tmp_path):
    with postgres() as new_database:
        first, second = (os.environ | {"DATABASE_URL": new_database(name)} for name in "ab")
        with ServedSchool(tmp_path, env=first) as school:
            contest = small_contest(school)
            cy, di = contest.student("Cy Young"), contest.student("Di Fox")
            with ThreadPoolExecutor(6) as threads:
                sent = list(threads.map(lambda n: cy.offer(contest, bot(n)).json(), range(6)))
            assert sorted(cy.tried(each["id"])["number"] for each in sent) == [1, 2, 3, 4, 5, 6]
            assert di.submit(contest, "input()\nprint('\\0')")["state"] == "failed"
            contest.change(has_ladder="on")
            wait_until(lambda: di.get(f"{contest.api}/ladder").json()["losses"], 60)
            contest.team("Pair", "Cy Young", "Di Fox")
            school.teacher.press(f"{contest.account(di)}/delete")
            before = all_there_is(contest)
            done = run("backup", tmp_path / "b.zip", "--data", school.data, env=first)
            assert done.returncode == 0, done.stderr
        assert not (school.data / "botbattle.sqlite3").exists()
        refused = run("restore", tmp_path / "b.zip", "--data", tmp_path / "x", env=first)
        assert "DATABASE_URL already holds" in refused.stderr
        for name, env in {"sqlite": None, "postgres": second}.items():
            done = run("restore", tmp_path / "b.zip", "--data", tmp_path / name / "data", env=env)
            assert done.returncode == 0, done.stderr
            with ServedSchool(tmp_path / name, env=env) as contest.school:
                assert all_there_is(contest) == before
                assert contest.student("Eve Ng").submit(contest, bot(1))["active"]
    gone = run("serve", "--no-browser", "--port", 0, "--data", school.data, env=first, timeout=60)
    assert (gone.returncode, "Cannot use the database at DATABASE_URL" in gone.stderr) == (2, True)


def test_an_upgrade_first_copies_the_database_and_a_newer_one_is_refused(tmp_path):
    with Server(tmp_path, migrated=False) as server:
        assert list(server.data.glob("before-upgrade-*")) == []
    with sqlite3.connect(server.data / "botbattle.sqlite3") as database:
        database.execute("DELETE FROM django_migrations WHERE app = 'sessions'")
        database.execute("DROP TABLE django_session")
    with Server(tmp_path) as server:
        [copy] = server.data.glob("before-upgrade-*.sqlite3")
        assert server.visitor().get("/contests/").status_code == 200
    tables = sqlite3.connect(copy).execute("SELECT name FROM sqlite_master").fetchall()
    assert (("contests_run",) in tables, ("django_session",) in tables) == (True, False)
    with database:
        database.execute("INSERT INTO django_migrations VALUES (999, 'contests', '9999_x', 0)")
    done = run("serve", "--no-browser", "--port", 0, "--data", server.data, timeout=60)
    assert (done.returncode, "from a newer Bot!Battle!" in done.stderr) == (2, True)


def test_the_migrations_match_the_models():
    command = [sys.executable, "-m", "django", "makemigrations", "--check", "--skip-checks"]
    assert (
        subprocess.run(
            [*command, "--settings=scripts.django_settings"], cwd=TESTS.parent
        ).returncode
        == 0
    )


CHECK_DEPLOYMENT = """
from django.core.management import call_command
from botbattle.cli import main, serving
def check(*_, **__):
    call_command("check", deploy=True, fail_level="WARNING")
    raise SystemExit(0)
serving.announce = check
main()
"""


@pytest.mark.needs("sandbox")
def test_behind_a_tls_proxy_it_passes_djangos_deployment_check(tmp_path):
    flags = ["--public-url", "https://bots.example", "--port", "0", "--data", tmp_path / "data"]
    command = [sys.executable, "-Pc", CHECK_DEPLOYMENT, "serve", *flags]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert "no issues" in done.stdout, done.stderr
    with Server(tmp_path, *flags[:2]) as server:
        assert server.set_up_url.startswith("https://bots.example/accounts/set-up/")
        proxy, public = server.stranger(), {"Host": "bots.example"}
        plain = proxy.get("/contests/", headers=public | {"X-Forwarded-Proto": "http"})
        assert plain.headers["Location"] == "https://bots.example/contests/"
        assert "max-age" in proxy.get("/", headers=public).headers["Strict-Transport-Security"]
        assert proxy.get("/healthz").status_code == 200


@pytest.mark.slow
def test_the_demo_is_a_contest_that_was_really_played(tmp_path):
    with (tmp_path / "output").open("w") as log:
        environment = os.environ | {"TMPDIR": str(tmp_path)}
        demo = subprocess.Popen([*BOTBATTLE, "demo", "--no-browser"], stdout=log, env=environment)
    try:
        wait_until(lambda: "Ctrl-C" in (tmp_path / "output").read_text() or demo.poll(), 150)
        output = (tmp_path / "output").read_text()
        url = re.search(r"is at (\S+)", output)[1]
        with Person(base_url=url.partition("/contests")[0], trust_env=False) as guest:
            assert "See the bracket" in guest.read(url)
            assert len(guest.get("/api/contests/1/standings").json()["standings"]) == 8
            assert "midGameState" in guest.get("/api/contests/1/matches/28/replay.jsonl").text
            guest.log_in("teacher", re.search(r"teacher, with the password (\S+)", output)[1])
            assert "Win rate against random" in guest.read("/manage/contests/1/grades")
    finally:
        demo.terminate()
    assert demo.wait(30) == 130
    assert list(tmp_path.glob("botbattle-demo-*")) == []
