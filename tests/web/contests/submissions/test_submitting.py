import io
import os
import socket
import threading
import time
import uuid
import zipfile
from datetime import UTC, datetime, timedelta

import pytest

from botbattle import cache
from tests.support.matches import run, wait_until, write
from tests.support.school import School, bot, files_in, in_minutes, rows_in, text_of

CRASHES = "input()\nraise KeyError('oh no')\n"


def test_a_version_that_fails_never_replaces_one_that_works(contest):
    ada = contest.student("Ada Byron")
    assert ada.submit(contest, bot(7))["state"] == "passed"
    broken, failed = ada.submit(contest, "def ("), ada.submit(contest, CRASHES)
    assert (broken["state"], "SyntaxError" in broken["report"]) == ("broken", True)
    assert (failed["state"], "KeyError: 'oh no'" in failed["report"]) == ("failed", True)
    assert ada.active(contest) == [1]
    assert "Version 1 still plays" in ada.read(contest.page)
    assert "Ada Byron" in contest.teacher.read(f"{contest.manage}?show=failing")
    assert ada.post(f"/api/contests/submissions/{failed['id']}/activate").status_code == 409
    assert "oh no" in ada.get(f"/api/contests/replays/{failed['trialReplay']}").text


def test_with_none_that_works_one_that_builds_plays_and_the_teacher_sees_who_is_stuck(contest):
    ada = contest.student("Ada Byron", CRASHES)
    contest.student("Ben Ode")
    contest.student("Cy Young", bot(1))
    assert ada.active(contest) == [1]
    for group, name in {"failing": "Ada", "missing": "Ben", "working": "Cy"}.items():
        page = contest.teacher.read(f"{contest.manage}?show={group}")
        assert [each for each in ("Ada", "Ben", "Cy") if f"{each} " in page] == [name]


def test_a_trial_names_the_start_file_and_an_ambiguous_upload_can_be_told(contest):
    ada = contest.student("Ada Byron")
    files = [("files", (name, bot(1))) for name in ("red.py", "blue.py")]
    upload = f"/contests/entries/{ada.entry(contest)}/upload"
    assert "more than one file: blue.py, red.py" in text_of(ada.press(upload, 400, files))
    assert ada.post(f"{contest.api}/submissions", files=files).json()["startFiles"] == [
        "blue.py",
        "red.py",
    ]
    ada.press(upload, files=files, start="red.py")
    [version] = ada.get(f"{contest.api}/submissions").json()
    tried = ada.tried(version["id"])
    assert (tried["state"], tried["startFile"]) == ("passed", "red.py")
    assert tried["report"].startswith("It starts in red.py.")


def test_a_double_click_is_one_version(contest):
    ada = contest.student("Ada Byron")
    assert [ada.offer(contest, bot(1, seconds=1)).json()["number"] for _ in range(2)] == [1, 1]


def test_an_older_version_can_be_made_active_until_a_newer_one_works(contest):
    ada = contest.student("Ada Byron")
    first = ada.submit(contest, bot(1))
    slow = ada.offer(contest, bot(2, seconds=0.5)).json()
    ada.press(f"/contests/submissions/{first['id']}/activate")
    assert ada.tried(slow["id"])["state"] == "passed"
    assert ada.active(contest) == [1]
    ada.submit(contest, bot(3))
    assert ada.active(contest) == [3]


def test_what_cannot_be_a_bot_here_is_refused_at_once_and_is_no_version(contest):
    ada = contest.student("Ada Byron")
    for name, source, why in [
        ("bot.js", "console.log(1)", "is JavaScript, and this contest takes: Python, C."),
        ("bot.py", " ", "is empty"),
        ("bot.zip", "no zip", "not a readable zip"),
        ("bot.sh", "#!/bin/sh\necho 1", "this contest takes"),
    ]:
        refusal = ada.offer(contest, source, name)
        assert (refusal.status_code, why in refusal.json()["detail"]) == (400, True), refusal.text
    assert ada.get(f"{contest.api}/submissions").json() == []


