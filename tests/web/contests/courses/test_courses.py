import csv
import io
import re

import pytest

from tests.support.school import bot, in_minutes, rows_in, text_of
from tests.web.contests.roster.test_enrolling import teams, upload

ADA, BEN, CY = "Ada Byron", "Ben Ode", "Cy Young"


def test_a_teacher_with_one_contest_never_meets_a_course(school):
    contest = school.contest(teacher=school.lecturer("Grace Hopper"))
    ada = contest.student(ADA, bot(9))
    contest.set_rubric(("builtin:five", 10))
    tabs = ["", "/add", "/passwords", "/finals", "/grades", "/marks", "/rubric", "/export"]
    pages = [contest.teacher.read(contest.manage + tab) for tab in [*tabs, "/settings", "/staff"]]
    pages += [
        person.read(path)
        for person in (ada, contest.teacher)
        for path in ("/contests/", contest.page)
    ]
    assert [page for page in pages if re.search(r"\bcourse", page, re.IGNORECASE)] == []


def test_a_round_has_the_class_its_teams_and_its_rubric_with_a_new_seed(contest):
    ada, _ = contest.students(bot(9), bot(1))
    contest.team("Pair", ADA, BEN)
    contest.add_private_bot("eight.py", bot(8))
    contest.set_rubric(("opponents/eight", 10), seed=4711, late_days=2)
    second = contest.next_round("Round 2")
    second.student(CY)
    assert teams(contest) == teams(second) == {ADA: "Pair", BEN: "Pair", CY: "Cy Y."}
    ada.submit(second, bot(8))
    assert second.mark()[BEN] == 5
    second.release()
    export = second.teacher.get(f"{second.course}/export/file?for=canvas").text
    assert ("Round 2" in export, "Spring Cup" in export) == (True, False)
    form = second.teacher.get(f"{second.manage}/rubric").text
    assert ('name="late_days" value="2"' in form, "4711" in form) == (True, False)


def test_a_team_change_reaches_the_later_rounds_that_are_open_and_so_does_undoing_it(contest):
    contest.student(ADA), contest.student(BEN)
    closed = contest.next_round("Closed", deadline=in_minutes(-1))
    rounds = [contest, closed, contest.next_round("Open")]
    contest.team("Pair", ADA, BEN)
    assert [teams(each)[BEN] for each in rounds] == ["Pair", "Ben O.", "Pair"]
    contest.undo()
    assert [teams(each)[BEN] for each in rounds] == ["Ben O."] * 3


def test_a_bot_carries_over_once_its_round_has_closed_unless_another_is_sent(contest):
    ada, ben = contest.students(bot(9), bot(9))
    second = contest.next_round("Round 2", carries_over="on")
    assert "your bot from Spring Cup plays here too" in ada.read(second.page)
    ben.submit(second, bot(1))
    assert second.set_rubric(("builtin:five", 10)) == {ADA: None, BEN: 0}
    contest.change(deadline=in_minutes(-1))
    assert second.mark() == {ADA: 10, BEN: 0}
    assert "From Spring Cup" in ada.read(second.page)


def test_the_history_says_who_changed_what(school):
    contest = school.contest(teacher=school.lecturer("Grace Hopper"))
    ada, _ = contest.student(ADA), contest.student(BEN)
    assistant, entry = contest.staff("Alan Kay"), f"/manage/entries/{ada.entry(contest)}"
    assistant.press(f"{entry}/extend", deadline=in_minutes(600))
    contest.teacher.press(f"{entry}/disqualify")
    contest.teacher.press(f"{entry}/disqualify", undo="")
    assistant.press(
        f"{contest.manage}/team", name="Pair", members=[*map(contest.enrolment, (ADA, BEN))]
    )
    contest.change(deadline=in_minutes(90))

    def authors(kind):
        page = assistant.get(f"{contest.manage}/history?show={kind}").text
        return re.findall(r"<small>(\w+) ", page)

    assert authors("deadline") == ["Grace", "Alan", "Grace"]
    assert (authors("disqualification"), authors("team")) == (["Grace", "Grace"], ["Alan"])
    contest.teacher.press(f"/manage/enrolments/{contest.enrolment(ADA)}/remove")
    assert "Ada" not in assistant.read(f"{contest.manage}/history")


