"""The game loop: a match's specification in, its messages out."""

import contextlib
from collections import Counter, deque
from collections.abc import Sequence
from operator import attrgetter

from msgspec.structs import replace

from botbattle.bots import verdicts
from botbattle.bots.verdicts import Failure
from botbattle.errors import GameError, HostError
from botbattle.gamekit.result import MatchResult, PlayerOut, game_error, host_error
from botbattle.gamekit.state import labelled
from botbattle.match.describing import game_info
from botbattle.match.format_1 import as_written, result_as_written
from botbattle.match.players import Players, Supervisor
from botbattle.match.rules import Rules
from botbattle.match.spec import MatchSpec, PastStep
from botbattle.match.states import StateMessages
from botbattle.match.stream.messages import (
    FinalState,
    InitialState,
    InvalidMove,
    Message,
    MidState,
    PlayerKind,
    Turn,
    as_json,
    match_start,
)
from botbattle.match.verdict import Verdict
from botbattle.reasons import Reason

_Answers = tuple[list[Turn], list[PlayerOut]]
"""One turn's accepted moves, and its forfeits."""
_by_seat = attrgetter("player")


class Referee:
    _players: Players
    _states: StateMessages

    def __init__(self, spec: MatchSpec, rules: Rules, supervisor: Supervisor) -> None:
        self._spec = spec
        self._rules = rules
        self._supervisor = supervisor
        self._verdict = Verdict(spec.labels)
        self._humans = spec.human_players
        self._past = deque(spec.history.steps if spec.history else [])
        self._turns = 0
        self._refusals: Counter[int] = Counter()
        self.bot_was_killed = False
        """Whether a forfeit came from a SIGKILL, which a bot cannot send itself."""

    def play(self) -> MatchResult:
        """Emit all but the result. When this returns, no bot is left running."""
        rules = self._rules
        try:
            self._begin()
            with contextlib.ExitStack() as cleanup:
                self._players.start_bots(self._time_limit_ms(human=False), cleanup)
                result = result_as_written(rules, self._loop())
            rules.game.result = result
            final = rules.state("get_final_game_state")
            self._emit(self._states.message(FinalState, final, ()))
        except GameError as error:
            return game_error(error, self._turns)
        except HostError as error:
            return host_error(error, self._turns)
        if result.reason == Reason.RULES and final.why:
            return replace(result, detail=f"{result.detail} {final.why}")
        return result

    def _begin(self) -> None:
        spec, rules = self._spec, self._rules
        humans = set(spec.history.human_players) if spec.history else self._humans
        rules.private = spec.private_players
        rules.begin(spec.seed, len(spec.seats), humans, spec.options)
        info = game_info(rules)
        start = match_start(spec, info, rules.format)
        self._players = Players(spec, rules, self._supervisor, start.limits.bank_ms or 0)
        self._states = StateMessages(rules, self._humans, hidden=info.hidden_information)
        self._emit(start)

    def _loop(self) -> MatchResult:
        rules = self._rules
        state = rules.state("get_initial_game_state")
        movers = rules.next_movers(self._turns)
        self._emit(self._states.message(InitialState, state, self._asked(movers)))
        while movers is not None:
            turns, forfeits = (
                self._replay(self._past.popleft()) if self._past else self._ask(movers)
            )
            if forfeits and (result := self._remove(forfeits)):
                return result
            state = rules.play(turns)
            self._turns += 1
            movers = rules.next_movers(self._turns)
            message = self._states.message(MidState, state, self._asked(movers))
            message.turns = turns
            self._emit(message)
        if rules.finished:
            return self._verdict.by_rules(rules.ranks(), self._turns, rules.scores())
        return self._verdict.at_turn_limit(self._turns, rules.scores())

    def _asked(self, movers: list[int] | None) -> Sequence[int]:
        return movers if movers and not self._past else ()

    def _ask(self, movers: list[int]) -> _Answers:
        if self._spec.history:
            self._rules.game.human_players = set(self._humans)
        boards = [(player, self._rules.board(player)) for player in movers]
        if self._humans:
            # People go first, since the stream that they watch tells of a bot's refused move.
            boards.sort(key=lambda each: each[0] not in self._humans)
        turns, forfeits = [], []
        for player, board in boards:
            answer = self._answer(player, board)
            if isinstance(answer, Turn):
                turns.append(answer)
            else:
                forfeits.append(answer)
        if self._humans:
            turns.sort(key=_by_seat)
        return turns, forfeits

    def _answer(self, player: int, board: str) -> Turn | PlayerOut:
        """Ask until a move is accepted, or the player is out."""
        while True:
            limit_ms = self._time_limit_ms(human=player in self._humans)
            turn, failure = self._players.take_turn(player, board, limit_ms)
            refusal = self._rules.refusal(turn.move, player)
            if refusal is None and not (failure and failure.fatal):
                self._refusals[player] = 0
                return turn
            if forfeit := self._refuse(turn, refusal, failure):
                return forfeit
            player, board = self._rules.after_refusal(player, board)

    def _replay(self, step: PastStep) -> _Answers:
        turns = []
        for past in step.turns:
            self._rules.board(past.player)
            turn, failure = self._players.replay_turn(past, self._time_limit_ms(human=False))
            # Where the others can play on, a bot that has died is found out at its first own move.
            if failure and self._verdict.is_ended_by(1):
                turn.move = None
                if forfeit := self._refuse(turn, self._rules.refusal(None, past.player), failure):
                    return [], [forfeit]
            turn.move, turn.replayed, turn.by = past.move, True, past.by
            self._rules.refusal(past.move, past.player)
            if past.accepted:
                turns.append(turn)
            else:
                self._rules.after_refusal(past.player, past.board)
        return turns, step.forfeits

    def _refuse(self, turn: Turn, why: str | None, failure: Failure | None) -> PlayerOut | None:
        """Report a refused move. Returns the forfeit, if it is one."""
        player = turn.player
        bot = self._players.bots.get(player)
        why = why or "The move was refused."
        self._emit(
            InvalidMove(
                player=as_json(f"player{player}"),
                human_or_bot=as_json(PlayerKind.BOT if bot else PlayerKind.HUMAN),
                reason=as_json(why),
                move=as_json(labelled(player, turn.move)),
                stderr=as_json(self._rules.labelled_log(turn)),
                turn=turn,
            )
        )
        self._refusals[player] += 1
        if bot:
            out_of_chances = self._refusals[player] >= self._rules.setting("max_invalid_moves")
        else:
            out_of_chances = turn.move is None
        failure = failure or verdicts.refused(turn.move or "", why, bot.language if bot else None)
        if not (failure.fatal or self._rules.has_disqualified() or out_of_chances):
            return None
        self.bot_was_killed |= failure is verdicts.KILLED
        detail = f"{self._spec.labels[player - 1]} {failure.explanation}"
        return PlayerOut(player, failure.reason, detail)

    def _remove(self, forfeits: list[PlayerOut]) -> MatchResult | None:
        """Returns the result if too few are left to play on."""
        forfeits = sorted(forfeits, key=_by_seat)
        for forfeit in forfeits:
            self._emit(forfeit)
            self._players.dismiss(forfeit.player)
        score_reached = self._rules.scores() if len(self._spec.seats) == 1 else None
        self._rules.remove([forfeit.player for forfeit in forfeits])
        self._verdict.note_forfeits(forfeits, self._turns)
        if self._verdict.is_ended_by(0):
            return self._verdict.by_forfeit(forfeits, self._turns, score_reached)
        return None

    def _time_limit_ms(self, *, human: bool) -> int:
        chosen = None if human else self._spec.limits.timeout_ms
        return chosen or self._rules.time_limit_ms(human=human)

    def _emit(self, message: Message) -> None:
        if written := as_written(self._rules, message):
            self._supervisor.emit(written)