def test_after_the_deadline_only_an_extension_or_the_teacher_gets_a_version_in(contest):
    ada, ben = contest.student("Ada Byron", bot(1)), contest.student("Ben Ode")
    first = ada.submit(contest, bot(2))["id"] - 1
    contest.change(deadline="2020-06-01T15:00", time_zone="Europe/Oslo")
    assert ada.get(contest.api).json()["deadline"] == "2020-06-01T13:00:00Z"
    late = ada.offer(contest, bot(3))
    assert late.status_code == 409
    assert "The deadline was Mon 1 Jun 2020, 15:00 (Europe/Oslo)" in late.json()["detail"]
    assert ada.post(f"/api/contests/submissions/{first}/activate").status_code == 409
    assert "The deadline has passed. Version 2 is the one that plays." in ada.read(contest.page)

    contest.teacher.press(f"/manage/entries/{ben.entry(contest)}/extend", deadline=in_minutes(0.99))
    assert "Under a minute left" in ben.read(contest.page)
    assert ben.submit(contest, bot(3))["active"]
    assert ada.offer(contest, bot(3)).status_code == 409
    contest.teacher.press(
        f"/contests/entries/{ada.entry(contest)}/upload", files={"files": ("a.py", bot(4))}
    )
    wait_until(lambda: ada.active(contest) == [3])
    assert "Teacher" in ada.read(contest.page)


def test_the_deadline_is_judged_by_arrival_however_long_the_builds_wait(tmp_path):
    with School(tmp_path, builds=0) as school:
        contest = school.contest()
        people = [contest.student("Ada Byron"), contest.student("Ben Ode")]
        assert [p.offer(contest, bot(n)).status_code for n, p in enumerate(people)] == [201, 201]
        contest.change(deadline=in_minutes(0))
        contest.start_finals()
        assert "Waiting for the last trials" in school.teacher.read(f"{contest.manage}/finals")
    with School(tmp_path) as contest.school:
        contest.teacher.press(f"{contest.finished()}/publish", rounds=1)
        assert contest.standings("wins") == [("Ben O.", 2), ("Ada B.", 0)]


def test_an_upload_begun_in_time_and_finished_late_is_late(school, contest):
    ada = contest.student("Ada Byron")
    request = ada.build_request(
        "POST", f"{contest.api}/submissions", files={"files": ("a.py", bot(1))}
    )
    body = request.read()
    head = "".join(f"{name}: {value}\r\n" for name, value in request.headers.items())
    deadline = datetime.now(UTC) + timedelta(seconds=1)
    contest.change(deadline=deadline.isoformat())
    with socket.create_connection(("127.0.0.1", school.listen().port)) as connection:
        connection.sendall(f"POST {request.url.path} HTTP/1.1\r\n{head}\r\n".encode() + body[:-9])
        time.sleep(max(0, (deadline - datetime.now(UTC)).total_seconds()) + 0.05)
        connection.sendall(body[-9:])
        assert connection.recv(100).startswith(b"HTTP/1.1 409")


@pytest.mark.parametrize(
    ("settings", "why"),
    [
        ({"deadline": "2027-03-28T02:30", "time_zone": "Europe/Oslo"}, "comes twice or never"),
        ({"deadline": "2027-10-31T02:30", "time_zone": "Europe/Oslo"}, "comes twice or never"),
        ({"deadline": "03/04/2027"}, "Give a date and a time"),
        ({"games": 3}, "even number"),
        ({"bank_ms": -1}, "greater than or equal to 0"),
        ({"option-limit": 0}, "The limit must be at least 1."),
    ],
)
def test_a_setting_that_cannot_work_is_explained_and_the_rest_is_kept(contest, settings, why):
    fields = contest.USUAL | {"deadline": in_minutes(5), "title": "Kept <b>"} | settings
    page = contest.teacher.press("/manage/contests/new?game=higher", 200, **fields)
    assert why in text_of(page)
    assert 'value="Kept &lt;b&gt;"' in page.text


def test_a_slow_move_draws_on_the_contests_time_bank(school):
    contest = school.contest(timeout_ms=1, startup_ms=0, bank_ms=30_000)
    ada = contest.student("Ada Byron")
    assert ada.submit(contest, bot(1, seconds=0.1))["state"] == "passed"
    assert "a time bank of 30000 ms" in ada.read(contest.page)
    contest.change(bank_ms="")
    assert ada.submit(contest, bot(2, seconds=5))["state"] == "failed"


