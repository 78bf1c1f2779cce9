"""A contest on a server with --scheduler, in steps, while the cluster's parts come and go."""

import os
import re

from tests.support.matches import wait_until
from tests.support.school import ServedSchool, bot

SAYS_SEVEN = """#include <stdio.h>
int main(void) { char line[99]; while (fgets(line, 99, stdin)) { puts("7"); fflush(stdout); } }
"""
ADA, BEN, CY = "Ada Byron", "Ben Ode", "Cy Young"


class ClusterContest:
    """Ada's bot says 1, Ben's 9 and Cy's, which is in C, 7. The higher number wins."""

    def __init__(self, folder, cluster, cleanup):
        (temporary := folder / "tmp").mkdir(parents=True)
        self.cluster, self._cache = cluster, folder / "cache"
        env = os.environ | {"BOTBATTLE_CACHE": str(self._cache), "TMPDIR": str(temporary)}
        school = ServedSchool(folder, "--scheduler", cluster.address, env=env)
        self.school = cleanup.enter_context(school)
        self.contest = school.contest()
        self.ada, self.ben, self.cy = map(self.contest.student, (ADA, BEN, CY))

    def status_says(self, words):
        wait_until(lambda: words in self.school.teacher.read("/manage/status"), 120)

    def offer(self, student, source, name="bot.py"):
        return student, student.offer(self.contest, source, name).json()["id"]

    def state(self, offered):
        student, number = offered
        return student.get(f"/api/contests/submissions/{number}").json()["state"]

    def verdict(self, offered):
        wait_until(lambda: self.state(offered) != "queued", 180)
        return self.state(offered)

    def try_bots_as_workers_join(self):
        """Returns the workers, of which the first has no compiler."""
        self.status_says("No workers")
        first, in_c = self.offer(self.ada, bot(1, "ada")), self.offer(self.cy, SAYS_SEVEN, "bot.c")
        workers = self.cluster.add_workers("bare", PATH=self.cluster.path_with("sh", "bwrap"))
        assert self.verdict(first) == "passed"
        self.status_says("lacks a language")
        assert self.state(in_c) == "queued"
        assert "waiting for a machine that has C" in self.cy.read(
            f"/contests/submissions/{in_c[1]}"
        )
        assert self.verdict(self.offer(self.ben, "def (")) == "broken"
        workers += self.cluster.add_workers("full")
        assert self.verdict(in_c) == "passed"
        self.status_says("Workers: 2, with 2 threads")
        return workers

    def lose_the_scheduler_in_a_trial(self, workers):
        """Returns the one worker of the next scheduler."""
        slow = self.offer(self.ben, bot(9, "ben", seconds=0.3))
        wait_until(lambda: self._has_sent("SOURCE-ben", "bare", "full"), 120)
        for process in (self.cluster.scheduler, *workers):
            process.kill()
            process.wait()
        self.status_says("Unreachable")
        self.contest.start_finals()
        self.cluster.start_scheduler()
        workers = self.cluster.add_workers("next")
        assert self.verdict(slow) == "passed"
        return workers

    def check_finals(self, games=2):
        self.school.teacher.press(f"{self.contest.finished()}/publish", rounds=3)
        expected = [("Ben O.", 2 * games), ("Cy Y.", games), ("Ada B.", 0)]
        assert self.contest.standings("wins") == expected

    def check_marks(self):
        self.contest.add_private_bot("eight.py", bot(8, "private"))
        parts = ("builtin:five", 40), ("opponents/eight", 60)
        assert self.contest.set_rubric(*parts, games=2) == {ADA: 0, BEN: 100, CY: 40}

    def check_ladder(self):
        self.contest.change(has_ladder="on")
        losses = wait_until(
            lambda: self.ada.get(f"{self.contest.api}/ladder").json()["losses"], 180
        )
        self.contest.change(has_ladder="")
        replay = self.ada.get(f"/api/contests/replays/{losses[0]['id']}").text
        assert set(re.findall(r"LOG-\w+", replay)) == {"LOG-ada"}

    def check_that_the_server_built_nothing(self):
        """But for the teacher's own bot, which is checked as it is uploaded."""
        assert [path.name for path in self._cache.glob("entries/bots/*/*")] == ["eight.py"]

    def check_series(self, secret, *, played_by):
        """Against a friend's bot, whose log is private."""
        friends = self.ben.player(bot(3, secret)).removeprefix("upload:")
        shared = "shared:" + self.ben.create(f"/api/bots/{friends}/share")["code"]
        series = self.ada.start_series("higher", self.ada.player(bot(2, "own")), shared)
        wait_until(lambda: self.ada.get(series).json()["finished"], 120)
        shown = self.ada.get(series).json()
        assert (shown["problem"], shown["losses"]) == (None, 4)
        match = self.ada.create(f"{series}/games/2/open")["id"]
        messages = str(self.ada.messages(f"/api/matches/{match}"))
        assert set(re.findall(r"LOG-\w+", messages)) == {"LOG-own"}
        assert not played_by or self._has_sent(f"SOURCE-{secret}", *played_by)

    def _has_sent(self, text, *workers):
        paths = (path for worker in workers for path in self.cluster.received(worker))
        return any(path.name == "bot.py" and text in path.read_text() for path in paths)
