"""Which of a roster's rows are people who already have an account.

A username is the only thing that is unique on the server. An id is unique in its contest, since
two classes may both be numbered from 1, and an email may be a parent's. So each of those finds an
account only together with its name.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from botbattle.filetree import listing
from botbattle.web.accounts.models import User
from botbattle.web.contests.courses import roles
from botbattle.web.contests.models import Contest, Enrolment, Member
from botbattle.web.contests.roster.names import name_key
from botbattle.web.contests.roster.rows import Row


class Match(NamedTuple):
    account: User | None = None
    enrolment: Enrolment | None = None
    problem: str = ""
    remark: str = ""


class Matcher:
    def __init__(self, contest: Contest, rows: list[Row], *, names_outsiders: bool) -> None:
        """`rows` are those with no problem of their own."""
        self._names_outsiders = names_outsiders
        self._staff = set(roles.staff_accounts(contest.course))
        enrolments = contest.enrolments.select_related("user", "entry", "member__user")
        self.enrolments = {each.user_id: each for each in enrolments}
        self.by_username = {user.username: user for user in User.objects.all()}
        students = [user for user in self.by_username.values() if user not in self._staff]
        self._by_name = _grouped(students, lambda user: name_key(user.name))
        self._by_id = _grouped(students, lambda user: user.student_id)
        for each in Member.objects.exclude(own_student_id=None).select_related("user"):
            self._by_id[each.student_id].append(each.user)
        self._by_email = _grouped(students, lambda user: user.email)
        self._ids_are_the_schools = self._most_ids_agree(rows)
        self._accounts: dict[int, User] = {}
        self._rows: dict[int, Row] = {}
        # Each way is tried on every row before a less certain one is tried on any.
        for way in (self._same_id, self._same_username, self._same_email, self._same_id_elsewhere):
            for row in rows:
                self._pair(row, way)
        for row in sorted(rows, key=lambda row: not (row.student_id or row.email)):
            self._pair(row, self._same_name)

    def match(self, row: Row) -> Match:
        account = self._accounts.get(row.number)
        if problem := self._clash(row, account):
            return Match(problem=problem)
        if account is None:
            return Match(remark=self._lookalike(row))
        enrolment = self.enrolments.get(account.pk)
        is_new_to_rosters = enrolment and enrolment.member.joined_by_code
        remark = f"Taken to be {account.username}, who joined by code." if is_new_to_rosters else ""
        return Match(account, enrolment, remark=remark)

    def _pair(self, row: Row, way: Callable[[Row, User], bool]) -> None:
        if row.number not in self._accounts:
            found = [user for user in self._unpaired_namesakes(row) if way(row, user)]
            # Of several, the one in this contest.
            found = [user for user in found if user.pk in self.enrolments] or found
            if len(found) == 1:
                self._accounts[row.number], self._rows[found[0].pk] = found[0], row

    def _unpaired_namesakes(self, row: Row) -> list[User]:
        return [user for user in self._by_name[name_key(row.name)] if user.pk not in self._rows]

    def _same_id(self, row: Row, user: User) -> bool:
        return user.pk in self.enrolments and "" != row.student_id == self._id_of(user)

    def _same_username(self, row: Row, user: User) -> bool:
        return row.username == user.username

    def _same_email(self, row: Row, user: User) -> bool:
        return row.email != "" and row.email in (user.email, user.username)

    def _same_id_elsewhere(self, row: Row, user: User) -> bool:
        if user.pk in self.enrolments or not (row.student_id and self._ids_are_the_schools):
            return False
        return user in self._by_id[row.student_id] and _agree(row.email, user.email)

    def _same_name(self, row: Row, user: User) -> bool:
        """Only within the contest, since another class may have a namesake."""
        if (enrolment := self.enrolments.get(user.pk)) is None:
            return False
        # One who joined by code made up their username.
        is_theirs = not row.username or enrolment.member.joined_by_code
        agrees = _agree(row.student_id, self._id_of(user)) and _agree(row.email, user.email)
        return is_theirs and agrees

    def _most_ids_agree(self, rows: list[Row]) -> bool:
        """If not, this class has its own numbering, and an id that does agree does so by chance."""
        known = [row for row in rows if row.student_id and self._by_id[row.student_id]]
        agreeing = sum(
            any(name_key(user.name) == name_key(row.name) for user in self._by_id[row.student_id])
            for row in known
        )
        return 2 * agreeing >= len(known)

    def _clash(self, row: Row, account: User | None) -> str:
        for holder in self._classmates(self._by_id, row.student_id):
            new_id = self._rows[holder.pk].student_id if holder.pk in self._rows else ""
            if holder != account and self._id_of(holder) == row.student_id and not new_id:
                return _held_by(holder, "student id")
        if account:
            return ""
        if owner := self.by_username.get(row.username):
            if owner in self._staff:
                return f"The username {owner.username} belongs to one of the staff."
            if not (self._names_outsiders or owner.pk in self.enrolments):
                return "Someone with another name, in another class, has this username."
            return _held_by(owner, "username")
        for holder in self._classmates(self._by_email, row.email):
            if holder.pk not in self._rows and _agree(row.student_id, self._id_of(holder)):
                return _held_by(holder, "email")
        ways = (self._same_email, self._same_id_elsewhere, self._same_name)
        alike = [u for u in self._unpaired_namesakes(row) if any(way(row, u) for way in ways)]
        if alike:
            usernames = listing(user.username for user in alike)
            return f"It could be any of the accounts {usernames}. Give its username."
        return ""

    def _lookalike(self, row: Row) -> str:
        for user in self._unpaired_namesakes(row):
            if user.pk in self.enrolments:
                return f"A namesake, {user.username}, has another id, email or username."
        others = self._by_email[row.email] if row.email else []
        if row.student_id and self._ids_are_the_schools:
            others = [*others, *self._by_id[row.student_id]]
        for user in others:
            if user.pk not in self._rows and (self._names_outsiders or user.pk in self.enrolments):
                return f"{user.name} ({user.username}) has the same id or email, as someone else."
        return ""

    def _classmates(self, index: dict[object, list[User]], value: str) -> list[User]:
        return [user for user in index[value] if user.pk in self.enrolments] if value else []

    def _id_of(self, user: User) -> str:
        return self.enrolments.get(user.pk, user).student_id


def _grouped(users: Iterable[User], key: Callable[[User], object]) -> dict[object, list[User]]:
    groups = defaultdict(list)
    for user in users:
        groups[key(user)].append(user)
    return groups


def _agree(one: str, other: str) -> bool:
    return one == other or not (one and other)


def _held_by(user: User, field: str) -> str:
    return f"{user.name} already has this {field}. If that is them, spell the name alike."
