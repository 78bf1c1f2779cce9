"""Requesting a report, stopping it, and telling when it is out of date."""

import hashlib

import msgspec
from django.db import transaction
from django.template.defaultfilters import pluralize
from django.utils import timezone

from botbattle.execution.batches.base import BatchSettings
from botbattle.execution.service import Execution
from botbattle.web.common.refusals import ConflictError
from botbattle.web.contests.games import batch_settings_of
from botbattle.web.contests.models import Contest
from botbattle.web.contests.roster import entries
from botbattle.web.copying.models import ComparedVersion, Questions, Report
from botbattle.web.games.catalog import Catalog


def request_report(games: Catalog, contest: Contest) -> bool:
    """In place of the last one. Returns False if one is being made already."""
    terms, now = _terms_now(games, contest), timezone.now()
    with transaction.atomic():
        entries.lock(contest)
        if Report.objects.filter(contest=contest, stage__in=Report.UNFINISHED).exists():
            return False
        if len(active := active_versions(contest)) < 2:
            raise ConflictError("There is nothing to compare until two entries have a bot.")
        fresh = {"stage": Report.Stage.SOURCE, "requested": now, "last_turn": now, "terms": terms}
        fresh |= {"has_source": False, "source_failed": False, "answers_problem": ""}
        report, _ = Report.objects.update_or_create(fresh, contest=contest)
        report.pairs.all().delete()
        report.versions.exclude(submission__in=active).delete()
        unanswered = report.versions.exclude(asking=ComparedVersion.Asking.ANSWERED)
        unanswered.update(asking=ComparedVersion.Asking.WAITING)
        new = active.difference(report.versions.values_list("submission", flat=True))
        ComparedVersion.objects.bulk_create(
            ComparedVersion(report=report, submission_id=version) for version in sorted(new)
        )
        # The entries' own games may give more by now.
        Questions.objects.filter(report=report, are_enough=False).delete()
    return True


def stop(execution: Execution, contest: Contest) -> bool:
    """Returns False if there was nothing to stop."""
    unfinished = Report.objects.filter(contest=contest, stage__in=Report.UNFINISHED)
    if (report := unfinished.first()) and unfinished.update(stage=Report.Stage.STOPPED):
        execution.cancel(report.owner, "The comparison was stopped.")
        return True
    return False


def changes_since(games: Catalog, report: Report) -> list[str]:
    """Why it is out of date, in sentences."""
    compared = report.versions.values_list("submission", flat=True)
    changes = []
    if count := len(active_versions(report.contest).difference(compared)):
        entries_have = pluralize(count, "entry has,entries have")
        changes.append(f"{count} {entries_have} an active version that was not compared.")
    if report.terms != _terms_now(games, report.contest):
        changes.append("The game, or its settings in this contest, changed.")
    return changes


def active_versions(contest: Contest) -> set[int]:
    return set(contest.entries.filter(active__isnull=False).values_list("active", flat=True))


def terms_of(settings: BatchSettings, seats: int) -> str:
    terms = settings.game.version, settings.options, settings.limits, seats
    return hashlib.sha256(msgspec.json.encode(terms, order="deterministic")).hexdigest()


def _terms_now(games: Catalog, contest: Contest) -> str:
    return terms_of(batch_settings_of(games, contest, private=True), contest.seats)
