import re
import weakref
from datetime import timedelta
from types import SimpleNamespace

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from botbattle.web.common import storage
from tests.support.large_class import enrol_many
from tests.support.school import School, bot, files_in


def test_grades_marks_and_sources_take_no_query_for_each_student(school):
    from botbattle.web.contests.marks.course_sheet import CourseSheet
    from botbattle.web.contests.marks.grades import GradeSheet
    from botbattle.web.contests.models import Contest
    from botbattle.web.contests.submissions.archive import sources

    def queries():
        stored, games = Contest.objects.get(pk=contest.number), school.services.games
        with CaptureQueriesContext(connection) as made:
            GradeSheet(games, stored)
            CourseSheet(games, stored.course, [stored]).table()
            list(sources(stored, active_only=False))
        return len(made)

    counts = []
    for working, missing in [(2, 1), (4, 5)]:
        contest = school.contest(format="swiss", rounds=1, title=f"With {working}")
        school.in_thread(enrol_many, contest.number, working, bot(9))
        school.in_thread(enrol_many, contest.number, missing)
        contest.finals()
        contest.grade(games=2)
        contest.set_rubric(("builtin:five", 10), games=2, rank_points="1", late_penalty=1)
        counts.append(school.in_thread(queries))
    assert counts[0] == counts[1]


def test_a_run_holds_the_files_of_only_the_bots_that_it_is_building(tmp_path, monkeypatch):
    class Files(dict):
        pass

    def unpack(data):
        held[len(counts)] = files = Files(storage.unpack(data))
        counts.append(len(held))
        return files

    held, counts = weakref.WeakValueDictionary(), []
    with School(tmp_path, builds=1) as school:
        monkeypatch.setattr("botbattle.web.contests.models.stored_bots.unpack", unpack)
        contest = school.contest(format="swiss", rounds=1)
        school.in_thread(enrol_many, contest.number, 8, bot(9))
        contest.finals()
        contest.set_rubric(("builtin:five", 10), games=2)
        contest.mark()  # Which has no game to play, and so reads no bot.
    assert len(counts) == 16
    assert max(counts) < 8


def test_a_long_class_list_has_pages_and_finds_several_students_at_once(school, contest):
    users = school.in_thread(enrol_many, contest.number, 510, bot(1))

    def listed(query):
        return re.findall(r"> (Student \d+) <", contest.teacher.get(contest.manage + query).text)

    assert [len(listed(f"?page={page}")) for page in (1, 4)] == [150, 60]
    ends = [users[0].name, users[-1].name]
    assert listed(f"?find={ends[0].upper()}, {users[-1].username}") == ends
    assert len(files_in(contest.teacher.get(f"{contest.manage}/sources.zip"))) == 511


def test_the_ladder_pauses_between_tables_only_while_versions_pour_in(school, contest, monkeypatch):
    from botbattle.web.contests.games import batch_settings_of
    from botbattle.web.contests.ladder import bots
    from botbattle.web.contests.models import Contest, Submission

    def pauses_in_two_tables(minutes_ago):
        stored, services, pauses = Contest.objects.get(pk=contest.number), school.services, []
        arrived = timezone.now() - timedelta(minutes=minutes_ago)
        Submission.objects.filter(entry__contest=stored).update(arrived=arrived)
        monkeypatch.setattr(bots, "time", SimpleNamespace(sleep=pauses.append))
        settings = batch_settings_of(services.games, stored, private=True)
        tables = iter([bots.Table({}, [], list)] * 2)
        bots.LadderBots(services.execution, stored, settings).play(lambda: next(tables, None))
        return len(pauses)

    school.in_thread(enrol_many, contest.number, 100, bot(1))
    assert [school.in_thread(pauses_in_two_tables, ago) for ago in (0, 2)] == [2, 0]


def test_a_large_ladder_seats_newcomers_first_and_knows_when_to_stop(school):
    from botbattle.web.contests.ladder.tables import Meetings

    bots = [SimpleNamespace(pk=number, built_in="") for number in range(100)]
    meetings, tables = Meetings(bots), []
    while not meetings.has_reached(400):
        tables.append(tuple(bot.pk for bot in meetings.next_table(2)[0]))
        meetings.add(tables[-1])
    assert len(set(tables)) == len(tables) < 1000
    assert min(sum(bot.pk in table for table in tables) for bot in bots) == 10
