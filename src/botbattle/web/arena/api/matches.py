"""/api/matches. A match answers only to the visitor who started it."""

from http import HTTPStatus

from django.db import connection
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from ninja import HeaderEx, P, Router, Status

from botbattle.execution.queue import Priority
from botbattle.match.history import continued
from botbattle.web.arena.api import shapes
from botbattle.web.arena.matches.events import server_sent_events
from botbattle.web.arena.matches.recording import Recording
from botbattle.web.arena.service import ArenaRequest
from botbattle.web.arena.visitors import VisitorCookie

router = Router(tags=["matches"], auth=VisitorCookie(), by_alias=True)

_LastEventId = HeaderEx[int, P(alias="Last-Event-ID", ge=0)]
_EVENT_STREAM = {"responses": {200: {"description": "OK", "content": {"text/event-stream": {}}}}}


@router.post("", response={201: shapes.Match})
def start_match(request: ArenaRequest, match: shapes.NewMatch) -> Status[shapes.Match]:
    """Answers once the match has had its turn in the queue, and begun."""
    arena, warning = request.arena, None
    spec = arena.match_spec(request.auth, match.game, match.players, match.options, match.names)
    spec = arena.for_contest(spec, request, match.contest)
    spec = arena.adjusted(spec, match.seed, match.limits.model_dump() if match.limits else {})
    if match.continues:
        earlier = arena.matches.find(request.auth, match.continues.match)
        spec, warning = continued(spec, earlier.messages(), match.continues.turn)
        request.games.require_offered_options(spec.game, spec.options)
    live = arena.start_match(
        request.auth, spec, Priority.LATER if match.background else Priority.NOW
    )
    live.warning = warning
    return Status(201, shown_match(live))


@router.get("/{match_id}", response=shapes.Match)
def get_match(request: ArenaRequest, match_id: str) -> shapes.Match:
    return shown_match(request.arena.matches.find(request.auth, match_id))


@router.get("/{match_id}/events", openapi_extra=_EVENT_STREAM)
def watch_match(
    request: ArenaRequest, match_id: str, seat: int | None = None, received: _LastEventId = 0
) -> HttpResponseBase:
    """The match's messages, numbered from 1, and `prompt` events. It closes after the result.

    With `seat`, a game with hidden information shows only what the person in that seat may know.
    """
    live = request.arena.matches.find(request.auth, match_id)
    seats = live.seats_seen_by(seat)
    if live.finished and received >= live.stream.count:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)  # Tells an EventSource not to retry.
    connection.close()  # A stream can last for as long as a person thinks.
    return StreamingHttpResponse(
        server_sent_events(live, received, seats),
        content_type="text/event-stream",
        headers={"X-Accel-Buffering": "no"},  # Or nginx would hold events back.
    )


@router.post("/{match_id}/moves", response={204: None})
def send_move(request: ArenaRequest, match_id: str, answer: shapes.Move) -> Status[None]:
    """Whether the game accepted the move comes in the stream."""
    request.arena.matches.find(request.auth, match_id).move(answer.prompt, answer.move)
    return Status(204, None)


@router.post("/{match_id}/stop", response={204: None})
def stop_match(request: ArenaRequest, match_id: str, forget: bool = False) -> Status[None]:
    """With `forget`, it also gives up its place among the finished matches that are kept."""
    live = request.arena.matches.find(request.auth, match_id)
    live.stop("You stopped the match.")
    live.join(5)  # So that its place is free for the visitor's next match.
    if forget:
        request.arena.matches.forget(live)
    return Status(204, None)


def shown_match(live: Recording) -> shapes.Match:
    return shapes.Match(
        id=live.id,
        game=live.game.id,
        version=live.game.version,
        warning=live.warning,
        finished=live.finished,
        message_count=live.stream.count,
        secret_seats=live.secret_seats,
        bot_was_killed=live.bot_was_killed,
    )
