"""A teacher's pages for the rubric and the private bots."""

import contextlib
from collections.abc import Iterator

import msgspec
from django.contrib import messages
from django.db import transaction
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.text import get_text_list, slugify
from django.views.decorators.http import require_POST, require_safe

from botbattle.errors import UserError
from botbattle.gamekit.samples import BUILT_IN_PREFIX
from botbattle.tournament.marks.rubric import Rubric
from botbattle.tournament.marks.rubric_file import parse_rubric, rubric_text
from botbattle.web.accounts.models import User
from botbattle.web.common.downloads import Member, download_zip
from botbattle.web.common.refusals import ConflictError, NotFoundError
from botbattle.web.common.uploads import files_sent, sent_file, source_of
from botbattle.web.contests.courses import history
from botbattle.web.contests.marks import schemes
from botbattle.web.contests.marks.rubric_forms import SchemeForm
from botbattle.web.contests.marks.sheet import MarkSheet
from botbattle.web.contests.marks.spread import spread_of
from botbattle.web.contests.marks.statements import percentage
from botbattle.web.contests.models import Contest, Scheme
from botbattle.web.contests.requests import ContestRequest, action
from botbattle.web.contests.runs import lifecycle
from botbattle.web.contests.submissions.versions import forget_builds

_UNSOUND: dict[str, object] = {"is_unsound": True}


def rubric_page(request: ContestRequest, contest_id: int) -> HttpResponse:
    contest = get_object_or_404(Contest, pk=contest_id)
    form, saved = _form(request, contest), schemes.scheme_of(contest)
    if request.method == "POST" and form.is_valid():
        try:
            schemes.terms_for(request.games, contest, form.rubric)
            _save_and_mark(request, form.scheme, form.late_days)
            messages.success(
                request, "The rubric is saved. Students see no mark until you release it."
            )
            return redirect("marks", contest.pk)
        except UserError as error:
            form.settings.add_error(None, str(error))
    context = {"contest": contest, "form": form, "saved": saved}
    context["private_bots"] = contest.private_bots.defer("files").order_by("name")
    shown = _UNSOUND if request.method == "POST" else _preview(request, contest, saved)
    return render(request, "manage/rubric.html", context | shown)


@require_POST
def preview(request: ContestRequest, contest_id: int) -> HttpResponse:
    contest = get_object_or_404(Contest, pk=contest_id)
    form = _form(request, contest)
    shown = _preview(request, contest, form.scheme) if form.is_valid() else _UNSOUND
    return render(request, "manage/rubric_preview.html", shown)


@action
def import_rubric(request: ContestRequest, contest_id: int) -> HttpResponse:
    contest = get_object_or_404(Contest, pk=contest_id)
    read = parse_rubric(*sent_file(request))
    rubric = schemes.with_own_opponents(request.games, contest, read)
    settled = schemes.terms_for(request.games, contest, rubric).rubric
    scheme = schemes.scheme_of(contest) or Scheme(contest=contest)
    scheme.rubric = msgspec.to_builtins(rubric)
    _save_and_mark(request, scheme, contest.late_days)
    messages.success(request, "The rubric is saved. Students see no mark until you release it.")
    differs = {
        "seats": read.players not in (None, settled.players),
        "options": not read.options.items() <= settled.options.items(),
        "limits": any(settled.limits.get(name) != value for name, value in read.limits.items()),
    }
    if other := [what for what, is_other in differs.items() if is_other]:
        told = f"The file has other {get_text_list(other, 'and')}. Those under Settings apply."
        messages.warning(request, told)
    return redirect("marks", contest.pk)


@require_safe
def download_rubric(request: ContestRequest, contest_id: int) -> FileResponse:
    contest = get_object_or_404(Contest, pk=contest_id)
    if (scheme := schemes.scheme_of(contest)) is None:
        raise NotFoundError("There is no rubric yet.")
    rubric = schemes.terms_for(request.games, contest, schemes.rubric_of(scheme)).rubric
    return download_zip(
        f"{slugify(contest.title) or 'contest'}-rubric.zip", _files(contest, rubric)
    )


