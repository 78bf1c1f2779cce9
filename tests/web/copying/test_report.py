"""The report, from its button to a pair's page."""

import re
import sqlite3
import sys
import threading
from types import SimpleNamespace

import pytest

from botbattle.errors import HostError
from tests.support import accessibility
from tests.support.matches import wait_until
from tests.support.school import PASSWORD, text_of
from tests.web.copying import bots
from tests.web.copying.conftest import NumbersSchool
from tests.web.copying.scene import CLEVER, LOOP, REWRITTEN, Report, enter, new_contest, plain

WORK = "botbattle.web.copying.behaviour.work"
ADA = CLEVER + LOOP
BEN = bots.renamed(bots.Bot("bot.py", ADA)).text
USUAL = {name: plain("n % 2") for name in ("Di Fox", "Eve Ng", "Flo Ray", "Gus Orr", "Hal Poe")}
GUESSES = plain("random.randrange(1000)", "import random")


@pytest.fixture(scope="module")
def shared_scene(numbers_school):
    """Ben renamed Ada's bot, and Cy rewrote it. Tests that use it change nothing."""
    contest = new_contest(numbers_school.resume())
    copies = {"Ada Byron": ADA, "Ben Ode": BEN, "Cy Young": REWRITTEN + LOOP}
    people = enter(contest, copies | USUAL | {"Ivy Lee": GUESSES})
    contest.student("Jo Idle")
    report = Report(contest)
    report.make()
    ada, ben, cy = (people[name] for name in copies)
    return SimpleNamespace(contest=contest, report=report, ada=ada, ben=ben, cy=cy)


@pytest.fixture
def scene(school, shared_scene):
    return shared_scene


@pytest.fixture
def asked(monkeypatch):
    """The bots that are asked. While `gate` is clear, each waits at it."""
    from botbattle.web.copying.behaviour.asking import ask

    seen = SimpleNamespace(bots=[], gate=threading.Event())
    seen.gate.set()

    def noted(job, source, *more):
        seen.bots.append(source)
        while not seen.gate.wait(0.01):
            job.check()
        return ask(job, source, *more)

    monkeypatch.setattr(f"{WORK}.ask", noted)
    yield seen
    seen.gate.set()


def two_entries(school):
    contest = new_contest(school)
    return contest, Report(contest), *enter(contest, {"Ada Byron": ADA, "Ben Ode": BEN}).values()


def test_copies_are_leads_and_those_who_answer_as_the_class_does_are_not(scene):
    assert scene.report.leads() == [
        ("Ada", "Ben", "source", "answers"),
        ("Ada", "Cy", "answers"),
        ("Ben", "Cy", "answers"),
    ]
    page = scene.report.read()
    assert "A pair is a lead, and proves nothing" in page
    assert "They have no bot: Jo I." in page
    assert "think for long or crash: Ivy L. " in page
    assert "out of date" not in page


def test_the_list_can_be_narrowed_and_comes_in_pages(scene, monkeypatch):
    leads = scene.report.leads
    assert leads("?show=both") == leads("?show=source") == leads()[:1]
    assert leads("?search=young") == leads()[1:]
    assert leads("?search=young&show=source") == leads("?search=%25%00") == []
    monkeypatch.setattr("botbattle.web.copying.views._PAIRS_ON_A_PAGE", 2)
    assert (len(leads("?show=odd&page=x")), leads("?page=9")) == (2, [("Ben", "Cy", "answers")])


def test_a_pair_shows_its_passages_and_its_positions_as_text(scene):
    response = scene.contest.teacher.get(scene.report.pair(scene.ada, scene.ben))
    ours, theirs = re.findall(r"<pre>(<span.*?)</pre>", response.text, re.DOTALL)[:2]
    assert '<span data-line="5">        number, digit = divmod(number, 10)\n' in ours
    assert "= divmod(my_thing1, 10)" in theirs
    assert not re.search(r"<script>alert|<i>board|<b>\d<|<b>%d", response.text)
    page = text_of(response)
    assert "</pre><script>alert(1)</script>" in page
    assert "the same answer in 30 of the 30 positions" in page
    assert len(re.findall(r"\d+ <i>board</i> <b>\d with 1 other \d from \d entries", page)) == 6
    assert "not listed for their source" in scene.contest.teacher.read(
        scene.report.pair(scene.ada, scene.cy)
    )


def test_it_is_for_the_teachers_of_that_course_alone(scene, school):
    contest, report = scene.contest, scene.report
    other = school.contest()
    staff = {}
    for name, where, role in (("helper", contest, "assistant"), ("rival", other, "teacher")):
        staff[name] = staff_member(where, name, role)
    pair = report.pair(scene.ada, scene.ben)
    for person, status in [(staff["helper"], 403), (staff["rival"], 404), (scene.ada, 403)]:
        assert [person.get(path).status_code for path in (report.page, pair)] == [status] * 2
        for button in ("start", "stop"):
            person.press(f"{report.page}/{button}", status)
    assert school.person().get(pair).headers["Location"].startswith("/accounts/login")
    assert staff["rival"].get(Report(other).page).status_code == 200
    assert staff["rival"].get(Report(other).pair(scene.ada, scene.ben)).status_code == 404
    assert contest.teacher.get(f"{report.page}/{10**30}/{10**30}").status_code == 404


