"""A language that the server lacks is never held against a bot."""

import pytest

from botbattle.bots.languages import BY_ID
from tests.support.cluster_contest import SAYS_SEVEN
from tests.support.matches import wait_until
from tests.support.school import bot, in_minutes

pytestmark = pytest.mark.needs("c")


def uninstall_c(monkeypatch):
    monkeypatch.setattr(BY_ID["c"], "compilers", ("no-such-compiler",))


def test_a_version_is_untried_until_its_compiler_is_there(contest, monkeypatch):
    _, ben = contest.students(bot(1), bot(2))
    uninstall_c(monkeypatch)
    version = ben.submit(contest, SAYS_SEVEN, "bot.c")
    assert (version["state"], ben.active(contest)) == ("untried", [1])
    assert "not its fault" in version["report"]
    assert "Version 2: could not be tried." in ben.read(contest.page)
    assert "needs no-such-compiler" in contest.teacher.read("/manage/status")

    monkeypatch.undo()
    contest.finals()
    assert (ben.tried(version["id"])["state"], ben.active(contest)) == ("passed", [2])


@pytest.mark.parametrize("seats", [1, 2])
def test_the_ladder_plays_on_without_a_bot_and_keeps_its_games_for_it(school, monkeypatch, seats):
    from botbattle.web.contests.ladder import bots, playing, solo, tables

    monkeypatch.setattr(playing, "REST_SECONDS", 0)
    monkeypatch.setattr(bots.LadderBots, "_room", lambda _: 3)  # As on a cluster.
    limits = {
        solo: "SEEDS GAMES_TO_WATCH _MAX_TRIES",
        tables: "MEETINGS_BEFORE_SLOWING MAX_MEETINGS",
    }
    for module, names in limits.items():
        for name in names.split():
            monkeypatch.setattr(module, name, 1)
    monkeypatch.setattr(playing, "_SHORTEST_SPELL", 0.1)
    monkeypatch.setattr(playing, "_LONGEST_SPELL", 0.1)
    contest = school.bids(seats)
    ada = contest.student("Ada Byron", bot(1))
    contest.student("Cy Young").submit(contest, SAYS_SEVEN, "bot.c")

    def names():
        return [row["name"] for row in ada.get(f"{contest.api}/ladder").json()["rungs"]]

    with monkeypatch.context() as for_a_while:
        uninstall_c(for_a_while)
        contest.change(has_ladder="on")
        wait_until(lambda: names() == ["five (built-in)", "Ada B."], 90)
    wait_until(lambda: names() == ["Cy Y.", "five (built-in)", "Ada B."], 90)
    contest.change(deadline=in_minutes(0))
