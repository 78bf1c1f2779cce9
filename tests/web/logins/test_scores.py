from datetime import timedelta

import pytest

from tests.support.matches import wait_until
from tests.support.school import bot, rows_in
from tests.web.logins.lti_platform import CLAIM, INSTRUCTOR
from tests.web.logins.people import choose, connect, listed

ADA, BEN, CY = "Ada Byron", "Ben Ode", "Cy Young"
BOTH = {("given", "ada"): (40, 40), ("given", "ben"): (0, 40)}


@pytest.fixture(autouse=True)
def listening(school):
    """The platform fetches our public key."""
    school.listen()


def mark(platform, contest, **visit):
    platform.launch(ADA, **visit).submit(contest, bot(9))
    platform.launch(BEN, **visit).submit(contest, bot(1))
    contest.set_rubric(("builtin:five", 40), games=2)


def shows(contest, link, text):
    wait_until(lambda: text in contest.teacher.read(link))
    return contest.teacher.read(link)


def override(contest, name, points):
    contest.teacher.press(f"{contest.mark_page(name)}/override", mark=points, reason="Appeal")


def is_idle(school):
    from botbattle.web.logins.lti.scores import send_marks

    return not school.in_thread(send_marks)


def test_released_marks_are_sent_and_then_only_what_changes(school, platform, contest, link):
    username, slip = listed(contest, CY)
    mark(platform, contest, email="ada@hill.example")
    assert (is_idle(school), platform.calls) == (True, [])
    override(contest, CY, 5)
    contest.release()
    assert "Never came from this course in Moodle: 1 Cy Young" in shows(contest, link, "Sent: 2")
    assert platform.scores == BOTH
    assert platform.calls[0]["gradingProgress"] == "FullyGraded"

    override(contest, BEN, 33.33)
    choose(platform.launch(CY), "password", username=username, password=slip)
    shows(contest, link, "Sent: 3")
    assert (platform.scores["given", "ben"], len(platform.calls)) == ((33.33, 40), 4)

    contest.teacher.press(f"{contest.manage}/marks/withdraw")
    assert "3 marks that are no longer released here are still in" in contest.teacher.read(link)
    contest.release()
    assert (is_idle(school), len(platform.calls)) == (True, 4)
    contest.teacher.press(f"{link}/send-again")
    wait_until(lambda: len(platform.calls) == 7)
    export = contest.teacher.get(f"{contest.manage}/export/file?for=moodle")
    # Ben's launch claimed her email too.
    rows = [(row["Name"], row["Email address"]) for row in rows_in(export.content)]
    assert rows == [(ADA, "ada@hill.example")]


def test_marks_are_still_sent_once_the_key_is_replaced(school, platform, contest, link):
    def keys():
        return [key["n"] for key in school.teacher.get("/accounts/lti/keys").json()["keys"]]

    [old] = keys()
    mark(platform, contest)
    contest.release()
    shows(contest, link, "Sent: 2")
    school.teacher.press("/manage/logins/lti/new-key")
    [new] = keys()
    assert new != old
    override(contest, BEN, 7)
    assert "Still to send: 1" in shows(contest, link, "gave this server no access")
    platform.registration.set_tool_key_set(None)  # It keeps a keyset for good.
    contest.teacher.press(f"{link}/try-now")
    wait_until(lambda: platform.scores["given", "ben"] == (7, 40))


def test_failures_are_shown_and_tried_again(school, platform, contest, link, monkeypatch):
    from botbattle.web.logins.lti import scores

    monkeypatch.setattr(scores, "_FIRST_WAIT", timedelta(hours=1))
    mark(platform, contest)
    platform.is_down, platform.dropped = True, {"ada"}
    contest.release()
    assert "Still to send: 2" in shows(contest, link, "gave this server no access: 503 Down")
    assert is_idle(school)
    platform.is_down = False
    contest.teacher.press(f"{link}/try-now")
    page = shows(contest, link, "Sent: 1 Refused: 1")
    assert ("Ada Byron : Moodle answered: 403" in page, "no access" in page) == (True, False)

    monkeypatch.setattr(scores, "_FIRST_WAIT", timedelta(seconds=0.05))
    contest.teacher.press(f"{link}/try-now")
    wait_until(lambda: len(platform.calls) > 2)
    platform.dropped = set()
    shows(contest, link, "Sent: 2")
    assert platform.scores == BOTH


def test_a_column_is_made_once_and_sending_can_be_stopped(school, platform, contest):
    canvas = {f"{CLAIM}tool_platform": {"product_family_code": "canvas"}}
    link = connect(platform, contest, column="")
    contest.teacher.press(link, contest=contest.number)
    mark(platform, contest, column="", claims=canvas)
    contest.release()
    assert (is_idle(school), platform.calls, platform.columns) == (True, [], [])
    contest.teacher.press(link, contest=contest.number, sends_marks="on")
    shows(contest, link, "Sent: 2")
    contest.teacher.press(f"{link}/send-again")
    shows(contest, link, "Sent: 2")
    assert [(c["label"], c["scoreMaximum"]) for c in platform.columns] == [("Week 1", 40)]
    assert platform.scores == {("made0", "ada"): (40, 40), ("made0", "ben"): (0, 40)}
    extension = platform.calls[0]["https://canvas.instructure.com/lti/submission"]
    assert extension == {"new_submission": False}
    platform.launch("Teacher", INSTRUCTOR)  # It has a column of its own now.
    wait_until(lambda: BOTH.items() <= platform.scores.items())


def test_each_course_is_sent_only_its_own_students(platform, contest, link):
    other = connect(platform, contest, course="2", column="other")
    ungraded = connect(platform, contest, link="2", column=None)
    platform.launch(CY, course="2", column="other")
    mark(platform, contest)
    override(contest, CY, 5)
    contest.release()
    shows(contest, link, "Sent: 2")
    shows(contest, other, "Sent: 1")
    assert platform.scores == BOTH | {("other", "cy"): (5, 40)}
    assert "takes no marks for this link" in contest.teacher.read(ungraded)
    contest.teacher.press(f"/manage/enrolments/{contest.enrolment(BEN)}/remove")
    assert "no longer released" not in shows(contest, link, "Sent: 1")
    contest.teacher.press(f"{contest.manage}/delete", title="Spring Cup")
    assert platform.launch(ADA).landed.status_code == 409
