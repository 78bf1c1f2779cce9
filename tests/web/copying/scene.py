"""A game of thirty numbers, bots for it, and a contest's report as its teacher uses it."""

import re

from tests.support.matches import wait_until, write

GAME = """
from botbattle import GameRules, UserError

class Game(GameRules):
    players = 1
    options = {"top": 100_000}

    def initialize_game(self, game_type):
        self.left = self.rng.sample(range(self.options["top"]), 30)

    def get_players_for_current_turn(self):
        return [1]

    def get_board(self, player):
        return f"{self.left[-1]} <i>board</i>"

    def get_complete_board(self):
        return ""

    def validate_move(self, move, player):
        return None if move else "Say something."

    def update_board(self, moves):
        self.left.pop()

    def is_game_over(self):
        return not self.left

    def get_scores(self):
        return [0]
"""
LOOP = "while True:\n    print(choose(int(input().split()[0])), flush=True)\n"
CLEVER = """
def digits_of(number):  # SOURCE-ada </pre><script>alert(1)</script>
    found = []
    while number > 0:
        number, digit = divmod(number, 10)
        found.append(digit)
    return found[::-1]

def choose(number):
    total = sum(digit * (place + 3) for place, digit in enumerate(digits_of(number)))
    if total % 5 == 0 and len(digits_of(total)) > 1:
        total += max(digits_of(total)) ** 2 - min(digits_of(total))
    return "<b>%d" % (total % 9)
"""
REWRITTEN = """
def choose(n):
    t = 0
    for i in range(len(str(n))): t += int(str(n)[i]) * (i + 3) if n else 0
    s = sorted(map(int, str(t)))
    return "<b>" + str((t if t % 5 or t < 10 else t + s[-1] * s[-1] - s[0]) % 9)
"""


def plain(expression, before=""):
    return f"{before}\ndef choose(n):\n    return {expression}\n{LOOP}"


def write_game(folder):
    files = {"game.py": GAME, "bots/starter.py": plain("0"), "bots/thirds.py": plain("n % 3")}
    return write(folder / "numbers", files).parent


def new_contest(school):
    return school.contest("numbers", seats=1, games=1, **{"option-top": 100_000})


def enter(contest, sources):
    """By name. Each student's `version` is the number of what they sent."""
    people = {name: contest.student(name) for name in sources}
    for name, person in people.items():
        person.version = person.offer(contest, sources[name]).json()["id"]
    for person in people.values():
        assert person.tried(person.version)["state"] == "passed"
    return people


class Report:
    def __init__(self, contest):
        self.contest, self.page = contest, f"{contest.manage}/copying"

    @property
    def teacher(self):
        return self.contest.teacher

    def start(self):
        self.teacher.press(f"{self.page}/start")

    def finished(self, seconds=60):
        wait_until(lambda: "data-busy" not in self.teacher.get(self.page).text, seconds)
        return self.read()

    def make(self):
        self.start()
        return self.finished()

    def read(self, query=""):
        return self.teacher.read(self.page + query)

    def leads(self, query=""):
        """The first names of each pair's students, and what makes it a lead, as listed."""
        rows = self.teacher.get(self.page + query).text.split("<tr>")[2:]
        return [
            (*re.findall(r'"members">(\w+)', row), *re.findall(r"of (?:own|rare) (\w+)", row))
            for row in rows
        ]

    def pair(self, one, other):
        return f"{self.page}/{one.version}/{other.version}"
