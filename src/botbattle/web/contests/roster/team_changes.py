"""The team changes that the staff make by hand, each recorded so that it can be undone."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

import msgspec
from django.db import transaction

from botbattle.errors import UserError
from botbattle.web.accounts.models import User
from botbattle.web.common.refusals import ConflictError
from botbattle.web.contests.courses import rounds
from botbattle.web.contests.models import Contest, Enrolment, Entry, Submission, TeamChange
from botbattle.web.contests.roster import entries, teams
from botbattle.web.contests.roster.names import short_name
from botbattle.web.contests.submissions.versions import locked, renumber, settle_active


class EarlierEntry(msgspec.Struct, frozen=True):
    pk: int
    name: str
    roster_team: str
    extension: datetime | None
    chosen: int | None
    chosen_at: datetime | None
    chosen_by: int | None
    members: dict[int, bool]
    """Whether each enrolment was placed by hand."""
    versions: list[int]
    finalists: list[int]


class Record(msgspec.Struct, frozen=True):
    """It is stored, so a new field needs a default."""

    earlier: list[EarlierEntry]
    team: int
    name: str
    extension: datetime | None
    members: dict[int, list[int]]
    """The enrolments that it left in each entry that it touched."""


@transaction.atomic
def make_team(
    contest: Contest, members: Sequence[Enrolment], name: str, *, is_extended: bool
) -> TeamChange | None:
    """In the rounds that follow too. None if they are that team already."""
    entries.lock(contest)
    if problem := entries.name_problem(name):
        raise UserError(problem)
    if change := _make_team(contest, members, name, is_extended=is_extended):
        for later in rounds.following(contest):
            there = list(later.enrolments.filter(member__in=[each.member_id for each in members]))
            # An extension is for one round, so there each keeps what they had.
            _make_team(later, there, _record_of(change).name, is_extended=True, cause=change)
    return change


@transaction.atomic
def leave_team(enrolment: Enrolment) -> TeamChange | None:
    """For an entry of their own, in the rounds that follow too. The team keeps its versions."""
    entries.lock(enrolment.contest)
    enrolment.refresh_from_db()
    if change := _leave_team(enrolment):
        for there in enrolment.member.enrolments.filter(
            contest__in=rounds.following(enrolment.contest)
        ):
            _leave_team(there, change)
    return change


def _make_team(
    contest: Contest,
    members: Sequence[Enrolment],
    name: str,
    *,
    is_extended: bool,
    cause: TeamChange | None = None,
) -> TeamChange | None:
    planned = teams.plan(contest, members)
    if planned.host and len(planned.origins) == 1:
        return None
    earlier = [_as_it_is(origin.entry) for origin in planned.origins]
    team = teams.form_team(contest, members, name, is_extended=is_extended)
    names = ", ".join(sorted(member.user.name for member in members))
    return _record(team, earlier, f"{team.name} is now a team of {len(members)}: {names}.", cause)


def _leave_team(enrolment: Enrolment, cause: TeamChange | None = None) -> TeamChange | None:
    if enrolment.entry.enrolments.count() == 1:
        return None
    name, earlier = enrolment.user.name, _as_it_is(enrolment.entry)
    own = teams.form_team(enrolment.contest, [enrolment], short_name(name))
    return _record(own, [earlier], f"{name} left {earlier.name}.", cause)


def people_in(change: TeamChange) -> list[User]:
    """Everyone whose entry it touched."""
    touched = [enrolment for was in _record_of(change).earlier for enrolment in was.members]
    return list(User.objects.filter(enrolments__in=touched))


def undoable(contest: Contest) -> list[TeamChange]:
    """Those whose entries have the members that it left them with. Newest first."""
    members = defaultdict(list)
    for entry, enrolment in contest.enrolments.order_by("pk").values_list("entry", "pk"):
        members[entry].append(enrolment)
    return [
        change
        for change in contest.team_changes.order_by("-pk")
        if all(members[entry] == left for entry, left in _record_of(change).members.items())
    ]


@transaction.atomic
def undo(change: TeamChange) -> None:
    """A version that was submitted since goes with its uploader."""
    contest, record = change.contest, _record_of(change)
    entries.lock(contest)
    if change not in undoable(contest):
        raise ConflictError(
            f"Those teams have changed again since, in {contest.title}. "
            "Undo the later change first."
        )
    for consequence in change.consequences.filter(contest__in=rounds.following(contest)):
        undo(consequence)
    involved = {entry.pk: locked(entry) for entry in contest.entries.filter(pk__in=record.members)}
    teams.require_none_disqualified(list(involved.values()))
    team = involved[record.team]
    homes = {
        was.pk: involved.get(was.pk) or Entry(was.pk, contest=contest) for was in record.earlier
    }
    given_since = team.extension if team.extension != record.extension else None
    for was in record.earlier:
        entry = homes[was.pk]
        if entry == team or was.pk not in involved:
            _restore(entry, was, record, given_since)
        for enrolment, by_hand in was.members.items():
            contest.enrolments.filter(pk=enrolment).update(entry=entry, placed_by_hand=by_hand)
    _hand_back(team, record)
    if team.pk not in homes:
        team.delete()
    for entry in homes.values():
        entry.refresh_from_db()
        if entry.chosen and entry.chosen.entry_id != entry.pk:
            entry.chosen = None
        entry.name = entries.free_name(contest, entry.name, replacing=[entry])
        entry.save()
        renumber(entry)
        settle_active(entry)
    change.delete()


def forget(enrolment: Enrolment) -> None:
    """The changes that name a student who is leaving the contest."""
    for change in enrolment.contest.team_changes.all():
        if any(enrolment.pk in was.members for was in _record_of(change).earlier):
            change.delete()


def _as_it_is(entry: Entry) -> EarlierEntry:
    return EarlierEntry(
        entry.pk,
        entry.name,
        entry.roster_team,
        entry.extension,
        entry.chosen_id,
        entry.chosen_at,
        entry.chosen_by_id,
        dict(entry.enrolments.values_list("pk", "placed_by_hand")),
        list(entry.submissions.values_list("pk", flat=True)),
        list(entry.finalists.values_list("pk", flat=True)),
    )


def _record(
    team: Entry, earlier: list[EarlierEntry], summary: str, cause: TeamChange | None
) -> TeamChange:
    team.enrolments.update(placed_by_hand=True)
    enrolments = team.contest.enrolments.order_by("pk").values_list("pk", flat=True)
    touched = {team.pk, *(was.pk for was in earlier)}
    members = {entry: list(enrolments.filter(entry=entry)) for entry in touched}
    record = Record(earlier, team.pk, team.name, team.extension, members)
    return team.contest.team_changes.create(
        summary=summary, cause=cause, record=msgspec.to_builtins(record, str_keys=True)
    )


def _record_of(change: TeamChange) -> Record:
    return msgspec.convert(change.record, Record, str_keys=True)


def _restore(entry: Entry, was: EarlierEntry, record: Record, extension: datetime | None) -> None:
    if entry.pk != record.team or record.name != was.name:
        entry.name = was.name
    entry.roster_team, entry.extension = was.roster_team, extension or was.extension
    if not (entry.chosen_id in was.versions and entry.chosen_at != was.chosen_at):
        entry.chosen = Submission.objects.filter(pk=was.chosen or 0).first()
        entry.chosen_by = User.objects.filter(pk=was.chosen_by or 0).first()
        entry.chosen_at = was.chosen_at
    entry.save()


def _hand_back(team: Entry, record: Record) -> None:
    """The team's versions and results, once its members are back in their earlier entries."""
    homes = [was.pk for was in record.earlier]
    otherwise = team.pk if team.pk in homes else homes[0]
    by_user = dict(team.contest.enrolments.filter(entry__in=homes).values_list("user", "entry"))
    by_version = {version: was.pk for was in record.earlier for version in was.versions}
    by_finalist = {finalist: was.pk for was in record.earlier for finalist in was.finalists}
    for version, uploader in list(team.submissions.values_list("pk", "uploader")):
        by_version.setdefault(version, by_user.get(uploader, otherwise))
        team.submissions.filter(pk=version).update(entry=by_version[version])
    for finalist, version in list(team.finalists.values_list("pk", "submission")):
        home = by_finalist.get(finalist) or by_version.get(version, otherwise)
        team.finalists.filter(pk=finalist).update(entry=home)
