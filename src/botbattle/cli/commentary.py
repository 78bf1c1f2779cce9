"""A match's stream, told turn by turn for a person at a terminal."""

from collections import defaultdict

import msgspec

from botbattle.cli.terminal import indented, say
from botbattle.gamekit.openspiel import is_openspiel
from botbattle.gamekit.result import MatchResult, Outcome, PlayerOut
from botbattle.match.spec import player_label
from botbattle.match.stream.messages import (
    FinalState,
    HiddenTurn,
    InvalidMove,
    MatchStart,
    Message,
    MidState,
    State,
    Turn,
    forfeits_in,
    shown_turns,
    text_in,
)
from botbattle.reasons import Reason

_COLOURS = ["cyan", "magenta", "green", "yellow"]
_COLOURS += [f"bright_{colour}" for colour in _COLOURS]
_HEADLINES = {Outcome.DRAW: "A draw", Outcome.VOID: "No result"}
_LOG_LINES_PER_TURN = 8
_LOG_LINES_AT_FORFEIT = 20
_LINE_LENGTH = 200


class _KnownKeys(msgspec.Struct, rename="camel"):
    turn_description: msgspec.Raw | msgspec.UnsetType = msgspec.UNSET
    board: msgspec.Raw | msgspec.UnsetType = msgspec.UNSET


class Commentary:
    def __init__(self) -> None:
        self._names: dict[int, str] = {}
        self._turns = 0
        self._quotes_boards = True
        self._logs: dict[int, list[str]] = defaultdict(list)
        self._out: dict[int, PlayerOut] = {}

    def tell(self, message: Message) -> None:
        match message:
            case MatchStart():
                self._introduce(message)
            case MidState():
                self._turns += 1
                for place, turn in enumerate(shown_turns(message)):
                    self._turn(turn, "    " if place else f"{self._turns:>4}")
                _describe(message)
            case InvalidMove():
                for turn in shown_turns(message):
                    self._turn(turn, "   !")
                say(f"      Refused: {message.why}", colour="red")
            case PlayerOut():
                self._out[message.player] = message
                say(f"      Player {message.player} is out.", colour="red")
            case State():
                _describe(message, with_board=isinstance(message, FinalState))
            case MatchResult():
                self._conclude(message)

    def _introduce(self, start: MatchStart) -> None:
        self._names = {seat: player.name for seat, player in enumerate(start.players, 1)}
        self._quotes_boards = not is_openspiel(start.game.id)  # Its states draw the same, readably.
        seed = "" if start.seed is msgspec.UNSET else f" (seed {start.seed})"
        say(f"{start.game.name}: {' vs '.join(self._names.values())}{seed}", bold=True)

    def _turn(self, turn: Turn | HiddenTurn, label: str) -> None:
        player = turn.player
        who, colour = f"{label}  P{player} {self._names.get(player, '')}", _COLOURS[player - 1]
        if isinstance(turn, HiddenTurn):
            say(f"{who} moved", colour=colour)
            return
        move = "(no move)" if turn.move is None else _clipped(turn.move)
        seen = f"  {_clipped(turn.board)}" if self._quotes_boards and "\n" not in turn.board else ""
        time = "from the replay" if turn.replayed else f"{turn.ms:,.1f} ms"
        if turn.bank_ms is not msgspec.UNSET and turn.ms > turn.limit_ms + (turn.startup_ms or 0):
            time += f", leaving {turn.bank_ms:,} ms in its bank"
        say(f"{who}{seen}  ->  {move}  ({time})", colour=colour)
        log = turn.stderr
        self._logs[player] = [*self._logs[player], *log][-_LOG_LINES_AT_FORFEIT:]
        if turn.move is None:
            return  # The verdict shows the end of the log.
        for line in log[:_LOG_LINES_PER_TURN]:
            say(f"      log: {_clipped(line)}", dim=True)
        if len(log) > _LOG_LINES_PER_TURN:
            say(f"      log: ... {len(log) - _LOG_LINES_PER_TURN} more lines", dim=True)

    def _conclude(self, result: MatchResult) -> None:
        say()
        ranks, scores = result.ranking or (), result.scores or ()
        if result.winner and result.winner in self._names:
            headline = f"{self._label(result.winner)} wins"
        elif result.outcome == Outcome.SCORE and scores:
            headline = f"{self._label(1)} scores {scores[0]:,.15g}"
        else:
            headline = _HEADLINES.get(result.outcome, "Game over")
        both_scores = " ({:g} to {:g})".format(*scores) if len(scores) == 2 else ""
        turns = f"{result.turns:,} turn{'' if result.turns == 1 else 's'}"
        say(f"{headline} after {turns}{both_scores}.", bold=True)
        if len(ranks) > 2:
            for rank, seat in sorted((rank, seat) for seat, rank in enumerate(ranks, 1)):
                score = f": {scores[seat - 1]:,.15g}" if scores else ""
                forfeited = ", forfeited" if seat in self._out else ""
                say(f"  {rank}. {self._label(seat)}{score}{forfeited}")
        if result.outcome == Outcome.UNKNOWN or not (
            result.reason == Reason.RULES or result.reason.is_forfeit
        ):
            say(result.detail)
        for forfeit in forfeits_in([*self._out.values(), result]):
            say(forfeit.detail)
            if forfeit.reason != Reason.INVALID_MOVE and (log := self._logs[forfeit.player]):
                say("The end of its log:")
                say(indented("\n".join(_clipped(line) for line in log)))

    def _label(self, seat: int) -> str:
        return player_label(seat, self._names.get(seat, "?"))


def _describe(state: State, *, with_board: bool = False) -> None:
    """What the game says of a state, where it uses a key that we know."""
    try:
        data = msgspec.json.decode(state.game_data or b"{}", type=_KnownKeys)
    except msgspec.ValidationError:
        return
    if (description := text_in(data.turn_description)) is not None:
        say(indented(description, "      "))
    elif (board := text_in(data.board)) is not None and (with_board or "\n" in board):
        say(indented("\n".join(_clipped(line) for line in board.split("\n")[:40]), "      "))


def _clipped(line: str) -> str:
    return line if len(line) <= _LINE_LENGTH else line[:_LINE_LENGTH] + "..."