def staff_member(contest, username, role):
    from botbattle.web.accounts.models import User
    from botbattle.web.contests.models import Contest

    def appoint():
        user = User(username=username, name=username)
        user.set_password(PASSWORD)
        user.save()
        Contest.objects.get(pk=contest.number).course.staff.create(user=user, role=role)

    contest.school.in_thread(appoint)
    person = contest.school.person()
    person.log_in(username)
    return person


def test_the_pages_fit_a_phone_and_pass_axe(scene, school, page):
    url = school.listen().url.rstrip("/")
    cookie = {"name": "sessionid", "value": school.teacher.cookies["sessionid"], "url": url}
    page.context.add_cookies([cookie])
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(url + scene.report.page)
    for link in (None, "a.lead >> nth=0"):
        if link:
            page.click(link)
            page.wait_for_selector(".passage")
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        accessibility.check(page)


def test_it_needs_two_bots(school):
    report = Report(new_contest(school))
    refused = report.teacher.press(f"{report.page}/start", 409)
    assert "until two entries have a bot" in text_of(refused)


def test_without_the_extra_it_says_how_to_install_it_and_compares_answers(school, monkeypatch):
    contest = new_contest(school)
    enter(contest, {"Ada Byron": ADA, "Ben Ode": BEN} | dict([*USUAL.items()][:4]))
    report = Report(contest)
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "copydetect", None)
        assert "pip install '.[copying]'" in report.make()
    assert report.leads() == [("Ada", "Ben", "answers")]
    assert "The source was not compared, but now it can be" in report.read()


def test_it_says_when_it_is_stale_and_asks_again_only_what_changed(
    school, asked, without_copydetect
):
    contest, report, _, ben = two_entries(school)
    report.make()
    ben.submit(contest, plain("7"))
    assert "out of date. 1 entry has an active version that was not compared." in report.read()
    assert ("out of date" in report.make(), len(asked.bots)) == (False, 3)
    contest.change(**{"option-top": 500})
    assert "out of date. The game, or its settings in this contest, changed." in report.read()
    assert ("out of date" in report.make(), len(asked.bots)) == (False, 5)


def test_it_can_be_stopped_and_it_survives_a_restart(school, asked, without_copydetect):
    _, report, _, _ = two_entries(school)
    asked.gate.clear()
    report.start()
    report.start()
    wait_until(lambda: "0 of 2 bots asked" in report.read())
    for _ in range(2):
        report.teacher.press(f"{report.page}/stop")
    page = report.read()
    assert ("It was stopped before" in page, "No pair stands out" in page) == (True, False)
    report.start()
    wait_until(lambda: "0 of 2 bots asked" in report.read())
    school.suspend()
    asked.gate.set()
    school.resume()
    page = report.finished()
    assert "No pair stands out by its answers" in page
    assert "can say little about" not in page


def test_the_servers_own_failure_is_said_and_is_never_no_leads(school, monkeypatch):
    def fail(*_):
        raise HostError("No room.")

    _, report, _, _ = two_entries(school)
    monkeypatch.setattr("botbattle.web.copying.source.process.compare_source", fail)
    with monkeypatch.context() as patch:
        patch.setattr(f"{WORK}.gather", fail)
        page = report.make()
    assert "The source was not compared. The server failed" in page
    assert "The answers were not compared. The server failed" in page
    assert "No pair stands out" not in page
    with monkeypatch.context() as patch:
        patch.setattr(f"{WORK}.ask", fail)
        page = report.make()
    assert "The server failed to ask them. Compare again: Ada B. , Ben O." in page
    assert "No pair stands out" not in page
    assert "failed to ask" not in report.make()


def test_teammates_are_no_lead_and_a_removed_student_leaves_nothing(
    tmp_path, monkeypatch, short_questions, asked
):
    monkeypatch.setenv("BOTBATTLE_CACHE", str(tmp_path / "data/cache"))
    with NumbersSchool(tmp_path) as school:
        contest = new_contest(school)
        ada, ben, cy = (contest.student(name) for name in ("Ada Byron", "Ben Ode", "Cy Young"))
        says_who = ADA.replace("<b>", "ANSWER-ada")
        ada.version = ada.submit(contest, says_who, "FILE-ada.py")["id"]
        ben.version = ben.submit(contest, BEN)["id"]
        report = Report(contest)
        report.make()
        assert "FILE-ada.py" in school.teacher.read(report.pair(ada, ben))
        contest.team("Pair", "Ada Byron", "Ben Ode")
        assert report.leads() == []
        contest.undo()
        assert report.leads() == [("Ada", "Ben", "source")]

        # Cy goes while his bot waits to be built.
        cy.submit(contest, plain("1", "# SOURCE-cy"))
        asked.gate.clear()
        report.start()
        wait_until(lambda: len(asked.bots) == 3)
        for leaver in (ada, cy):
            school.teacher.press(f"{contest.account(leaver)}/delete")
        asked.gate.set()
        assert "1 entry, as on" in report.finished()
        assert school.teacher.get(report.pair(ada, ben)).status_code == 404
        files = [file.read_bytes() for file in school.data.rglob("*") if file.is_file()]
        assert not re.search(rb"(?i)(SOURCE|ANSWER|FILE)-(ada|cy)", b"".join(files))
        school.teacher.press(f"{contest.manage}/delete", title="Spring Cup")
    with sqlite3.connect(school.data / "botbattle.sqlite3") as database:
        assert database.execute("SELECT count(*) FROM copying_questions").fetchone() == (0,)
