"""What a report's page lists: its pairs, and the entries that it can say little about."""

from typing import NamedTuple

from django.db.models import F, Q, QuerySet

from botbattle.web.contests.models import Contest, Entry
from botbattle.web.copying.models import ComparedVersion, Pair, Report
from botbattle.web.copying.source.reading import LANGUAGES

_BY_SOURCE, _BY_ANSWERS = Q(source_share__gt=0), Q(answers_share__gt=0)
KINDS = {
    "": ("All", Q()),
    "both": ("Both", _BY_SOURCE & _BY_ANSWERS),
    "source": ("Source", _BY_SOURCE),
    "answers": ("Answers", _BY_ANSWERS),
}
_FEW_ANSWERS = 1 / 2
"""Of the positions."""


class Gap(NamedTuple):
    why: str
    entries: list[tuple[int, str]]
    """Each one's number and name."""


def leads_of(contest: Contest, search: str = "") -> QuerySet[Pair]:
    """The strongest first. Two that have since become one team are no lead."""
    pairs = Pair.objects.filter(report__contest=contest)
    pairs = pairs.exclude(one__submission__entry=F("other__submission__entry"))
    if search:
        named = contest.enrolments.filter(
            Q(entry__name__icontains=search)
            | Q(user__name__icontains=search)
            | Q(user__username__icontains=search)
        )
        found = named.values("entry")
        pairs = pairs.filter(
            Q(one__submission__entry__in=found) | Q(other__submission__entry__in=found)
        )
    return pairs.order_by((F("source_share") + F("answers_share")).desc(), "one", "other")


def with_entries(pairs: QuerySet[Pair]) -> QuerySet[Pair]:
    sides = ("one__submission__entry", "other__submission__entry")
    light = pairs.select_related(*sides).defer("one__answers", "other__answers")
    return light.prefetch_related(*(f"{side}__enrolments__user" for side in sides))


def gaps_of(report: Report, positions: int) -> list[Gap]:
    """For a report that is finished. With no `positions`, no bot was asked."""
    asking, gaps = ComparedVersion.Asking, dict[str, Q]()
    if report.has_source:
        gaps["They hold a program, and no source"] = ~Q(submission__language__in=LANGUAGES)
        gaps["Their source is too large, or too odd, to be read whole"] = Q(is_partly_read=True)
    if positions:
        gaps["They gave few firm answers, because they guess, think for long or crash"] = Q(
            asking=asking.ANSWERED, firm_answers__lt=_FEW_ANSWERS * positions
        )
        gaps["They no longer build, so they were not asked"] = Q(asking=asking.BROKEN)
        gaps["The server failed to ask them. Compare again"] = Q(asking=asking.SERVERS_FAULT)
    entries = Entry.objects.filter(contest=report.contest_id).order_by("name")
    groups = {"They have no bot": entries.filter(active=None)} | {
        why: entries.filter(pk__in=report.versions.filter(which).values("submission__entry"))
        for why, which in gaps.items()
    }
    found = (Gap(why, list(group.values_list("pk", "name"))) for why, group in groups.items())
    return [gap for gap in found if gap.entries]
