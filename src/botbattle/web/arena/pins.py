"""The positions that a visitor pins: keeping them for a login, and trying a bot on them."""

import threading
import weakref

import msgspec
from django.db import transaction

from botbattle.errors import HostError, UserError
from botbattle.execution.job import Job
from botbattle.execution.service import Execution
from botbattle.match.checks.positions.checking import PositionResult, check_positions
from botbattle.match.checks.positions.file import Position
from botbattle.match.spec import MatchSpec
from botbattle.web.accounts.models import User
from botbattle.web.arena.models import Pins
from botbattle.web.common.refusals import ConflictError

MAX_PINS = 50
MAX_PINS_BYTES = 400_000
THINKING_MS = 30_000
TOO_MANY = (
    f"The Arena takes {MAX_PINS} pins of a game, in {MAX_PINS_BYTES // 1000} KB. "
    "Remove some first. In a terminal, botbattle check --positions takes more."
)


def require_room(pins: list[Position]) -> None:
    if len(pins) > MAX_PINS or len(msgspec.json.encode(pins)) > MAX_PINS_BYTES:
        raise UserError(TOO_MANY)


def pins_of(user: User, game_id: str) -> list[Position]:
    stored = Pins.objects.filter(user=user, game=game_id).first()
    return msgspec.json.decode(stored.positions, type=list[Position]) if stored else []


def change_pins(
    user: User, game_id: str, added: list[Position], removed: list[Position]
) -> list[Position]:
    """It takes changes, and not a whole list, so that a second computer undoes nothing."""
    with transaction.atomic():
        User.objects.select_for_update().get(pk=user.pk)
        pins = {_identity(pin): pin for pin in [*pins_of(user, game_id), *added]}
        for pin in removed:
            pins.pop(_identity(pin), None)
        require_room(kept := list(pins.values()))
        stored = {"positions": msgspec.json.encode(kept)}
        Pins.objects.update_or_create(user=user, game=game_id, defaults=stored)
    return kept


def _identity(pin: Position) -> tuple[object, ...]:
    return pin.board, frozenset(pin.options.items())


class _Checker:
    def __init__(self) -> None:
        self.turn = threading.Lock()
        self.latest: Job | None = None


class PinChecks:
    """A visitor's new check ends their last, which would otherwise use up their live matches."""

    def __init__(self, execution: Execution) -> None:
        self._execution = execution
        self._lock = threading.Lock()
        self._checkers: weakref.WeakValueDictionary[str, _Checker] = weakref.WeakValueDictionary()

    def check(self, visitor: str, spec: MatchSpec, pins: list[Position]) -> list[PositionResult]:
        require_room(pins)
        job = self._execution.visitors_job(visitor)
        with self._lock:
            checker = self._checkers.setdefault(visitor, _Checker())
            earlier, checker.latest = checker.latest, job
        if earlier:
            earlier.cancel()
        with checker.turn:
            try:
                return list(check_positions(job.match, spec, pins, THINKING_MS))
            except HostError:
                if checker.latest is not job:
                    raise ConflictError(
                        "A newer check of your pins took this one's place."
                    ) from None
                raise
