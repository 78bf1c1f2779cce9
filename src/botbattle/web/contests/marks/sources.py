"""What each of a student's marks was computed from, and what has changed since."""

from collections import defaultdict
from typing import NamedTuple

from botbattle.web.contests.models import Contest, Enrolment, Finalist, Run
from botbattle.web.contests.runs import lifecycle
from botbattle.web.games.catalog import Catalog


class Source(NamedTuple):
    """The bot that earned a student's mark in one run."""

    finalist: Finalist
    stale: list[str]
    """Why playing again could give another mark."""
    remark: str
    """Anything else that a teacher should know of it."""


class RunSources:
    def __init__(self, games: Catalog, contest: Contest, run: Run) -> None:
        self.run, self.terms = run, lifecycle.settings_of(run)
        self.changes = lifecycle.changes_since(run, games, contest)
        finalists = run.finalists.select_related("entry", "submission__entry").defer("receipt")
        by_pk = finalists.order_by("pk").in_bulk()
        members = run.finalists.filter(members__isnull=False).values_list("members", "pk")
        self._by_member = {user: by_pk[pk] for user, pk in members}
        self._by_entry: dict[int | None, list[Finalist]] = defaultdict(list)
        for finalist in by_pk.values():
            self._by_entry[finalist.entry_id].append(finalist)

    def source_for(self, enrolment: Enrolment) -> Source | None:
        """What played for them at the time, or else for the entry that they have since joined."""
        entry, remark = enrolment.entry, ""
        finalist = self._by_member.get(enrolment.user_id)
        if finalist is None and self._by_entry[entry.pk]:
            finalist = self._by_entry[entry.pk][0]
            remark = f"Earned by {finalist.label} before they joined."
        elif finalist is None:
            return None
        elif (finalist.entry_id, finalist.name) != (entry.pk, entry.name):
            remark = f"Earned as {finalist.label}, before their team changed."
        stale = [f"{what} changed" for what in self.changes]
        if entry.active and entry.active_id != finalist.submission_id:
            stale.insert(0, f"version {entry.active.number} is now the active one")
        return Source(finalist, stale, remark)
