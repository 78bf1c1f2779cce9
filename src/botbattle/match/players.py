"""The two kinds of player, as the loop sees them."""

import contextlib
import math
from time import monotonic, monotonic_ns
from typing import Protocol

from msgspec import UNSET

from botbattle.bots import verdicts
from botbattle.bots.clock import QUICK_NS
from botbattle.bots.conversation import Answer, Conversation
from botbattle.bots.verdicts import Failure
from botbattle.errors import GameError
from botbattle.match.rules import Rules, encodable
from botbattle.match.shared_rules import with_rules
from botbattle.match.spec import MatchSpec, PastTurn
from botbattle.match.stream.messages import Message, Turn
from botbattle.reasons import Reason

_MOST_MOVES_OFFERED = 2_000


class Supervisor(Protocol):
    """What the loop needs from the process that supervises it."""

    def emit(self, message: Message) -> None: ...

    def ask_person(
        self, player: int, board: str, limit_ms: int, legal: list[str] | None
    ) -> str | None:
        """The move, or None once the time is up."""

    def take_break(self) -> None:
        """Return when the match may use a CPU again."""


class Players:
    """The seats of one match: it starts their bots, and asks a bot or a person for a move."""

    def __init__(self, spec: MatchSpec, rules: Rules, supervisor: Supervisor, bank_ms: int) -> None:
        self._spec = spec
        self._rules = rules
        self._supervisor = supervisor
        self._running_since = monotonic()
        self._answered_at = 0
        seats = range(1, len(spec.seats) + 1)
        self._startup_ms = dict.fromkeys(seats, spec.limits.startup_ms)
        self._banks = dict.fromkeys(seats, bank_ms)
        self._has_bank = bank_ms > 0
        self.bots: dict[int, Conversation] = {}

    def start_bots(self, limit_ms: int, cleanup: contextlib.ExitStack) -> None:
        spec, rules = self._spec, self._rules
        shares_rules = spec.limits.rules_in_bots or rules.allows_rules_in_bots()
        for player, seat in enumerate(spec.seats, 1):
            if program := seat.bot:
                if shares_rules:
                    program = with_rules(program, spec.game, spec.options, len(spec.seats))
                environment = {
                    "BOTBATTLE_SEED": str(self._spec.bot_seed(player)),
                    "BOTBATTLE_TIMEOUT_MS": str(limit_ms),
                }
                clock_ms = limit_ms + self._banks[player]
                bot = Conversation(program, spec.limits.memory_mb, environment, clock_ms)
                cleanup.callback(bot.close)
                self.bots[player] = bot
        # All are killed before any is waited for, so that the kernel clears them up together.
        for bot in self.bots.values():
            cleanup.callback(bot.kill)

    def dismiss(self, player: int) -> None:
        """A bot that is out takes no more of the machine."""
        if bot := self.bots.pop(player, None):
            bot.kill()

    def take_turn(self, player: int, board: str, limit_ms: int) -> tuple[Turn, Failure | None]:
        rules_were_slow = self._answered_at and monotonic_ns() - self._answered_at > QUICK_NS
        if player in self.bots:
            answered = self._ask_bot(player, board, limit_ms)
        else:
            answer = self._wait_for_person(player, board, limit_ms)
            answered = Turn(player, board, answer.move, [], answer.ms, limit_ms), answer.failure
        if rules_were_slow:
            self._pause_bots()  # Or they could think while the rules do.
        self._answered_at = monotonic_ns()
        return answered

    def replay_turn(self, past: PastTurn, limit_ms: int) -> tuple[Turn, Failure | None]:
        """Show a bot an earlier board, so that it remembers. Only a fatal failure counts."""
        if past.player not in self.bots:
            return Turn(past.player, past.board, None, [], 0, limit_ms), None
        turn, failure = self.take_turn(past.player, past.board, limit_ms)
        return turn, failure if failure and failure.fatal else None

    def _ask_bot(self, player: int, board: str, limit_ms: int) -> tuple[Turn, Failure | None]:
        if self._spec.slice_ms:
            self._break_if_due(self._spec.slice_ms)
        extra_ms, bank_ms = self._startup_ms.pop(player, 0), self._banks[player]
        self.bots[player].show_clock(limit_ms + bank_ms)
        answer = self.bots[player].ask(board, limit_ms + extra_ms + bank_ms, self.bots.values())
        turn = Turn(player, board, answer.move, answer.log, answer.ms, limit_ms, extra_ms or UNSET)
        if not self._has_bank:
            return turn, answer.failure
        drawn_ms = max(0, round(answer.ms - limit_ms - extra_ms))
        turn.bank_ms = self._banks[player] = max(0, bank_ms - drawn_ms)
        return turn, answer.failure and verdicts.with_bank(answer.failure, bank_ms)

    def _pause_bots(self) -> None:
        for bot in self.bots.values():
            bot.pause(even_if_starting=True)

    def _break_if_due(self, slice_ms: int) -> None:
        """Between moves, so that no clock runs during the break."""
        if (monotonic() - self._running_since) * 1000 >= slice_ms:
            self._pause_bots()
            self._supervisor.take_break()
            self._running_since = monotonic()

    def _wait_for_person(self, player: int, board: str, limit_ms: int) -> Answer:
        self._pause_bots()
        self._running_since = -math.inf  # The CPU is given up, so the next bot must ask for it.
        legal, asked_at = self._legal_moves(player), monotonic()
        move = self._supervisor.ask_person(player, board, limit_ms, legal)
        ms = round((monotonic() - asked_at) * 1000, 3)
        if move is None:
            explanation = f"gave no move within {limit_ms / 1000:g} s."
            return Answer(None, [], ms, Failure(Reason.TIMEOUT, explanation, fatal=False))
        return Answer(move.strip(), [], ms)

    def _legal_moves(self, player: int) -> list[str] | None:
        """To offer a person, if the game lists them and they are not too many to look through."""
        if self._rules.has("get_legal_moves"):
            with contextlib.suppress(GameError):  # An older game may have a helper of that name.
                if len(legal := self._rules.legal_moves(player)) <= _MOST_MOVES_OFFERED:
                    return [encodable(move) for move in legal]
        return None