def test_the_command_submits_with_a_token(school, contest, tmp_path):
    ada = contest.student("Ada Byron")
    token = ada.press(f"{contest.page}/token", 200).text.partition('id="token">')[2][:43]
    settings = {"BOTBATTLE_SERVER": school.listen().url + "contests/", "NO_PROXY": "127.0.0.1"}

    def submit(path, *flags, token=token):
        return run("submit", path, *flags, env=os.environ | settings | {"BOTBATTLE_TOKEN": token})

    folder = write(tmp_path, {"mine/main.py": "import rest", "mine/rest.py": bot(9)}).parent
    done = submit(folder)
    assert "mine starts in main.py" in done.stderr
    assert (done.returncode, "Version 1 works. It is the one that plays." in done.stdout) == (
        0,
        True,
    )
    done = submit(write(tmp_path, {"bad.py": CRASHES}))
    assert (done.returncode, "KeyError" in done.stdout) == (1, True)
    done = submit(folder, token="bb_wrong")
    assert (done.returncode, "token is not known" in done.stderr) == (2, True)

    other = school.contest(title="Autumn Cup")
    other.teacher.press(f"{other.manage}/add", name="Ada Byron", username=ada.username)
    assert f"--contest {other.number}  for Autumn Cup" in submit(folder).stderr
    assert submit(folder, "--contest", other.number).returncode == 0
    school.teacher.press(f"{contest.account(ada)}/reset")
    assert submit(folder, "--contest", other.number).returncode == 2


def test_a_team_owns_its_members_versions_and_keeps_them_when_one_leaves(contest):
    ada, ben = contest.student("Ada Byron", bot(1)), contest.student("Ben Ode", bot(2))
    ada.press(
        f"/contests/submissions/{ada.get(f'{contest.api}/submissions').json()[0]['id']}/activate"
    )
    contest.team("Pair", "Ada Byron", "Ben Ode")
    assert ben.active(contest) == [1]
    assert ada.entry(contest) == ben.entry(contest)
    assert [v["number"] for v in ada.get(f"{contest.api}/submissions").json()] == [2, 1]
    assert ada.submit(contest, bot(3))["number"] == 3
    contest.teacher.press(f"/manage/enrolments/{contest.enrolment('Ada Byron')}/leave-team")
    assert (ada.active(contest), ben.active(contest)) == ([], [3])


def test_every_version_is_downloaded_in_a_folder_for_each_entry(contest):
    ada, ben = contest.student("Ada Byron", bot(1)), contest.student("Ben Ode", bot(2))
    with zipfile.ZipFile(zipped := io.BytesIO(), "w") as archive:
        archive.writestr("main.py", "def (")
        archive.writestr("data/words.txt", "é")
    contest.teacher.submit(contest, zipped.getvalue(), "late.zip", entry=ada.entry(contest))
    files = files_in(contest.teacher.get(f"{contest.manage}/sources.zip"))
    index = rows_in(files.pop("versions.csv"))
    assert [(row["Version"], row["Uploader"], row["Active"]) for row in index] == [
        ("1", ada.username, "yes"),
        ("2", "teacher", "no"),
        ("1", ben.username, "yes"),
    ]
    assert len(files) == 4
    assert files[f"{index[1]['Folder']}/data/words.txt"] == "é".encode()
    assert abs(datetime.fromisoformat(index[0]["Arrived"]) - datetime.now(UTC)) < timedelta(hours=1)
    active = files_in(contest.teacher.get(f"{contest.manage}/sources.zip?active"))
    assert active[f"entries/{ben.username}_{ben.entry(contest)}/bot.py"].decode() == bot(2)
    assert len(active) == 3


def test_a_student_who_is_removed_during_their_trial_leaves_no_build(contest, monkeypatch):
    from botbattle.web.contests.submissions import trials

    ada, name = contest.student("Ada Byron"), f"bot_{uuid.uuid4().hex}.py"
    remove = f"/manage/enrolments/{contest.enrolment('Ada Byron')}/remove"
    play, has_arrived, seen = trials._play_each_seat, threading.Event(), []

    def builds():
        return len(list(cache.cache_root().glob(f"entries/bots/*/{name}")))

    def remove_and_play(*arguments):
        has_arrived.wait(60)
        contest.teacher.press(remove)
        verdict = play(*arguments)
        seen.append(builds())
        return verdict

    monkeypatch.setattr(trials, "_play_each_seat", remove_and_play)
    ada.offer(contest, bot(1), name)
    has_arrived.set()
    wait_until(lambda: seen and not builds(), 60)
    assert seen == [1]
