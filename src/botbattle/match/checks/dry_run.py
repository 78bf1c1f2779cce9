"""The game checker's work inside a worker: going through known moves again, with no bots."""

import contextlib
import functools
import random
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

import msgspec

from botbattle.errors import GameError
from botbattle.gamekit.folder import GameFolder
from botbattle.gamekit.loading import misspelt_names
from botbattle.gamekit.options import OptionValue
from botbattle.match.checks.forfeit_check import try_early_endings
from botbattle.match.checks.simulation_check import try_simulation_methods
from botbattle.match.game_host import GameHost
from botbattle.match.history import play_step
from botbattle.match.rules import Rules
from botbattle.match.spec import PastStep

_JUNK = ["nonsense", "", "-1", "9" * 20, "9" * 5_000, "1.5", "²", ";", "a;b", "1 2 3 4", "0,0,0,0"]
_POSITIONS_TRIED = 12


class DryRun(msgspec.Struct, frozen=True, tag=True):
    game: GameFolder
    seed: int
    seats: int
    options: dict[str, OptionValue]
    steps: list[PastStep]
    with_bad_moves: bool = False
    at_another_time: bool = False
    """With a false clock. The worker must not have loaded the game yet, and is of no use after."""


class Observations(msgspec.Struct):
    transcript: list[str] = []
    """All that the game showed: at the start, after each move, and at the end."""
    used_global_random: bool = False
    problems: dict[str, str] = {}
    """What to change, by kind of problem."""
    notes: dict[str, str] = {}


def dry_run(host: GameHost, job: DryRun) -> Observations:
    seen = Observations()
    if job.with_bad_moves:
        stride = max(1, len(job.steps) // _POSITIONS_TRIED)
        for played in range(0, max(1, len(job.steps)), stride):
            _try_bad_moves(host, job, played, seen.problems)
            if not job.game.is_java:
                position = functools.partial(_position, host, job, played)
                try_early_endings(position, job.steps[played:], played, seen.problems)
                try_simulation_methods(functools.partial(_position, host, job), played, seen.notes)
        return seen
    if job.at_another_time:
        _falsify_clock()
    dice = random.getstate()
    with contextlib.closing(host.new_rules()) as rules:
        try:
            _transcribe(rules, job, seen.transcript)
        except GameError as error:
            seen.transcript.append(str(error))  # The same moves once worked, so this differs.
        for wrong, right in misspelt_names(type(rules.game)).items():
            seen.problems[wrong] = f"Game has {wrong}, which is never used. Rename it to {right}."
        if rules.ranks_nobody():
            seen.problems["no ranks"] = (
                "Every match is a draw, since the game has neither get_scores nor get_ranks."
            )
    seen.used_global_random = random.getstate() != dice
    return seen


def _falsify_clock() -> None:
    """Every part of the date and the time differs from now, and each reading jumps ahead."""
    import freezegun  # Slow to load.

    later = datetime.now(UTC) + timedelta(days=402, hours=13, minutes=31, seconds=29)
    freezegun.freeze_time(later, auto_tick_seconds=61.7).start()


def _transcribe(rules: Rules, job: DryRun, transcript: list[str]) -> None:
    rules.begin(job.seed, job.seats, set(), job.options)
    state = rules.state("get_initial_game_state")
    transcript.append(repr([state.fields, _boards(rules)]))
    for step in job.steps:
        if not (movers := _validated(rules, step)):
            return
        state = play_step(rules, step)
        transcript.append(repr([movers, state.fields, _boards(rules)]))
    if rules.is_over():
        transcript.append(repr([rules.ranks(), rules.scores()]))


@contextlib.contextmanager
def _position(host: GameHost, job: DryRun, played: int) -> Iterator[Rules]:
    """A new instance, after this many of the job's turns."""
    with contextlib.closing(host.new_rules()) as rules:
        rules.begin(job.seed, job.seats, set(), job.options)
        rules.state("get_initial_game_state")
        for step in job.steps[:played]:
            if not _validated(rules, step):
                break
            play_step(rules, step)
        yield rules


def _validated(rules: Rules, step: PastStep) -> str:
    """Who moves, as text. Empty if the step's moves cannot be played now."""
    if rules.is_over():
        return ""
    movers = rules.movers()
    accepted = [past for past in step.turns if past.accepted]
    if any(p.player not in movers or rules.refusal(p.move, p.player) is not None for p in accepted):
        return ""
    return repr(movers)


def _try_bad_moves(host: GameHost, job: DryRun, played: int, problems: dict[str, str]) -> None:
    known = (past.move for step in job.steps[played:] for past in step.turns if past.accepted)
    real = next(known, None) or "1"
    untried: list[str | None] = [None, *_JUNK, real[:-1], real + "x", real + "9", f"{real} {real}"]
    while untried:
        with _position(host, job, played) as rules:
            if rules.is_over() or not (movers := rules.movers()):
                return
            player = movers[played % len(movers)]
            # A game may end itself after a refusal, and the rest then need a new instance.
            while untried and not rules.is_over():
                if problem := _problem_with(rules, untried.pop(0), player):
                    problems.setdefault(problem[0], f"At turn {played + 1}, {problem[1]}")
                    break


def _problem_with(rules: Rules, move: str | None, player: int) -> tuple[str, str] | None:
    shown = repr(move) if len(move or "") <= 60 else f"<{len(move or ''):,} characters>"
    call = f"validate_move({shown}, {player})"
    before = _boards(rules)
    try:
        rules.ask("validate_move", move, player)
    except GameError as error:
        if move is None:
            advice = (
                "None means that no move came in time: start with `if move is None: return ...`."
            )
            return "None", f"{call} raised. {advice} {error}"
        return "junk", f"{call} raised. A bot can print anything: return a reason instead. {error}"
    if _boards(rules) != before:
        return "change", f"{call} changed the board. Make changes only in update_board."
    return None


def _boards(rules: Rules) -> list[str]:
    return [
        *(rules.board(s) for s in rules.seats if s not in rules.out),
        str(rules.ask("get_complete_board")),
    ]
