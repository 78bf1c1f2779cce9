"""What enrolling a roster's rows would do, and doing it."""

from collections import defaultdict
from typing import NamedTuple

from django.db import transaction

from botbattle.errors import UserError
from botbattle.web.accounts.models import User
from botbattle.web.accounts.people import create_account, free_username
from botbattle.web.contests import entries
from botbattle.web.contests.models import Contest, Enrolment
from botbattle.web.contests.names import name_key, spoken_order
from botbattle.web.contests.roster.reading import Row


class Step(NamedTuple):
    row: Row
    username: str = ""
    account: User | None = None
    """One that they already have."""
    is_enrolled: bool = False
    problem: str = ""

    @property
    def adds_a_student(self) -> bool:
        return not (self.problem or self.is_enrolled)


def plan(contest: Contest, rows: list[Row]) -> list[Step]:
    users = list(User.objects.all())
    by_username = {user.username: user for user in users}
    by_id = {user.student_id: user for user in users if user.student_id}
    enrolled = set(contest.enrolments.values_list("user", flat=True))
    # A name alone is matched only within the contest. Another class may have a namesake.
    namesakes = {name_key(user.name): user for user in users if user.pk in enrolled}
    taken = {*by_username, *(row.username for row in rows)}
    steps = []
    for row in rows:
        user = by_id.get(row.student_id) or by_username.get(row.username)
        namesake = namesakes.get(name_key(row.name))
        if user is None and namesake and not (row.student_id and namesake.student_id):
            user = namesakes.pop(name_key(row.name))
        if problem := row.problem or (_conflict(row, user) if user else ""):
            steps.append(Step(row, problem=problem))
        elif user:
            steps.append(Step(row, user.username, user, user.pk in enrolled))
        else:
            taken.add(username := row.username or free_username(spoken_order(row.name), taken))
            steps.append(Step(row, username))
    if len(enrolled) + sum(step.adds_a_student for step in steps) > entries.MAX_STUDENTS:
        raise UserError(f"A contest holds at most {entries.MAX_STUDENTS:,} students.")
    return steps


@transaction.atomic
def enrol_all(contest: Contest, rows: list[Row]) -> int:
    """All but the rows with a problem. Doing it twice adds nobody. Returns how many were added."""
    entries.lock(contest)
    steps = [step for step in plan(contest, rows) if not step.problem]
    teams: defaultdict[str, list[tuple[str, Enrolment]]] = defaultdict(list)
    for row, username, account, _, _ in steps:
        user = account or create_account(row.name, username, row.student_id)
        if row.student_id and not user.student_id:
            User.objects.filter(pk=user.pk).update(student_id=row.student_id)
        enrolment = entries.enrol(contest, user, row.display_name)
        if row.team:
            teams[row.team.casefold()].append((row.team, enrolment))
    for members in teams.values():
        _join_up(contest, members[0][0], [enrolment.pk for _, enrolment in members])
    return sum(step.adds_a_student for step in steps)


def _conflict(row: Row, user: User) -> str:
    if user.is_organiser:
        return f"The username {user.username} is an organiser's."
    if name_key(user.name) != name_key(row.name):
        field = "student id" if row.student_id and row.student_id == user.student_id else "username"
        return f"{user.name} already has this {field}. If that is them, spell the name alike."
    if row.student_id and user.student_id not in ("", row.student_id):
        return f"The account {user.username} has another student id, {user.student_id}."
    return ""


def _join_up(contest: Contest, name: str, enrolments: list[int]) -> None:
    name = name if name[0].isalpha() and len(name) > 2 else f"Team {name}"
    members = contest.enrolments.filter(pk__in=enrolments)
    already = contest.enrolments.filter(entry__name__iexact=name)
    if members.exclude(pk__in=already).exists():
        entries.form_team(contest, list(members | already), name)
