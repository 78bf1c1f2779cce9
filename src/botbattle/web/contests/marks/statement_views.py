"""One student's mark: its sum, its games and its receipt, for them or for the staff."""

from typing import Any, NamedTuple

import msgspec
from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from botbattle.gamekit.folder import GameFolder
from botbattle.match.stream.messages import encode_lines
from botbattle.tournament.marks.folder import DOWNLOADED, receipt_files
from botbattle.tournament.marks.receipt import Receipt
from botbattle.viewer.document import export_html
from botbattle.web.common.actions import checked
from botbattle.web.common.downloads import Member, download_zip
from botbattle.web.common.forms import LineField, SiteForm
from botbattle.web.common.policies import player_response
from botbattle.web.common.refusals import NotFoundError
from botbattle.web.contests import replays
from botbattle.web.contests.marks import releasing
from botbattle.web.contests.marks.class_views import sheet_of
from botbattle.web.contests.marks.statements import Statement
from botbattle.web.contests.marks.stored_games import StoredGames
from botbattle.web.contests.models import Enrolment, ReleasedMark
from botbattle.web.contests.requests import ContestRequest, action
from botbattle.web.games.kit import comes_with_botbattle
from botbattle.web.games.versions import kept_game


class _OverrideForm(SiteForm):
    mark = forms.FloatField(min_value=0)
    reason = LineField(max_length=1000, help_text="The student sees it with their mark.")


class _Shown(NamedTuple):
    enrolment: Enrolment
    statement: Statement
    receipt: Receipt | None


def _released(enrolment: Enrolment) -> _Shown:
    if (mark := ReleasedMark.objects.filter(enrolment=enrolment).first()) is None:
        raise NotFoundError("No mark has been released.")
    return _shown(enrolment, msgspec.convert(mark.statement, Statement), mark.receipt)


def _shown(enrolment: Enrolment, statement: Statement, receipt: object) -> _Shown:
    """A stored receipt names nobody, so that none has to be rewritten when a student leaves."""
    if receipt is None:
        return _Shown(enrolment, statement, None)
    stored = msgspec.convert(receipt, Receipt)
    named = msgspec.structs.replace(stored, name=enrolment.entry.name, final=statement.final)
    return _Shown(enrolment, statement, named)


def _own(request: ContestRequest, contest_id: int) -> _Shown:
    if (enrolment := request.user.enrolments.filter(contest__pk=contest_id).first()) is None:
        raise NotFoundError("You are not a student in that contest.")
    return _released(enrolment)


def _for_staff(request: ContestRequest, enrolment_id: int) -> _Shown:
    enrolment = get_object_or_404(Enrolment, pk=enrolment_id)
    if "released" in request.GET:
        return _released(enrolment)
    row = sheet_of(request, enrolment.contest).row_of(enrolment)
    return _shown(enrolment, row.statement, row.receipt)


def _context(shown: _Shown) -> dict[str, Any]:
    receipt, contest = shown.receipt, shown.enrolment.contest
    return shown._asdict() | {
        "contest": contest,
        "parts": zip(receipt.terms.opponents, receipt.games, strict=False) if receipt else (),
        "zip_name": receipt and _zip_name(receipt),
        "is_built_in": receipt and comes_with_botbattle(_game_of(receipt)),
    }


@require_safe
@login_required
def own_page(request: ContestRequest, contest_id: int) -> HttpResponse:
    shown = _own(request, contest_id)
    active = shown.enrolment.entry.active
    newer = active if active and active.digest != shown.statement.bot else None
    return render(request, "contests/mark.html", _context(shown) | {"newer": newer})


@require_safe
def staff_page(request: ContestRequest, enrolment_id: int) -> HttpResponse:
    shown = _for_staff(request, enrolment_id)
    enrolment, override = shown.enrolment, shown.statement.override
    changes = enrolment.contest.changes.filter(about=enrolment.user).order_by("-pk")
    context = _context(shown) | {
        "row": sheet_of(request, enrolment.contest).row_of(enrolment),
        "query": "?released" * ("released" in request.GET),
        "form": _OverrideForm(initial=msgspec.structs.asdict(override) if override else None),
        "changes": changes,
    }
    return render(request, "manage/mark.html", context)


@action
def override(request: ContestRequest, enrolment_id: int) -> str:
    enrolment = get_object_or_404(Enrolment, pk=enrolment_id)
    sheet = sheet_of(request, enrolment.contest)
    if "undo" in request.POST:
        releasing.end_override(sheet, enrolment, request.user)
        return "The override is taken back."
    releasing.override(sheet, enrolment, by=request.user, **checked(_OverrideForm(request.POST)))
    return "The mark is overridden."


def _game(shown: _Shown, name: str) -> HttpResponseBase:
    receipt, store = _games_of(shown)
    for key, line, names in receipt.listed_games():
        if line.replay == name:
            messages = replays.as_shown(store.replay(key), names, ())
            return player_response(export_html(_game_of(receipt), encode_lines(messages)))
    raise NotFoundError("That game is not part of the mark. It may have been marked again.")


def _receipt(shown: _Shown) -> HttpResponseBase:
    (receipt, store), now = _games_of(shown), timezone.now()
    files = receipt_files(receipt, store.replay)
    members = (Member(f"{DOWNLOADED}/{name}", data, now) for _, name, data in files)
    return download_zip(_zip_name(receipt), members)


def _zip_name(receipt: Receipt) -> str:
    """One that needs no quotes in a terminal."""
    return f"{slugify(f'{receipt.name} receipt')}.zip"


def _game_of(receipt: Receipt) -> GameFolder:
    return kept_game(receipt.terms.game.id, receipt.terms.game.version)


def _games_of(shown: _Shown) -> tuple[Receipt, StoredGames]:
    if shown.receipt is None:
        raise NotFoundError("No games were played for this mark.")
    return shown.receipt, StoredGames(shown.enrolment.contest, shown.receipt.terms.game.version)


@require_safe
@login_required
def own_game(request: ContestRequest, contest_id: int, replay: str) -> HttpResponseBase:
    return _game(_own(request, contest_id), replay)


@require_safe
@login_required
def own_receipt(request: ContestRequest, contest_id: int) -> HttpResponseBase:
    return _receipt(_own(request, contest_id))


@require_safe
def staff_game(request: ContestRequest, enrolment_id: int, replay: str) -> HttpResponseBase:
    return _game(_for_staff(request, enrolment_id), replay)


@require_safe
def staff_receipt(request: ContestRequest, enrolment_id: int) -> HttpResponseBase:
    return _receipt(_for_staff(request, enrolment_id))
