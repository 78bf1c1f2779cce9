"""From each gradebook's own export, to the file that it imports."""

import pytest

from tests.support.school import bot, in_minutes, text_of
from tests.web.contests.roster.samples import EXPORTS
from tests.web.contests.roster.test_enrolling import confirm


def marked(school, roster, title="Spring Cup"):
    """Ada has 40, and everyone else, who sent nothing, has 0."""
    contest = school.contest(title=title, teacher=school.lecturer("Grace Hopper"))
    page = contest.teacher.press(f"{contest.manage}/roster", 200, files={"file": ("a.csv", roster)})
    confirm(contest, page)
    entry = contest.teacher.find(contest.manage, r"Byron.*?(/contests/entries/\d+)")
    contest.teacher.press(f"{entry}/upload", files={"files": ("bot.py", bot(9))})
    contest.change(deadline=in_minutes(-1))
    contest.set_rubric(("builtin:five", 40))
    return contest


def lines_for(contest, gradebook, **more):
    response = contest.teacher.get(
        f"{contest.manage}/export/file", params={"for": gradebook} | more
    )
    return response.content.decode().replace('"', "").splitlines()


@pytest.mark.parametrize(
    ("gradebook", "lines"),
    [
        (
            "Canvas",
            [
                "Student,ID,SIS User ID,SIS Login ID,Section,Spring Cup",
                "    Points Possible,,,,,40.0",
                "Byron, Ada,901,S1,ada,CS 1,40.0",
                "Ode, Ben,902,,ben,CS 1,0.0",
            ],
        ),
        (
            "Moodle",
            [
                "Email address,Name,Spring Cup",
                "ada@example.org,Ada Byron,40.0",
                "ben@example.org,Ben Ode,0.0",
            ],
        ),
        ("Blackboard", ["Username,Spring Cup", "ada,40.0"]),
        (
            "Brightspace",
            [
                "Username,Spring Cup Points Grade,End-of-Line Indicator",
                "#ada,40.0,#",
                "#sukarno,0.0,#",
            ],
        ),
    ],
)
def test_a_class_goes_back_as_it_came(own_school, gradebook, lines):
    assert lines_for(marked(own_school, EXPORTS[gradebook][0]), gradebook.lower()) == lines


def test_a_class_from_elsewhere_is_never_taken_for_other_students(own_school):
    roster = b"Name,ID,Section\nAda Byron,901,A\n=Ben Points Possible,,A\n"
    contest = marked(own_school, roster, "Final Score (2027)")
    assert lines_for(contest, "canvas") == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Final-Score 2027",
        "    Points Possible,,,,,40.0",
        "'=Ben Points possible,,,,A,0.0",
        "Ada Byron,,901,,A,40.0",
    ]
    assert lines_for(contest, "moodle")[1:] == ["901,Ada Byron,40.0"]
    assert lines_for(contest, "canvas", heading="Bots (41)")[0].endswith(",Section,Bots (41)")
    said = contest.teacher.read(f"{contest.manage}/export")
    assert "No roster gave the ID number of =Ben Points Possible, so they are left out" in said
    assert "No roster gave the Username of any student" in said


def test_a_list_of_teams_does_not_replace_the_ids_that_canvas_gave(own_school):
    def upload(roster):
        files = {"file": ("a.csv", roster)}
        confirm(
            contest, page := contest.teacher.press(f"{contest.manage}/roster", 200, files=files)
        )
        return text_of(page)

    contest = marked(own_school, b"Id,Name\nS1,Ada Byron\n")
    assert "Kept only for your gradebook: ID, Section." in upload(EXPORTS["Canvas"][0])
    upload(b"ID,Name,Team\nS1,Ada Byron,Engines\n")
    assert "Ada Byron,901,S1,ada,CS 1,40.0" in lines_for(contest, "canvas")