@action
def add_private_bot(request: ContestRequest, contest_id: int) -> str:
    contest = get_object_or_404(Contest, pk=contest_id)
    sent = files_sent(request.FILES.getlist("files"))
    source = source_of(sent, request.POST.get("start"), contest.upload_mb)
    request.execution.job(f"private bot {contest.pk}").build(source)
    bot, is_new = schemes.keep_private_bot(contest, source)
    news = f"The private bot {bot.name} was {'added' if is_new else 'replaced'}."
    history.record(contest, request.user, history.Kind.MARK, news)
    return f"{news} Choose it as an opponent." if is_new else news


@action
def delete_private_bot(request: ContestRequest, contest_id: int, bot_id: int) -> str:
    contest = get_object_or_404(Contest, pk=contest_id)
    if bot := contest.private_bots.filter(pk=bot_id).first():
        schemes.delete_private_bot(bot)
        forget_builds([bot.digest])
        news = f"The private bot {bot.name} was deleted."
        history.record(contest, request.user, history.Kind.MARK, news)
    return "The private bot is deleted."


def _form(request: ContestRequest, contest: Contest) -> SchemeForm:
    choices, saved = schemes.choices_of(request.games, contest), schemes.scheme_of(contest)
    rubric = schemes.rubric_of(saved) if saved else schemes.suggested_rubric(request.games, contest)
    return SchemeForm(request.POST or None, contest, saved or Scheme(), rubric, choices)


def _preview(request: ContestRequest, contest: Contest, scheme: Scheme | None) -> dict[str, object]:
    if scheme is None:
        return {}
    rubric = schemes.rubric_of(scheme)
    sheet = MarkSheet(request.games, contest, scheme, rubric.parts)
    played = sheet.played
    return {
        "spread": spread_of((row.statement.mark for row in sheet.rows), sheet.out_of),
        "out_of": sheet.out_of,
        "unplayed": [_name_of(part.bot) for part in sheet.unplayed],
        "has_other_games": played and (played.seed, played.games) != (rubric.seed, rubric.games),
    }


def _save_and_mark(request: ContestRequest, scheme: Scheme, late_days: int) -> None:
    contest = scheme.contest
    _save(scheme, late_days, request.user)
    for run in schemes.unfinished_markings(contest):
        lifecycle.cancel(request.execution, run)
    with contextlib.suppress(ConflictError):  # The same form, sent twice at once.
        lifecycle.request_marking(request.games, contest)
    request.wake_worker()


@transaction.atomic
def _save(scheme: Scheme, late_days: int, by: User) -> None:
    contest = Contest.objects.select_for_update(no_key=True).get(pk=scheme.contest_id)
    earlier = schemes.scheme_of(contest)
    scheme.save()
    if earlier is None or _in_words(earlier) != _in_words(scheme):
        history.record(contest, by, history.Kind.MARK, f"The rubric is: {_in_words(scheme)}.")
    if late_days != contest.late_days:
        news = f"The late days are {late_days}. They were {contest.late_days}."
        history.record(contest, by, history.Kind.DEADLINE, news)
        Contest.objects.filter(pk=contest.pk).update(late_days=late_days)


def _in_words(scheme: Scheme) -> str:
    rubric, told = schemes.rubric_of(scheme), []
    for part in rubric.parts:
        low, high = (percentage(at) if part.bot else f"{at:g}" for at in (part.none_at, part.top))
        told.append(f"{part.points:g} for {_name_of(part.bot)}, from {low} to {high}")
    told.append(f"{rubric.games} games each, with seed {rubric.seed}")
    if scheme.rank_points:
        told.append(f"{', '.join(f'{each:g}' for each in scheme.rank_points)} for ranks")
    if scheme.late_penalty:
        told.append(f"{scheme.late_penalty:g}% off for each late day")
    return "; ".join(told)


def _name_of(bot: str | None) -> str:
    return (bot or "the mean score").removeprefix(BUILT_IN_PREFIX).removeprefix(schemes.PRIVATE)


def _files(contest: Contest, rubric: Rubric) -> Iterator[Member]:
    now = timezone.now()
    yield Member("rubric.toml", rubric_text(rubric), now)
    for bot in contest.private_bots.defer("files"):
        if any(part.bot == schemes.PRIVATE + bot.name for part in rubric.parts):
            for path, data in bot.stored().read().files.items():
                yield Member(f"{schemes.PRIVATE}{bot.name}/{path}", data, now)
