"""What a link's followers are sent, and when it ends."""

import re
import sqlite3
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.audience import MatchProjector, Projector, following
from tests.support.matches import wait_until
from tests.support.school import bot
from tests.support.server import DATABASE

DRAWS_THEN_CRASHES = bot(4, "cy") + "    print('@cell 1 1', file=sys.stderr); input(); {}['KEY']\n"
END = 10**6


@pytest.fixture(scope="module")
def finals(shared_school):
    """Unpublished, of three seats, of which one crashes."""
    contest = shared_school.resume().bids(3, **{"option-rounds": 3})
    students = contest.students(bot(9, "ada"), bot(8, "ben"), DRAWS_THEN_CRASHES)
    return contest, students, contest.finals()


@pytest.fixture
def projector(school, finals):
    school.listen()
    projector = Projector(school.teacher, finals[2])
    yield projector
    projector.end()


def change_links(school, **values):
    from botbattle.web.audience.models import LiveLink

    school.in_thread(lambda: LiveLink.objects.update(**values))


def test_a_follower_is_sent_what_the_projector_has_shown_and_no_more(school, projector):
    with following(school, projector) as follower:
        assert follower.until() == {"show": "waiting"}
        projector.play(1, 0)
        follower.until(position=0)
        assert follower.kinds == ["matchStart", "initialGameState"]
        assert "seed" not in follower.messages[0]
        projector.play(1, 1, paused=True, speed=4)
        assert len(follower.until(position=1, paused=True, speed=4)["messages"]) == 1
        projector.play(1, 0)
        assert follower.until(position=0)["messages"] == []
        with following(school, projector) as latecomer:
            latecomer.until(position=0)
            assert latecomer.messages == follower.messages[:2]
        assert not re.search("playerOut|matchResult", follower.traffic)
        projector.play(1, END)
        follower.until(position=END)
        assert follower.kinds[-1] == "matchResult"
        projector.play(2, -1)
        follower.until(game=2)
        assert follower.kinds == ["matchStart"]
        projector.play(99, 0)
        assert follower.until() == {"show": "waiting"}


def test_nobody_is_shown_a_log_a_drawing_a_crash_report_or_a_full_name(school, finals, projector):
    projector.play(1, END)
    with following(school, projector) as follower:
        follower.until(show="game")
    assert "playerOut" in follower.kinds
    players = follower.messages[0]["players"]
    assert sorted(each["name"] for each in players) == ["Ada B.", "Ben O.", "Cy Y."]
    assert not any("version" in each for each in players)
    page = school.stranger().get(projector.link).text
    assert not re.search("LOG-|SOURCE-|@cell|KEY|Traceback|Byron", follower.traffic + page)
    replays = "site/replays/0.js"
    own = school.teacher.get(f"{projector.address}/projector/{replays}").text
    assert own.startswith("receiveReplays")
    assert len(own) < len(school.teacher.get(f"{finals[2]}/results/{replays}").text)


def test_a_link_needs_no_login_and_is_forgiving_to_type(school, projector):
    stranger = school.stranger()
    assert re.fullmatch(r"/live/\w{4}-\w{4}-\w{4}", projector.link)
    school.teacher.press("/manage/people/policy", arena_needs_login="on")
    try:
        for path in (projector.link, f"/live/{projector.code.lower()}", f"{projector.link}/player"):
            assert stranger.get(path).status_code == 200
        for wrong in (projector.link[:-1], f"{projector.link[:-1]}/player", "/live/%00"):
            assert "mistyped" in stranger.get(wrong).text
    finally:
        school.teacher.press("/manage/people/policy")


def test_ending_a_link_tells_its_followers_and_the_next_one_is_new(school, finals, projector):
    assert Projector(school.teacher, finals[2]).link == projector.link
    assert projector.link in school.teacher.read(f"{finals[0].manage}/finals")
    with following(school, projector) as follower:
        follower.until(show="waiting")
        projector.end()
        follower.until(show="ended")
    assert school.stranger().get(projector.link).status_code == 404
    assert Projector(school.teacher, finals[2]).link != projector.link
    projector.show(409)