def test_an_assistant_helps_students_and_touches_no_staff_account(school):
    contest = school.contest(teacher=school.lecturer("Grace Hopper"))
    ada, assistant, other = (
        contest.student(ADA),
        contest.staff("Alan Kay"),
        contest.staff("Jo March"),
    )
    account = school.account
    for person, status in [(contest.teacher, 404), (other, 404), (ada, 302)]:
        assistant.press(f"{account(person)}/reset", status)
        assistant.press(f"{account(person)}/delete", 403)
    contest.teacher.press(f"{account(other)}/reset")
    own = account(contest.teacher).rpartition("/")[2]
    refused = contest.teacher.press(f"{contest.manage}/staff/{own}/remove", 409)
    assert "That would leave no teacher" in text_of(refused)
    leaving = account(assistant).rpartition("/")[2]
    contest.teacher.press(f"{contest.manage}/staff/{leaving}/remove")
    assert assistant.get(contest.manage).status_code == 403


def test_enrolling_another_teachers_student_gives_no_hold_on_their_account(school):
    first, second = (school.contest(teacher=school.lecturer(name)) for name in ("Al Roe", "Bo Roe"))
    ada = first.student(ADA, student_id="S-9917")
    upload(second, f"Name,Username,ID\n{ADA},{ada.username},S-9917\n")
    assert ada.get(second.page).is_success
    assert ada.password not in second.teacher.get(f"{second.manage}/passwords").text
    second.teacher.press(f"{school.account(ada)}/reset", 404)


@pytest.mark.slow
def test_a_whole_course_from_a_gradebooks_export_to_its_import(own_school):
    """120 students, two assistants and three rounds."""
    numbers = range(120)
    roster = "Student,ID,SIS User ID,SIS Login ID,Section,Essay (41)\n    Points Possible,,,,,10\n"
    roster += "".join(f'"Roe{n:03}, Jo",{900 + n},S{n:04},jo{n},Lab {n % 4},\n' for n in numbers)
    first = own_school.contest(title="Round 1", teacher=own_school.lecturer("Grace Hopper"))
    upload(first, roster)
    assistants = [first.staff(name) for name in ("Alan Kay", "Mo Salt")]
    slips = assistants[0].get(f"{first.manage}/passwords").text
    students = {}
    for username, password in re.findall(r">(jo\d+)</dd>.*?code.>([\w-]+)<", slips, re.DOTALL):
        students[int(username[2:])] = own_school.person()
        students[int(username[2:])].log_in(username, password)

    def submit(contest, who, number):
        for n in who:
            assert students[n].offer(contest, bot(number(n))).status_code == 201

    submit(first, numbers, lambda n: (1, 6, 9)[n % 3])
    first.add_private_bot("eight.py", bot(8))
    first.set_rubric(("builtin:five", 40), ("opponents/eight", 60), games=2)
    first.change(deadline=in_minutes(-1))
    second = first.next_round("Round 2", carries_over="on")
    submit(second, numbers[:10], lambda n: 9)
    third = second.next_round("Round 3", carries_over="")
    submit(third, numbers[:20], lambda n: 6)
    for contest, assistant in zip((second, third), assistants, strict=True):
        contest.change(deadline=in_minutes(-1))
        assistant.press(f"{contest.manage}/marks/start")
        contest.marked()
    for contest in (first, second, third):
        contest.release()
    first.teacher.press(f"{first.mark_page('Roe000, Jo')}/override", mark=25, reason="An appeal")
    assert "Your mark: 25" in students[0].read(first.page)

    expected = [[(0, 40, 100)[n % 3]] * 2 + [40 * (n < 20)] for n in numbers]
    for marks in expected[:10]:
        marks[1] = 100
    expected[0][0] = 25
    export = first.teacher.get(f"{first.course}/export/file?for=canvas").text
    header, possible, *rows = csv.reader(io.StringIO(export))
    assert header == [*roster.split(",")[:5], "Round 1", "Round 2", "Round 3"]
    assert possible[5:] == ["100.0"] * 3
    assert [row[:5] for row in rows] == [row[:5] for row in csv.reader(roster.splitlines()[2:])]
    assert [[float(mark) for mark in row[5:]] for row in rows] == expected
    sheet = rows_in(assistants[1].get(f"{first.course}/export/file").content)
    assert [float(row["Total (out of 300)"]) for row in sheet] == [*map(sum, expected)]
    assert {row["Out of date"] for row in sheet} == {""}
