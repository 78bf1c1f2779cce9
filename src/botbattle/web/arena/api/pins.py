"""/api/positions, and /api/drafts/GAME/pins: positions that a bot is tested on."""

from typing import Any

import msgspec
from ninja import File, Router, UploadedFile

from botbattle.match.checks.positions.file import Position, positions_in, read_positions
from botbattle.web.accounts.access import LOGGED_IN
from botbattle.web.arena import pins
from botbattle.web.arena.api import shapes
from botbattle.web.arena.api.drafts import DraftRequest
from botbattle.web.arena.service import ArenaRequest
from botbattle.web.arena.visitors import VisitorCookie

router = Router(tags=["positions"], auth=VisitorCookie())
stored_router = Router(tags=["drafts"], auth=LOGGED_IN)


@router.post("/check", response=list[shapes.PositionResult])
def check(request: ArenaRequest, asked: shapes.PositionCheck) -> list[shapes.PositionResult]:
    """One result for each position. It takes the place of a check of yours that is running."""
    positions = positions_in(asked.positions)
    spec = request.arena.position_spec(request.auth, asked.game, asked.player)
    spec = request.arena.for_contest(spec, request, asked.contest)
    results = request.arena.pin_checks.check(request.auth, spec, positions)
    return [shapes.PositionResult(**result._asdict()) for result in results]


@router.post("/read", response=list[shapes.Position])
def read(request: ArenaRequest, game: str, file: File[UploadedFile]) -> Any:
    """The positions in a file, as `botbattle check --positions` reads it."""
    game_id = request.games.folder(game).id
    positions = read_positions(file.name or "The file", file.read(), game_id)
    pins.require_room(positions)
    return _shown(positions)


@stored_router.get("/{game_id}/pins", response=list[shapes.Position])
def list_pins(request: DraftRequest, game_id: str) -> Any:
    return _shown(pins.pins_of(request.user, request.games.folder(game_id).id))


@stored_router.post("/{game_id}/pins", response=list[shapes.Position])
def change_pins(request: DraftRequest, game_id: str, change: shapes.PinChange) -> Any:
    """Gives the list. A pin takes the place of one with the same `board` and `options`."""
    added, removed = positions_in(change.add), positions_in(change.remove)
    return _shown(pins.change_pins(request.user, request.games.folder(game_id).id, added, removed))


def _shown(positions: list[Position]) -> Any:
    return msgspec.to_builtins(positions)
