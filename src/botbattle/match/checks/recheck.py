"""Feeding a replay's moves through the rules, with no players, to see what result they give."""

from collections import defaultdict, deque
from collections.abc import Sequence

from botbattle.gamekit.folder import GameFolder
from botbattle.gamekit.result import MatchResult, PlayerOut
from botbattle.match.game_host import GameHost
from botbattle.match.rules import Rules
from botbattle.match.stream.messages import (
    MatchStart,
    Message,
    MidState,
    Turn,
    forfeits_in,
    turns_of,
)
from botbattle.match.verdict import Verdict
from botbattle.reasons import Reason


class DivergedError(Exception):
    """The rules do not do what the replay says that they did."""


class Rechecker:
    """It runs the game in this process, so it works on any system."""

    def __init__(self, game: GameFolder) -> None:
        self.game = game
        self._host = GameHost(game, memoryview(bytearray(8)).cast("Q"))

    def result_of(self, replay: Sequence[Message]) -> MatchResult:
        """Of a match between bots. No rule can tell of a timeout or a crash, so those stand."""
        rules = self._host.new_rules()
        try:
            return _Recheck(rules, replay).play()
        finally:
            rules.close()


class _Recheck:
    def __init__(self, rules: Rules, replay: Sequence[Message]) -> None:
        start = replay[0]
        assert isinstance(start, MatchStart) and isinstance(start.seed, int)
        rules.begin(start.seed, len(start.players), set(), start.game.options)
        self._rules, self._turns = rules, 0
        self._verdict = Verdict([player.name for player in start.players])
        self._forfeits = {each.player: each for each in forfeits_in(replay)}
        self._answers: defaultdict[int, deque[tuple[Turn, bool]]] = defaultdict(deque)
        for message in replay:
            for turn in turns_of(message):
                self._answers[turn.player].append((turn, isinstance(message, MidState)))

    def play(self) -> MatchResult:
        result = self._loop()
        if self._forfeits or any(self._answers.values()):
            raise self._diverged("the game is over, but the replay goes on")
        return result

    def _loop(self) -> MatchResult:
        rules = self._rules
        rules.state("get_initial_game_state")
        while not rules.is_over():
            if self._turns >= rules.setting("max_turns"):
                return self._verdict.at_turn_limit(self._turns, rules.scores())
            boards = [(player, rules.board(player)) for player in rules.movers()]
            answers = [self._answer(player, board) for player, board in boards]
            if forfeits := [each for each in answers if isinstance(each, PlayerOut)]:
                reached = rules.scores() if len(rules.seats) == 1 else None
                rules.remove([forfeit.player for forfeit in forfeits])
                self._verdict.note_forfeits(forfeits, self._turns)
                if self._verdict.is_ended_by(0):
                    return self._verdict.by_forfeit(forfeits, self._turns, reached)
            # Only now, since a turn that forfeits have ended leaves the other moves unrecorded.
            if None in answers:
                raise self._diverged("the game goes on, but the replay does not")
            rules.play([each for each in answers if isinstance(each, Turn)])
            self._turns += 1
        return self._verdict.by_rules(rules.ranks(), self._turns, rules.scores())

    def _answer(self, player: int, board: str) -> Turn | PlayerOut | None:
        while answers := self._answers[player]:
            turn, was_accepted = answers.popleft()
            if turn.board != board:
                raise self._diverged(f"the rules show player {player} another board")
            refusal = self._rules.refusal(turn.move, player)
            if was_accepted and refusal is not None:
                raise self._diverged(f"the rules refuse {turn.move!r}: {refusal.rstrip('.')}")
            if was_accepted:
                return turn
            forfeit = None if answers else self._forfeits.pop(player, None)
            if refusal is None and (forfeit is None or forfeit.reason == Reason.INVALID_MOVE):
                raise self._diverged(f"the rules allow {turn.move!r}, which was refused")
            if forfeit:
                return forfeit
            player, board = self._rules.after_refusal(player, board)
        return None

    def _diverged(self, how: str) -> DivergedError:
        return DivergedError(f"In turn {self._turns + 1}, {how}.")
