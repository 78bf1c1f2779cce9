"""Reading the pages of a login, and answering its question."""

import re

from tests.support.school import PASSWORD
from tests.web.logins.lti_platform import INSTRUCTOR

WHICH = "/accounts/school/which"


def who(person):
    """The username that they are logged in with, or None."""
    found = re.search(r'href="/accounts/password"[^>]*>([^<]*)<', person.get("/contests/").text)
    return found and found[1]


def choose(person, choice, status=302, **fields):
    arrival = person.find(WHICH, r'name="arrival" value="(\w+)"')
    return person.press(WHICH, status, arrival=arrival, choice=choice, **fields)


def listed(contest, name, **fields):
    """Enrolled by the teacher, and never logged in. Returns the username and the first password."""
    username = contest.school.new_username(name)
    contest.teacher.press(f"{contest.manage}/add", name=name, username=username, **fields)
    slip = rf">{username}</dd>.*?code.>([\w-]+)<"
    return username, contest.teacher.find(f"{contest.manage}/passwords", slip)


def connect(platform, contest, **visit):
    """The administrator launches as an instructor, and chooses the contest. Returns its page."""
    teacher = platform.launch("Teacher", INSTRUCTOR, person=contest.teacher, **visit)
    page = teacher.landed.url.path
    if page == WHICH:
        page = choose(teacher, "password", username="teacher", password=PASSWORD).headers[
            "Location"
        ]
    teacher.press(page, contest=contest.number, sends_marks="on")
    return page
