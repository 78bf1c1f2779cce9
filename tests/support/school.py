"""A site with an administrator and students, who use its pages and its API without a browser."""

import csv
import html
import io
import json
import re
import zipfile
from datetime import UTC, datetime, timedelta

from tests.support.matches import TESTS, wait_until, write
from tests.support.server import Server
from tests.support.site import Site
from tests.support.visitors import Visitor

PASSWORD = "a long enough password"
HIGHER = (TESTS / "fixtures/games/higher/game.py").read_text()
BIDS = (TESTS / "fixtures/games/bids/game.py").read_text()


def bot(number, secret="nothing", seconds=0):
    """Its source holds SOURCE-secret, and its log LOG-secret."""
    return (
        f"import sys, time  # SOURCE-{secret}\nwhile input():\n"
        f"    print('LOG' + '-{secret}', file=sys.stderr)\n"
        f"    time.sleep({seconds})\n    print({number})\n"
    )


def higher_files():
    return {"game.py": HIGHER, "rules.md": "# Higher", "bots/five.py": bot(5, "builtin")}


def write_games(folder):
    """Higher is for two, and Bids for one to eight."""
    bids = higher_files() | {"game.py": BIDS, "rules.md": "# Bids"}
    return [write(folder / "higher", higher_files()).parent, write(folder / "bids", bids).parent]


def in_minutes(minutes):
    return (datetime.now(UTC) + timedelta(minutes=minutes)).isoformat()


