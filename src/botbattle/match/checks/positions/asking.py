"""In a worker: putting one position to a bot, as a match for one that scores 1 or 0."""

import contextlib
import operator
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from botbattle.bots import verdicts
from botbattle.errors import GameError, HostError, UserError
from botbattle.gamekit.openspiel import is_openspiel
from botbattle.gamekit.openspiel.pictures import legal_in
from botbattle.gamekit.quoting import quoted
from botbattle.gamekit.result import MatchResult, Outcome, host_error
from botbattle.match.checks.positions.file import Position
from botbattle.match.describing import game_info
from botbattle.match.players import Players, Supervisor
from botbattle.match.rules import Rules
from botbattle.match.spec import MatchSpec, Seat
from botbattle.match.stream.messages import MidState, match_start
from botbattle.reasons import Reason


class PositionReferee:
    def __init__(
        self,
        spec: MatchSpec,
        position: Position,
        new_rules: Callable[[], Rules],
        supervisor: Supervisor,
    ) -> None:
        self._spec, self._position = spec, position
        self._new_rules, self._supervisor = new_rules, supervisor
        self._legal: list[str] = []
        self._note = ""

    def play(self) -> MatchResult:
        """The outcome is `unknown` if the position is at fault."""
        try:
            self._read_position()
            passed, detail = self._try_bot()
        except UserError as error:
            return MatchResult(Outcome.UNKNOWN, None, Reason.RULES, str(error), 0)
        except HostError as error:
            return host_error(error, 0)
        for move in self._position.wrong:
            if passed and self._refusal(str(move)):  # It may be a slip, which would hide a fault.
                detail += f" The wrong move {quoted(str(move))} is not even legal there."
        return MatchResult(
            Outcome.SCORE, None, Reason.RULES, detail + self._note, 1, (int(passed),)
        )

    def _read_position(self) -> None:
        position = self._position
        with self._at_position() as (rules, seat):
            if seat and rules.has("get_legal_moves"):
                with contextlib.suppress(GameError):  # As for set_board.
                    self._legal = rules.legal_moves(seat).copy()
            if seat and (sent := rules.board(seat)) != position.board:
                self._note = f" Check its board, which the game would write as: {sent:.2000}"
        if is_openspiel(self._spec.game.id):
            self._legal = legal_in(position.board)
        for move in position.right:
            if why := self._refusal(str(move)):
                raise UserError(f"Its right move {quoted(str(move))} is not legal there. {why}")
            if self._listed(move) in map(self._listed, position.wrong):
                raise UserError(f"It has {quoted(str(move))} as both right and wrong.")

    def _try_bot(self) -> tuple[bool, str]:
        position = self._position
        with self._begun() as rules, contextlib.ExitStack() as cleanup:
            # The other seats stay empty, but a bot that simulates is told how many there are.
            empty = (Seat("", None),) * (len(rules.seats) - 1)
            spec = replace(self._spec, seats=(self._spec.seats[0], *empty))
            start = match_start(spec, game_info(rules), 2)
            self._supervisor.emit(start)
            players = Players(spec, rules, self._supervisor, start.limits.bank_ms or 0)
            limit_ms = spec.limits.timeout_ms or rules.time_limit_ms(human=False)
            players.start_bots(limit_ms, cleanup)
            for number, board in enumerate([*position.earlier, position.board], 1):
                turn, failure = players.take_turn(1, board, limit_ms)
                self._supervisor.emit(MidState(turns=[turn]))
                if failure is verdicts.KILLED:
                    raise HostError(f"The bot {failure.explanation}")
                if failure:
                    is_last = number > len(position.earlier)
                    who = "It" if is_last else f"On earlier board {number}, it"
                    return False, f"{who} {failure.explanation}"
        return self._judge(turn.move or "")

    def _judge(self, move: str) -> tuple[bool, str]:
        position, played = self._position, f"It played {quoted(move)}"
        if why := self._refusal(move):
            return False, f"{played}, which is not legal. {why}"
        if position.right and self._listed(move) not in map(self._listed, position.right):
            wanted = [quoted(str(each)) for each in position.right]
            return False, f"{played}, and should play {' or '.join(wanted[:10])}."
        if self._listed(move) in map(self._listed, position.wrong):
            return False, f"{played}, which is wrong."
        return True, f"{played}."

    def _listed(self, move: str | int) -> str:
        """As the game lists it. In some games capitals matter, so only the list can tell."""
        text = " ".join(str(move).split())
        alike = [legal for legal in self._legal if _squeezed(legal) == _squeezed(text)]
        return alike[0] if len(alike) == 1 else text

    def _refusal(self, move: str) -> str | None:
        """From a new game each time, since a game may count refusals, or end itself over one."""
        if is_openspiel(self._spec.game.id):  # It cannot start from a board, but each lists them.
            return None if move.strip() in self._legal else 'It is not in the board\'s "legal".'
        with self._at_position() as (rules, seat):
            return rules.refusal(move, seat) if seat else None

    @contextlib.contextmanager
    def _begun(self) -> Iterator[Rules]:
        with contextlib.closing(self._new_rules()) as rules:
            rules.begin(self._spec.seed, self._position.players, set(), self._spec.options)
            yield rules

    @contextlib.contextmanager
    def _at_position(self) -> Iterator[tuple[Rules, int | None]]:
        """With the seat that is sent this board. None if the game cannot start from a board."""
        with self._begun() as rules:
            yield rules, _seat_at(rules, self._position.board) if rules.has("set_board") else None


def _seat_at(rules: Rules, board: str) -> int | None:
    try:
        rules.set_board(board)
        is_over = rules.is_over()
        # Movers first, since several seats may be sent the same board.
        sent = {
            seat: rules.board(seat) for seat in [*([] if is_over else rules.movers()), *rules.seats]
        }
        seat = next((seat for seat in sent if sent[seat] == board), None)
        if not seat and rules.has("get_legal_moves"):  # It may have been typed, with a slip.
            seat = max(sent, key=lambda seat: sum(map(operator.eq, sent[seat], board)))
    except GameError as error:
        if isinstance(error.__cause__, UserError):
            raise UserError(f"Its board is not one of this game. {error.__cause__}") from None
        return None  # An older game may have a helper of that name.
    if seat and is_over:
        raise UserError("The game is already over on its board.")
    return seat


def _squeezed(move: str) -> str:
    return "".join(move.split()).casefold()
