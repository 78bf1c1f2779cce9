"""Contests, submitting, standings and replays."""

from collections.abc import Callable
from typing import Any

from django.http import HttpResponse, HttpResponseBase
from msgspec.structs import asdict
from ninja import File, Form, Router, Status, UploadedFile
from pydantic import TypeAdapter

from botbattle.bots.languages import language_of
from botbattle.filetree import as_text
from botbattle.match.stream.messages import Message, encode_lines
from botbattle.web.accounts.access import ANYONE, LOGGED_IN
from botbattle.web.common.downloads import download
from botbattle.web.common.refusals import NotFoundError
from botbattle.web.common.uploads import files_in_turn
from botbattle.web.contests import access, replays
from botbattle.web.contests.api import shapes
from botbattle.web.contests.finals.results import Results
from botbattle.web.contests.ladder.losses import recent_losses
from botbattle.web.contests.ladder.ratings import ladder_rows
from botbattle.web.contests.models import Contest, Entry, Submission
from botbattle.web.contests.requests import ContestRequest
from botbattle.web.contests.submissions import versions
from botbattle.web.contests.submissions.entry_views import source_download

router = Router(tags=["contests"], auth=LOGGED_IN, by_alias=True)


@router.get("", response=list[shapes.Contest], auth=ANYONE)
def list_contests(request: ContestRequest) -> list[dict[str, Any]]:
    """Yours, and those with published results."""
    return [_shown_contest(request, contest) for contest in access.visible_contests(request)]


@router.get("/{int:contest_id}", response=shapes.Contest, auth=ANYONE)
def get_contest(request: ContestRequest, contest_id: int) -> dict[str, Any]:
    return _shown_contest(request, access.visible_contest(request, contest_id))


@router.post("/{int:contest_id}/submissions", response={201: shapes.Submission})
def submit(
    request: ContestRequest,
    contest_id: int,
    files: File[list[UploadedFile]],
    paths: Form[list[str] | None] = None,
    start: Form[str | None] = None,
    entry: int | None = None,
) -> Status[dict[str, Any]]:
    """One file, an archive or several. It answers before the trial.

    `start` names the file to start in. The staff name the `entry`.
    """
    owner = _entry_in(request, contest_id, entry)
    with files_in_turn(files, paths) as sent:
        version = versions.submit(owner, request.user, sent, request.arrived, start)
    request.wake_worker()
    return Status(201, _shown(version))


@router.get("/{int:contest_id}/submissions", response=list[shapes.Submission])
def list_submissions(
    request: ContestRequest, contest_id: int, entry: int | None = None
) -> list[dict[str, Any]]:
    """Newest first."""
    own = _entry_in(request, contest_id, entry).submissions.select_related("entry__contest")
    return [_shown(version) for version in own.order_by("-number")]


@router.get("/submissions/{int:submission_id}", response=shapes.Submission)
def get_submission(request: ContestRequest, submission_id: int) -> dict[str, Any]:
    return _shown(access.readable_submission(request, submission_id))


@router.get("/submissions/{int:submission_id}/source.zip")
def get_source(request: ContestRequest, submission_id: int) -> HttpResponseBase:
    return source_download(access.readable_submission(request, submission_id))


@router.get("/submissions/{int:submission_id}/text", response=shapes.SubmissionText)
def get_text(request: ContestRequest, submission_id: int) -> dict[str, Any]:
    """For the Arena's editor, which holds one source file."""
    version = access.readable_submission(request, submission_id)
    source = version.source()
    is_editable = len(source.files) == 1 and language_of(source.entry)
    return vars(version) | {
        "game": version.entry.contest.game,
        "file_count": len(source.files),
        "text": as_text(source.files[source.entry]) if is_editable else None,
    }


@router.post("/submissions/{int:submission_id}/activate", response={204: None})
def activate(request: ContestRequest, submission_id: int) -> Status[None]:
    version = access.readable_submission(request, submission_id)
    versions.activate(version, request.user, request.arrived)
    return Status(204, None)


@router.get("/replays/{int:replay_id}")
def get_own_replay(request: ContestRequest, replay_id: int) -> HttpResponse:
    """A trial, or a loss on the ladder, as JSON Lines."""
    return _replay(replays.kept_messages(access.readable_replay(request, replay_id)))


@router.get("/{int:contest_id}/ladder", response=shapes.Ladder)
def get_ladder(request: ContestRequest, contest_id: int) -> dict[str, Any]:
    contest, entry = access.contest_and_entry(request, contest_id)
    rows = [row._asdict() for row in ladder_rows(contest)]
    return {"rungs": rows, "losses": recent_losses(entry) if entry else []}


@router.get("/{int:contest_id}/standings", response=shapes.Standings, auth=ANYONE)
def get_standings(request: ContestRequest, contest_id: int) -> HttpResponse:
    """Counted from the published rounds alone."""
    results = access.required_results(request, contest_id)
    return _shared(results, shapes.Standings, lambda: _standings(results))


def _standings(results: Results) -> dict[str, Any]:
    played, stages = results.tournament, results.stages()
    return {
        "format": played.format,
        "seats": played.seats,
        "published_rounds": results.rounds,
        "rounds": results.run.rounds,
        "standings": [asdict(row) | {"reached": stages.get(row.name)} for row in played.standings],
    }


@router.get("/{int:contest_id}/matches", response=list[shapes.FinalsMatch], auth=ANYONE)
def list_matches(request: ContestRequest, contest_id: int) -> HttpResponse:
    """Those of the published rounds."""
    results = access.required_results(request, contest_id)
    return _shared(results, list[shapes.FinalsMatch], lambda: results.tournament.matches)


def _shared(results: Results, shape: type, contents: Callable[[], object]) -> HttpResponse:
    """As Ninja would answer, but once for all readers, since checking each row is slow."""

    def encode() -> bytes:
        adapter: TypeAdapter[object] = TypeAdapter(shape)
        return adapter.dump_json(adapter.validate_python(contents()), by_alias=True)

    body = results.count.once(shape, encode)
    return HttpResponse(body, content_type="application/json; charset=utf-8")


@router.get("/{int:contest_id}/matches/{int:number}/replay.jsonl", auth=ANYONE)
def get_replay(request: ContestRequest, contest_id: int, number: int) -> HttpResponse:
    """With your own bot's log, and no other."""
    messages = access.required_results(request, contest_id).messages(number)
    if messages is None:
        raise NotFoundError("No published match has that number.")
    return _replay(messages)


def _replay(messages: list[Message]) -> HttpResponse:
    return download("replay.jsonl", encode_lines(messages))


def _entry_in(request: ContestRequest, contest_id: int, entry_id: int | None) -> Entry:
    contest, own = access.contest_and_entry(request, contest_id)
    entry = access.readable_entry(request, entry_id) if entry_id else own
    if entry is None or entry.contest_id != contest.pk:
        raise NotFoundError("You have no entry in that contest. The staff add ?entry=ID.")
    return entry


def _shown_contest(request: ContestRequest, contest: Contest) -> dict[str, Any]:
    return vars(contest) | {"players": contest.seats, "entry": access.own_entry(request, contest)}


def _shown(version: Submission) -> dict[str, Any]:
    trial = version.replays.filter(is_trial=True).values_list("pk", flat=True).first()
    active = version.entry.active_id == version.pk
    return vars(version) | {"active": active, "late": version.is_late, "trial_replay": trial}
