"""An entry's versions, source and replays: for its members, and for the staff."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe

from botbattle import filetree
from botbattle.errors import AmbiguousStartError, UserError
from botbattle.match.stream.messages import encode_lines
from botbattle.viewer.document import export_html
from botbattle.web.common.actions import checked
from botbattle.web.common.downloads import download_zip
from botbattle.web.common.forms import LineField, SiteForm
from botbattle.web.common.policies import player_response
from botbattle.web.common.refusals import ConflictError, NotFoundError
from botbattle.web.common.students_address import students_address
from botbattle.web.common.uploads import files_in_turn
from botbattle.web.contests import access, replays
from botbattle.web.contests.courses import rounds
from botbattle.web.contests.courses.roles import looks_after
from botbattle.web.contests.ladder.chart import rating_chart
from botbattle.web.contests.ladder.losses import recent_losses
from botbattle.web.contests.ladder.ratings import history_of, ladder_rows
from botbattle.web.contests.models import Contest, Entry, Submission
from botbattle.web.contests.requests import ContestRequest, action
from botbattle.web.contests.roster import entries
from botbattle.web.contests.roster.names import MAX_NAME_LENGTH
from botbattle.web.contests.submissions import archive, versions
from botbattle.web.games.versions import kept_game

_MAX_SHOWN_BYTES = 500_000


class _NameForm(SiteForm):
    name = LineField(max_length=MAX_NAME_LENGTH)


def entry_context(request: ContestRequest, entry: Entry) -> dict[str, Any]:
    contest = entry.contest
    newest_first = list(entry.submissions.select_related("uploader").order_by("-number"))
    rows = ladder_rows(contest) if contest.has_ladder else []
    return {
        "contest": contest,
        "entry": entry,
        "members": entry.enrolments.select_related("user").order_by("user__name"),
        "versions": newest_first,
        "choice": versions.standing_choice(entry),
        "token_mark": _token_mark(request),
        "is_waiting": any(version.state == Submission.State.QUEUED for version in newest_first),
        "has_editor": _has_editor(request, contest),
        "ladder_row": next((row for row in rows if row.entry == entry.pk), None),
        "ladder_size": len(rows),
        "chart": rating_chart(history_of(entry), contest.zone, of_scores=contest.is_solo),
        "carries_over_from": rounds.before(contest) if contest.carries_over else None,
        "losses": recent_losses(entry),
    }


def _has_editor(request: ContestRequest, contest: Contest) -> bool:
    """The editor submits to its user's own entry, which the staff do not have."""
    return contest.game in request.games.offered() and not access.is_staff(request, contest)


@require_safe
@login_required
def entry_page(request: ContestRequest, entry_id: int) -> HttpResponse:
    entry = access.readable_entry(request, entry_id)
    context = entry_context(request, entry)
    if access.is_staff(request, entry.contest):
        members = [each.user for each in context["members"]]
        context["looked_after"] = [each for each in members if looks_after(request.user, each)]
        changes = entry.contest.changes.filter(about__in=members)
        context["changes"] = changes.distinct().order_by("-pk")
    return render(request, "contests/entry.html", context)


@login_required
@action
def upload(request: ContestRequest, entry_id: int) -> str:
    entry = access.readable_entry(request, entry_id)
    start = request.POST.get("start")
    try:
        with files_in_turn(request.FILES.getlist("files")) as files:
            submission = versions.submit(entry, request.user, files, request.arrived, start)
    except AmbiguousStartError as error:
        raise UserError(
            f"It could start in more than one file: {filetree.listing(error.candidates)}. "
            'Upload it again, and give the right one under "Name the file to start in".'
        ) from None
    late = " It is late, which may cost marks." if submission.is_late else ""
    return f"Version {submission.number} has arrived.{late}"


@login_required
@action
def rename(request: ContestRequest, entry_id: int) -> str:
    entry = access.readable_entry(request, entry_id)
    if not (entry.is_open or access.is_staff(request, entry.contest)):
        raise ConflictError("After the deadline, only your teacher can change the name.")
    entries.rename(entry, checked(_NameForm(request.POST))["name"])
    return "The display name is changed."


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def token_page(request: ContestRequest, contest_id: int) -> HttpResponse:
    """A form names the token that it replaces, so sending it again replaces nothing."""
    contest, user = access.joined_contest(request, contest_id), request.user
    is_new = request.method == "POST" and request.POST.get("replaces") in (
        None,
        _token_mark(request),
    )
    context = {
        "contest": contest,
        "token": user.new_token() if is_new else None,
        "token_mark": _token_mark(request),
        "server": students_address(request),
    }
    return render(request, "contests/token.html", context)


def _token_mark(request: ContestRequest) -> str:
    return request.user.token_digest[:8]


@require_safe
@login_required
def submission_page(request: ContestRequest, submission_id: int) -> HttpResponse:
    version = access.readable_submission(request, submission_id)
    files, room = [], _MAX_SHOWN_BYTES
    source = version.source()
    for path in sorted(source.files, key=lambda path: (path != source.entry, path)):
        data = source.files[path]
        is_shown = len(data) <= room and b"\0" not in data
        room -= len(data) if is_shown else 0
        files.append((path, filetree.as_text(data) if is_shown else None))
    context = {
        "contest": version.entry.contest,
        "version": version,
        "files": files,
        "has_editor": _has_editor(request, version.entry.contest),
        "trial": version.replays.filter(is_trial=True).values_list("pk", flat=True).first(),
    }
    return render(request, "contests/submission.html", context)


@require_safe
@login_required
def download_submission(request: ContestRequest, submission_id: int) -> HttpResponseBase:
    return source_download(access.readable_submission(request, submission_id))


def source_download(version: Submission) -> HttpResponseBase:
    return download_zip(f"{version.name}-v{version.number}.zip", archive.files_of(version))


@login_required
@action
def activate(request: ContestRequest, submission_id: int) -> str:
    version = access.readable_submission(request, submission_id)
    versions.activate(version, request.user, request.arrived)
    return f"Version {version.number} is now the one that plays."


@require_safe
@login_required
def watch(request: ContestRequest, replay_id: int) -> HttpResponse:
    try:
        replay = access.readable_replay(request, replay_id)
    except NotFoundError:
        raise NotFoundError(
            "That game is no longer kept, or it is not yours to see. "
            "Your contest's page lists your newest losses."
        ) from None
    game = kept_game(replay.submission.entry.contest.game, replay.game_version_id)
    return player_response(export_html(game, encode_lines(replays.kept_messages(replay))))