def text_of(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def files_in(response):
    assert response.status_code == 200, response.text
    with zipfile.ZipFile(io.BytesIO(response.content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rows_in(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


class Person(Visitor):
    def press(self, path, status=302, files=None, **fields):
        """Posts a form."""
        headers = {"X-CSRFToken": self.cookies["csrftoken"]}
        response = self.post(path, data=fields, files=files, headers=headers)
        self.headers["X-CSRFToken"] = self.cookies["csrftoken"]
        assert response.status_code == status, (response.status_code, text_of(response))
        return response

    def read(self, path):
        response = self.get(path)
        assert response.status_code == 200, response.text
        return text_of(response)

    def find(self, path, pattern):
        return re.search(pattern, self.get(path).text, re.DOTALL)[1]

    def log_in(self, username, password=PASSWORD, status=302):
        self.get("/accounts/login")
        return self.press("/accounts/login", status, username=username, password=password)

    def offer(self, contest, source, name="bot.py", **query):
        path = f"{contest.api}/submissions"
        return self.post(path, files={"files": (name, source)}, params=query)

    def submit(self, contest, source, name="bot.py", **query):
        """Returns the submission once it has been tried."""
        response = self.offer(contest, source, name, **query)
        assert response.status_code == 201, response.text
        return self.tried(response.json()["id"])

    def tried(self, submission):
        path = f"/api/contests/submissions/{submission}"
        wait_until(lambda: self.get(path).json()["state"] != "queued", 60)
        return self.get(path).json()

    def entry(self, contest):
        return self.get(contest.api).json()["entry"]["id"]

    def active(self, contest):
        versions = self.get(f"{contest.api}/submissions").json()
        return [version["number"] for version in versions if version["active"]]

    def replay(self, contest, number):
        response = self.get(f"{contest.api}/matches/{number}/replay.jsonl")
        assert response.status_code == 200, response.text
        return [json.loads(line) for line in response.text.splitlines()]


class SchoolPeople:
    def open(self):
        self.teacher = self.person()
        self._students = 0
        # The link may be to a public address, which a test does not visit.
        set_up = re.sub(r"^\w+://[^/]+", "", self.set_up_url or "")
        if set_up and self.teacher.get(set_up).is_success:
            account = {"name": "Teacher", "username": "teacher"}
            self.teacher.press(set_up, **account, password=PASSWORD, again=PASSWORD)
        else:
            self.teacher.log_in("teacher")

    def person(self):
        person = self.stranger(Person)
        person.get(self.printed_url)
        person.get("/accounts/login")
        person.headers["X-CSRFToken"] = person.cookies["csrftoken"]
        return person

    def contest(self, game="higher", teacher=None, **settings):
        settings = Contest.USUAL | {"deadline": in_minutes(60)} | settings
        made = (teacher or self.teacher).press(f"/manage/contests/new?game={game}", **settings)
        return Contest(self, int(made.headers["Location"].rpartition("/")[2]), settings, teacher)

    def bids(self, seats, die=1, **settings):
        """With a die of one side, the higher bid always finishes ahead."""
        options = {"option-rounds": 2, "option-die": die}
        return self.contest("bids", **{"seats": seats, "games": seats} | options | settings)

    def lecturer(self, name):
        """A teacher who is no administrator, logged in."""
        person, username = self.person(), self.new_username(name)
        made = self.teacher.press("/manage/people", name=name, username=username, role="teacher")
        person.log_in(username, self.teacher.find(made.headers["Location"], r"code.>([\w-]+)<"))
        person.username = username
        return person

    def account(self, person):
        row = rf'people/(\d+)">[^<]*</a></th><td>{person.username}<'
        return "/manage/people/" + self.teacher.find("/manage/people", row)

    def new_username(self, name):
        self._students += 1
        return f"{name.split()[0].lower()}{self._students}"


class School(SchoolPeople, Site):
    def __init__(self, folder, **capacity):
        super().__init__(folder, *write_games(folder), **capacity)
        self.open()


class ServedSchool(SchoolPeople, Server):
    def __init__(self, folder, *flags, **settings):
        games = [f"--game={game}" for game in write_games(folder)]
        super().__init__(folder, *games, *flags, **settings)
        self.open()


class Contest:
    USUAL = {  # noqa: RUF012
        "title": "Spring Cup",
        "time_zone": "UTC",
        "languages": ["python", "c"],
        "format": "round-robin",
        "games": 2,
        "timeout_ms": 30_000,  # Generous, so that a busy machine times nobody out.
        "startup_ms": 3000,
        "memory_mb": 512,
        "option-limit": 100,
    }

    def __init__(self, school, number, settings=None, teacher=None):
        self._teacher = teacher
        self.school, self.number, self._settings = school, number, settings
        self.page, self.api = f"/contests/{number}", f"/api/contests/{number}"
        self.manage = f"/manage/contests/{number}"

    @property
    def teacher(self):
        return self._teacher or self.school.teacher

    def change(self, **settings):
        self._settings |= settings
        self.teacher.press(f"{self.manage}/settings", **self._settings)

    def student(self, name, source=None, student_id=""):
        """Enrolled by hand, and logged in with their first password."""
        person = self.school.person()
        person.username = self.school.new_username(name)
        add = f"{self.manage}/add"
        self.teacher.press(add, name=name, username=person.username, student_id=student_id)
        slip = rf">{person.username}</dd>.*?code.>([\w-]+)<"
        person.password = self.teacher.find(f"{self.manage}/passwords", slip)
        person.log_in(person.username, person.password)
        if source:
            person.submit(self, source)
        return person

    def students(self, *sources):
        """One for each bot, which are tried side by side."""
        people = [self.student(name) for name in NAMES[: len(sources)]]
        sent = [one.offer(self, source).json() for one, source in zip(people, sources, strict=True)]
        for person, submission in zip(people, sent, strict=True):
            person.tried(submission["id"])
        return people

    def enrolment(self, name):
        return self.teacher.find(self.manage, rf'name="members" value="(\d+)"> {name}')

    def account(self, person):
        return self.school.account(person)

    def team(self, name, *members, **more):
        ticked = [*map(self.enrolment, members)]
        self.teacher.press(f"{self.manage}/team", name=name, members=ticked, **more)

    def undo(self, status=302):
        """The newest team change."""
        self.teacher.press(
            self.teacher.find(self.manage, r"(/manage/team-changes/\d+/undo)"), status
        )

    def start_finals(self):
        self.teacher.press(f"{self.manage}/finals/start")

    def finished(self):
        """Returns the address of the newest run."""
        page = f"{self.manage}/finals"
        wait_until(lambda: "data-busy" not in self.teacher.get(page).text, 120)
        assert "Failed" not in self.teacher.read(page), self.teacher.read(page)
        return self.teacher.find(page, r"(/manage/runs/\d+)/publish")

    def finals(self, publish=None):
        self.start_finals()
        run = self.finished()
        if publish:
            self.teacher.press(f"{run}/publish", rounds=publish)
        return run

    def standings(self, *keys):
        table = self.teacher.get(f"{self.api}/standings").json()["standings"]
        return [tuple(row[key] for key in ("name", *keys)) for row in table]

    def grade(self, games=4, built_ins=("five",)):
        self.teacher.press(f"{self.manage}/grades/start", built_ins=built_ins, games=games)
        wait_until(lambda: "data-busy" not in self.teacher.get(f"{self.manage}/grades").text, 120)

    def rubric_form(self, *parts, games=4, seed=7, **more):
        """Each part is an opponent, its points, and any thresholds."""
        fields = {"part-TOTAL_FORMS": len(parts), "part-INITIAL_FORMS": 0}
        for row, part in enumerate(parts):
            named = zip(("bot", "points", "none_at", "full_at"), part, strict=False)
            fields |= {f"part-{row}-{name}": value for name, value in named}
        return fields | {"games": games, "seed": seed} | more

    def set_rubric(self, *parts, **more):
        self.teacher.press(f"{self.manage}/rubric", **self.rubric_form(*parts, **more))
        return self.marked()

    def mark(self):
        self.teacher.press(f"{self.manage}/marks/start")
        return self.marked()

    def marked(self):
        """Returns the marks that would be exported, by name."""
        wait_until(lambda: "data-busy" not in self.teacher.get(f"{self.manage}/marks").text, 120)
        return {name: mark for name, (mark, _) in self.marks().items()}

    def marks(self):
        """By name, each with why it is out of date."""
        rows = rows_in(self.teacher.get(f"{self.manage}/export/file").content)
        cells = ([*row.values()] for row in rows)
        return {row[1]: (float(row[3]) if row[3] else None, row[4]) for row in cells}

    def release(self):
        self.teacher.press(f"{self.manage}/marks/release")

    def mark_page(self, name):
        return f"/manage/enrolments/{self.enrolment(name)}/mark"

    def add_private_bot(self, name, source):
        self.teacher.press(f"{self.manage}/private-bots/upload", files={"files": (name, source)})

    @property
    def course(self):
        return self.teacher.find(f"{self.manage}/settings", r"(/manage/courses/\d+)/new-round")

    def next_round(self, title, game="higher", **settings):
        settings = self._settings | {"title": title, "deadline": in_minutes(60)} | settings
        made = self.teacher.press(f"{self.course}/new-round?game={game}", **settings)
        number = int(made.headers["Location"].rpartition("/")[2])
        return Contest(self.school, number, settings, self._teacher)

    def staff(self, name, role="assistant"):
        """A new account on the staff, logged in."""
        person, page = self.school.person(), f"{self.manage}/staff"
        person.username = self.school.new_username(name)
        self.teacher.press(page, name=name, username=person.username, role=role)
        person.log_in(person.username, self.teacher.find(page, r"first password <[^>]*>([\w-]+)"))
        return person

    def grades(self):
        return rows_in(self.teacher.get(f"{self.manage}/grades.csv").content)


NAMES = ["Ada Byron", "Ben Ode", "Cy Young", "Di Fox"]


def four_entries(school, **settings):
    """Ada is the strongest, and Di the weakest."""
    contest = school.contest(**settings)
    return contest, contest.students(*map(bot, (9, 8, 7, 6)))