def test_a_link_ends_an_hour_after_the_projectors_last_change(school, projector):
    from botbattle.web.audience.models import LiveLink

    change_links(school, ends=datetime.now(UTC) + timedelta(minutes=1))
    projector.play(1, 0)
    left = school.in_thread(LiveLink.objects.get).ends - datetime.now(UTC)
    assert timedelta(minutes=59) < left <= timedelta(hours=1)
    with following(school, projector) as follower:
        follower.until(show="game")
        change_links(school, ends=datetime.now(UTC))
        follower.until(show="ended")
    projector.show(409)
    assert school.stranger().get(projector.link).status_code == 404


def test_a_screen_that_no_projector_shows_is_refused(projector):
    for playback in ({"game": 0}, {"game": 1, "position": -2}, {"game": 1, "speed": 0}, "1"):
        assert "not what a projector shows" in projector.show(400, playback=playback).text


def test_a_full_link_has_room_again_when_somebody_leaves(school, projector, monkeypatch):
    def first_frame():
        with following(school, projector) as follower:
            return follower.until()["show"]

    monkeypatch.setattr("botbattle.web.audience.streams.MAX_FOLLOWERS", 1)
    with following(school, projector) as first:
        first.until(show="waiting")
        assert first_frame() == "full"
    wait_until(lambda: first_frame() == "waiting")


def test_disqualifying_removing_and_deleting_reach_the_audience(school):
    contest = school.listen().contest(format="knockout")
    ada, _ = contest.students(bot(9), bot(8))
    projector, teacher = Projector(school.teacher, contest.finals()), school.teacher
    scene = {"caption": [0, " and ", 1]}
    with following(school, projector) as follower:
        projector.show(scene=scene)
        assert follower.until(show="scene")["scene"]["caption"] == ["Ada B. and Ben O."]
        teacher.press(f"/manage/entries/{ada.entry(contest)}/disqualify")
        follower.until(show="waiting")
        projector.load()
        projector.play(1, 0)
        assert "Ada B. (disqualified)" in str(follower.until(show="game"))
        teacher.press(f"/manage/enrolments/{contest.enrolment('Ben Ode')}/remove")
        follower.until(show="waiting")
        projector.load()
        projector.show(scene=scene)
        assert follower.until(show="scene")["scene"]["caption"][0].endswith("and Former entry")
        teacher.press(f"{contest.manage}/delete", title="Spring Cup")
        follower.until(show="ended")
    with sqlite3.connect(school.data / DATABASE) as database:
        assert database.execute("SELECT * FROM audience_livelink").fetchall() == []


def test_one_link_follows_a_teacher_from_match_to_match_in_the_arena(school):
    teacher = school.listen().lecturer("Olu Ade")
    mine = teacher.player(bot(9, "olu"))
    first = MatchProjector(teacher, teacher.finish("higher", mine, "builtin:five"))
    with following(school, first) as follower:
        first.play(1, 0)
        higher = follower.until(position=0)["version"]
        assert follower.kinds == ["matchStart", "initialGameState"]
        first.play(1, END)
        follower.until(position=END)
        second = MatchProjector(teacher, teacher.finish("bids", mine, mine, mine))
        follower.until(show="waiting")
        first.show(409)
        second.play(1, END)
        bids = follower.until(show="game")["version"]
        assert (len(follower.messages[0]["players"]), follower.kinds[-1]) == (3, "matchResult")
        assert "LOG-" not in follower.traffic + first.page + second.page
        players = (f"{first.link}/player?version={version}" for version in (higher, bids))
        assert [school.stranger().get(each).status_code for each in players] == [404, 200]
        school.teacher.press("/manage/audience/end")
        second.show()
        teacher.post(f"/api/shares/{second.stamp}/withdraw")
        follower.until(show="ended")
    assert "no live link open" in teacher.read("/manage/audience")
