"""Random team changes, disqualifying, undoing, removing and publishing, against a plain model.

The finals are played once. Each sequence then runs in a transaction that is rolled back.
"""

import copy

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from botbattle.web.common.refusals import ConflictError
from tests.support.school import School, bot, in_minutes

STUDENTS = ["Ada", "Ben", "Cy", "Di", "Eve", "Flo"]
# Strongest first. Flo has no bot.
PLAYED = {"Top": {"Ada", "Eve"}, "Ben": {"Ben"}, "Cy": {"Cy"}, "Di": {"Di"}}
RATE = "Win rate against five (%)"
RATES = {"Ada": 100, "Eve": 100, "Ben": 100, "Cy": 50, "Di": 0}
a_student = st.sampled_from(STUDENTS)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    with School(tmp_path_factory.mktemp("edits")) as school:
        contest = school.contest()
        people = [contest.student(name) for name in STUDENTS]
        for person, strength in zip(people, (9, 7, 5, 3), strict=False):
            person.offer(contest, bot(strength))
        extend = f"/manage/entries/{people[1].entry(contest)}/extend"
        contest.teacher.press(extend, deadline=in_minutes(90))
        contest.team("Top", "Ada", "Eve")
        for kind in ("swiss", "knockout", "round-robin"):
            contest.change(format=kind)
            contest.finals()
        contest.grade(games=2)
        yield school, contest.number


def machine_for(games, number):
    from django.db import transaction

    from botbattle.web.contests.finals.results import Results
    from botbattle.web.contests.marks.grades import GradeSheet
    from botbattle.web.contests.models import Contest, Run
    from botbattle.web.contests.roster import removal, team_changes
    from botbattle.web.contests.runs import lifecycle

    class Edits(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.atomic = transaction.atomic()
            self.atomic.__enter__()
            self.contest = Contest.objects.get(pk=number)
            self.runs = list(lifecycle.finished(self.contest, Run.Kind.FINALS))
            self.teams = {*map(frozenset, PLAYED.values()), frozenset({"Flo"})}
            self.barred, self.shown, self.undoing = set(), (self.runs[0], self.runs[0].rounds), []
            self.state = self.observe()

        def teardown(self):
            transaction.set_rollback(True)
            self.atomic.__exit__(None, None, None)

        def team_of(self, student):
            return next((team for team in self.teams if student in team), None)

        def enrolment(self, student):
            return self.contest.enrolments.get(user__name=student)

        def observe(self):
            sheet = GradeSheet(games, self.contest)
            results = Results(*self.shown, lambda _: False)
            entries = self.contest.entries.order_by("pk")
            return {
                "sheet": [dict(zip(sheet.headings, row, strict=True)) for row in sheet.rows],
                "table": [(row.name, row.rank, row.points) for row, _, _ in results.places()],
                "names": list(results.finalists),
                "winner": results.tournament.pairings and results.tournament.pairings[-1].winner,
                "entries": list(entries.values()),
                "versions": list(entries.values_list("pk", "submissions", "submissions__number")),
                "members": list(self.contest.enrolments.order_by("pk").values()),
            }

        def regroup(self, students, change):
            """A change of teams leaves the results, and the marks of all who played, alone."""
            if students & self.barred:
                with pytest.raises(ConflictError):
                    change()
                return
            before = self.state
            change()
            self.undoing.append((copy.copy(self.teams), before, self.newest_change()))
            self.teams = {team - students for team in self.teams} - {frozenset()} | {students}
            self.state = self.observe()
            assert self.state["table"] == before["table"]
            for then, now in zip(before["sheet"], self.state["sheet"], strict=True):
                assert now["Name"] == "Flo" or now["Rank"] == then["Rank"]

        def newest_change(self):
            return self.contest.team_changes.order_by("pk").last()

        @rule(students=st.frozensets(a_student, min_size=2, max_size=3), extended=st.booleans())
        def make_team(self, students, extended):
            if all(map(self.team_of, students)) and students not in self.teams:
                members = [*map(self.enrolment, students)]
                self.regroup(
                    students,
                    lambda: team_changes.make_team(self.contest, members, "", is_extended=extended),
                )

        @rule(student=a_student)
        def leave_team(self, student):
            if len(self.team_of(student) or ()) > 1:
                leaver = self.enrolment(student)
                self.regroup(frozenset({student}), lambda: team_changes.leave_team(leaver))

        @precondition(lambda self: self.undoing)
        @rule()
        def undo_team_change(self):
            self.teams, before, change = self.undoing.pop()
            team_changes.undo(change)
            self.state = self.observe()
            assert self.state == before

        def set_disqualified(self, student, is_out):
            self.contest.entries.filter(enrolments__user__name=student).update(disqualified=is_out)

        @rule(student=a_student, is_undone=st.booleans())
        def disqualify_or_let_back_in(self, student, is_undone):
            if team := self.team_of(student):
                self.set_disqualified(student, student not in self.barred)
                after = self.observe()
                if is_undone:
                    self.set_disqualified(student, student in self.barred)
                    assert self.observe() == self.state
                else:
                    self.barred, self.state, self.undoing = self.barred ^ team, after, []

        @rule(student=a_student)
        def remove(self, student):
            if self.team_of(student):
                removal.remove(self.enrolment(student).member)
                self.teams = {team - {student} for team in self.teams} - {frozenset()}
                self.barred.discard(student)
                before, self.state, self.undoing = self.state, self.observe(), []
                places = [sorted(row[1:] for row in each["table"]) for each in (before, self.state)]
                assert places[0] == places[1]

        @rule(run=st.integers(0, 2), rounds=st.integers(1, 3))
        def publish(self, run, rounds):
            self.shown = self.runs[run], min(rounds, self.runs[run].rounds)
            lifecycle.publish(*self.shown)
            self.state, self.undoing = self.observe(), []

        @invariant()
        def every_student_is_on_one_row_with_their_team(self):
            sheet = self.state["sheet"]
            assert [row["Name"] for row in sheet] == sorted(set().union(*self.teams))
            by_entry = [{r["Name"] for r in sheet if r["Entry"] == row["Entry"]} for row in sheet]
            assert set(map(frozenset, by_entry)) == self.teams

        @invariant()
        def only_the_disqualified_lose_their_marks(self):
            for row in self.state["sheet"]:
                if row["Name"] in self.barred:
                    assert (row["Status"], row["Rank"], row[RATE]) == ("Disqualified", None, None)
                elif row["Name"] in RATES:
                    assert (row[RATE], row["Rank"] is None) == (RATES[row["Name"]], False)

        @invariant()
        def what_played_keeps_its_name_and_has_one_place_unless_it_is_struck_out(self):
            names, enrolled = self.state["names"], set().union(*self.teams)
            placed = [name for name, _, _ in self.state["table"]]
            assert sorted(placed) == sorted(n for n in names if "(disqualified)" not in n)
            for (name, members), shown in zip(PLAYED.items(), names, strict=True):
                if members <= enrolled:
                    assert shown.startswith(name)
                    assert shown not in placed or not members <= self.barred
            if self.shown[1] == self.shown[0].rounds:
                assert "(disqualified)" not in (self.state["winner"] or "")

    return Edits


def test_results_belong_to_what_played(played, monkeypatch):
    school, number = played
    # A checkpoint cannot be made inside the transaction.
    monkeypatch.setattr("botbattle.web.contests.roster.removal.wipe_deleted", lambda: None)
    effort = settings(max_examples=15, stateful_step_count=12, suppress_health_check=[*HealthCheck])
    machine = machine_for(school.services.games, number)
    school.in_thread(lambda: run_state_machine_as_test(machine, settings=effort))
