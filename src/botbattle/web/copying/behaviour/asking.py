"""Putting the positions to one bot, in the sandbox, and noting its firm answers."""

import contextlib
import functools
import re
from collections.abc import Iterator
from pathlib import Path

import msgspec

from botbattle.bots.source import BotSource
from botbattle.errors import BuildError, HostError
from botbattle.execution.batches.base import ATTEMPTS, BatchSettings
from botbattle.execution.job import Job
from botbattle.gamekit.folder import GameFolder, open_game
from botbattle.gamekit.result import Outcome
from botbattle.match.shared_rules import with_rules
from botbattle.match.spec import MatchSpec, Seat, random_seed
from botbattle.match.stream.messages import decode_known_keys, turns_of
from botbattle.reasons import Reason
from botbattle.web.copying.behaviour.positions import Positions, public_bots

Answers = list[str | None]
"""For each of `Positions.boards`. None where the bot gave no answer, or two different ones."""

THINKING_MS = 30_000
_HURRIED_MS = 100
_STEADY_AFTER = 30
"""A bot that has repeated this many answers, and changed none, is no longer asked twice."""
_LONGEST_ANSWER = 100
_SEPARATORS = re.compile(r"[\s,\0]+")


class PublicAnswers(msgspec.Struct, frozen=True):
    """It is stored, so a new field needs a default."""

    starters: list[Answers] = []
    built_ins: list[Answers] = []


def ask_public_bots(job: Job, settings: BatchSettings, positions: Positions) -> PublicAnswers:
    def answers(bots: list[BotSource]) -> Iterator[Answers]:
        for bot in bots:
            with contextlib.suppress(BuildError):  # This machine lacks its language.
                yield ask(job, bot, settings, positions)

    starters, built_ins = public_bots(settings.game)
    return PublicAnswers(list(answers(starters)), list(answers(built_ins)))


def ask(job: Job, source: BotSource, settings: BatchSettings, positions: Positions) -> Answers:
    """As many as it answers in `THINKING_MS`. Raises BuildError, or HostError."""
    session = _Session(job, source, settings, positions)
    found: dict[str, str | None] = {}
    repeated = changed = 0
    for boards in positions.matches:
        answers, again = session.answers(boards), list[str]()
        if answers and (changed or repeated < _STEADY_AFTER):
            # The extra board puts a fixed seed, such as C's without srand, out of step.
            again = session.answers([boards[0], *boards[: len(answers)]])[1:]
        for number, (board, answer) in enumerate(zip(boards, answers, strict=False)):
            is_firm = number >= len(again) or again[number] == answer
            found.setdefault(board, answer if is_firm else None)
            repeated += number < len(again)
            changed += not is_firm
        if changed > max(_STEADY_AFTER, repeated / 2):
            # It guesses, and repeats itself only by chance. Two with one seed share that chance.
            return [None] * len(positions.boards)
    return [found.get(board) for board in positions.boards]


class _Session:
    """A bot is told that time is short, for one that plays on the clock, until it is late."""

    def __init__(
        self, job: Job, source: BotSource, settings: BatchSettings, positions: Positions
    ) -> None:
        bot = job.build(source)
        if positions.shares_rules:  # The real game's. A match would hand it the stand-in's.
            bot = with_rules(bot, settings.game, settings.options, positions.seats)
        self._job, self._seat = job, Seat("bot", bot, private=True)
        replace = functools.partial(msgspec.structs.replace, settings.limits, rules_in_bots=False)
        self._full_time = replace(timeout_ms=positions.limit_ms, bank_ms=positions.bank_ms)
        self._limits = replace(timeout_ms=min(_HURRIED_MS, positions.limit_ms), bank_ms=0)
        self._left_ms = float(THINKING_MS)

    def answers(self, boards: list[str]) -> list[str]:
        """From a new process, until it fails or its time is used up."""
        options = {"boards": msgspec.json.encode(boards).decode()}
        faults = 0
        while self._left_ms > 0:
            # A new seed each time, or two bots that only guess would guess alike.
            seed, answers = random_seed(), list[str]()
            match = self._job.match(
                MatchSpec(_game(), (self._seat,), seed, {**options}, self._limits, keep_warm=True)
            )
            with contextlib.closing(match.raw_events()) as lines:
                for line in lines:
                    for turn in turns_of(decode_known_keys(line)) if type(line) is bytes else ():
                        self._left_ms -= turn.ms
                        if turn.move is not None:
                            answers.append(_plain(turn.move))
                    if self._left_ms <= 0:
                        return answers
            self._job.check()
            assert match.result
            if match.result.outcome == Outcome.VOID or match.bot_was_killed:
                if (faults := faults + 1) == ATTEMPTS:
                    raise HostError(match.result.detail)
            elif match.result.reason == Reason.TIMEOUT and self._limits != self._full_time:
                self._limits = self._full_time
            else:
                return answers
        return []


def _plain(move: str) -> str:
    """A rare way to spell a move is not a rare move."""
    return _SEPARATORS.sub(" ", move[:_LONGEST_ANSWER]).lower().strip()


@functools.cache
def _game() -> GameFolder:
    return open_game(Path(__file__).with_name("questions"))
