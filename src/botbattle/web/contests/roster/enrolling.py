"""What enrolling a roster's rows would do, and doing it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count

from botbattle.errors import UserError
from botbattle.web.accounts.models import User
from botbattle.web.accounts.people import create_account, free_username
from botbattle.web.contests.courses import history, roles, rounds
from botbattle.web.contests.models import Contest, Course, Enrolment, Entry, Member
from botbattle.web.contests.roster import columns, entries, student_ids, teams
from botbattle.web.contests.roster.matching import Match, Matcher
from botbattle.web.contests.roster.names import spoken_order
from botbattle.web.contests.roster.rows import Row
from botbattle.web.contests.roster.team_keys import team_key, upgrade_keys


class Step(NamedTuple):
    row: Row
    username: str = ""
    account: User | None = None
    """One that they already have."""
    enrolment: Enrolment | None = None
    """If they are in the contest already."""
    changes_team: bool = False
    problem: str = ""
    remarks: Sequence[str] = ()

    @property
    def entry(self) -> Entry | None:
        return self.enrolment.entry if self.enrolment else None

    @property
    def adds_a_student(self) -> bool:
        return not (self.problem or self.entry)


def plan(contest: Contest, rows: list[Row], by: User) -> list[Step]:
    sound = [row for row in rows if not row.problem]
    _require_room(len(sound))
    matcher = Matcher(contest, sound, names_outsiders=by.is_administrator)
    taken = {*matcher.by_username, *(row.username for row in rows)}
    movable = _movable(contest)
    steps = []
    for row in rows:
        match = Match(problem=row.problem) if row.problem else matcher.match(row)
        if match.problem:
            steps.append(Step(row, problem=match.problem))
            continue
        username = match.account.username if match.account else row.username
        taken.add(username := username or free_username(spoken_order(row.name), taken))
        enrolment = match.enrolment
        moves = bool(row.team) and (enrolment is None or enrolment.entry_id in movable)
        remarks = [*row.remarks, *filter(None, [match.remark])]
        steps.append(Step(row, username, match.account, enrolment, moves, remarks=remarks))
    _require_room(len(matcher.enrolments) + sum(step.adds_a_student for step in steps))
    return steps


@transaction.atomic
def enrol_all(contest: Contest, rows: list[Row], by: User) -> int:
    """All but the rows with a problem. Doing it twice adds nobody. Returns how many were added."""
    entries.lock(contest)
    steps = [step for step in plan(contest, rows, by) if not step.problem]
    own = set(roles.looked_after_by(contest.course).values_list("user", flat=True))
    members = [_admit(contest.course, step, by, own) for step in steps]
    for step, member in zip(steps, members, strict=True):
        if step.account and not step.entry and not step.row.student_id:
            student_ids.drop_if_taken(member)
    if added := sum(step.adds_a_student for step in steps):
        history.record(contest, by, history.Kind.PEOPLE, f"Students enrolled: {added}.")
    for each in [contest, *rounds.following(contest)]:
        _form_teams(each, list(zip(steps, members, strict=True)), by)
    return added


def _admit(course: Course, step: Step, by: User, looked_after: set[int]) -> Member:
    row = step.row
    user = step.account or create_account(row.name, step.username, row.student_id, row.email)
    if row.email not in ("", user.email) and (by.is_administrator or user.pk in looked_after):
        User.objects.filter(pk=user.pk).update(email=row.email)
    known = step.enrolment.member if step.enrolment else None
    member = known or entries.admit(course, user, row.display_name)
    if row.student_id not in ("", member.student_id):
        student_ids.give(member, row.student_id)
    identifiers = dict(row.identifiers)
    if row.email and row.email not in map(str.lower, identifiers.values()):
        identifiers["Email"] = row.email  # It was typed by hand.
    if (identifiers := columns.merged(member.identifiers, identifiers)) != member.identifiers:
        member.identifiers = identifiers
        member.save(update_fields=["identifiers"])
    return member


def _form_teams(contest: Contest, listed: list[tuple[Step, Member]], by: User) -> None:
    enrolments = {e.member_id: e for e in contest.enrolments.select_related("entry", "user")}
    upgrade_keys(contest, [(step.row.team, enrolments[m.pk].entry) for step, m in listed])
    movable, joined = _movable(contest), defaultdict(list)
    for step, member in listed:
        if step.changes_team and (enrolment := enrolments[member.pk]).entry_id in movable:
            joined[_put_in_team(enrolment, step.row.team)].append(enrolment.user)
    for team, users in joined.items():
        news = f"A roster put {', '.join(user.name for user in users)} in {team.name}."
        history.record(contest, by, history.Kind.TEAM, news, users)


def _require_room(students: int) -> None:
    if students > entries.MAX_STUDENTS:
        raise UserError(f"A contest holds at most {entries.MAX_STUDENTS:,} students.")


def _movable(contest: Contest) -> set[int]:
    """A roster moves nobody out of a team, away from their work, or from where they were put."""
    unused = contest.entries.filter(roster_team="", disqualified=False, submissions=None)
    alone = unused.annotate(members=Count("enrolments")).filter(members=1)
    return set(alone.exclude(enrolments__placed_by_hand=True).values_list("pk", flat=True))


def _put_in_team(enrolment: Enrolment, name: str) -> Entry:
    contest, own_entry, key = enrolment.contest, enrolment.entry, team_key(name)
    if team := contest.entries.filter(roster_team=key).first():
        contest.enrolments.filter(pk=enrolment.pk).update(entry=team)
        own_entry.delete()
    else:
        shown = name if name[0].isalpha() and len(name) > 2 else f"Team {name}"
        team = teams.form_team(contest, [enrolment], shown)
        contest.entries.filter(pk=team.pk).update(roster_team=key)
    return team
