"""The game checker: it plays a game's sample bots, and says what to change."""

import enum
from dataclasses import dataclass, field
from itertools import cycle, islice, zip_longest

from botbattle.errors import GameError, HostError, MissingToolchainError, UserError
from botbattle.gamekit import samples
from botbattle.gamekit.interface import BaseGame
from botbattle.gamekit.result import Outcome
from botbattle.match.checks.dry_run import DryRun, Observations
from botbattle.match.checks.runner import CheckedMatch, CheckRunner
from botbattle.match.history import past_steps
from botbattle.match.seating import take_seat
from botbattle.match.spec import PastStep, Seat
from botbattle.match.workers.supervisor import ask_game
from botbattle.reasons import Reason

_MATCHES_OF_FIRST_BOT = 10
_LEAST_DRY_RUNS = 4


class Fault(enum.StrEnum):
    """The kinds of problem that decide what else is worth checking."""

    GAME_ERROR = enum.auto()
    DICE = enum.auto()
    CLOCK = enum.auto()
    SHARED_STATE = enum.auto()


@dataclass
class GameReport:
    matches: int = 0
    problems: dict[str, str] = field(default_factory=dict)
    """The first problem of each kind."""
    notes: list[str] = field(default_factory=list)

    def add(self, kind: str, seed: int, text: str) -> None:
        self.problems.setdefault(kind, f"Seed {seed}: {text}")


def check_game(runner: CheckRunner, first_seed: int) -> GameReport:
    report = GameReport()
    try:
        counts = runner.seat_counts()
    except GameError as error:
        report.add(Fault.GAME_ERROR, first_seed, str(error))
        return report
    tables = _tables(_sample_seats(runner, report), counts)
    matches = _play_samples(runner, tables, first_seed, report)
    if Fault.GAME_ERROR in report.problems:
        return report
    _judge_endings(matches, report)
    scripts = [
        (match.seed, match.seats, past_steps(match.messages))
        for match in matches[: max(_LEAST_DRY_RUNS, len(counts))]
    ]
    if runner.game.is_java or not scripts:
        # A Java game rolls its own dice, so no move can be repeated.
        scripts = [(first_seed, counts[0], [])]
    for seed, seats, steps in scripts:
        try:
            _check_dry_runs(runner, seed, seats, steps, report)
        except GameError as error:
            report.add(Fault.GAME_ERROR, seed, str(error))
            break
    if report.problems.keys() & {Fault.DICE, Fault.CLOCK}:
        report.problems.pop(Fault.SHARED_STATE, None)  # That alone explains any difference.
    return report


def _sample_seats(runner: CheckRunner, report: GameReport) -> list[Seat]:
    starters = [path.name for path in samples.starters(runner.game).values()]
    names = [*samples.opponents(runner.game), *starters]
    if not names:
        report.problems["no bots"] = (
            "The game has no sample bots, so no match could be played. "
            "Add bots/random.py, a bot that prints any legal move."
        )
    seats = []
    for name in names:
        try:
            seat = take_seat(
                runner.game, samples.BUILT_IN_PREFIX + name, sandboxed=runner.sandboxed
            )
            seats.append(Seat(name, seat.bot))
        except MissingToolchainError as error:
            report.notes.append(f"{name} was left out. {error}")
        except UserError as error:
            report.problems[f"build {name}"] = f"A sample bot cannot play. {error}"
    if names and not seats:
        report.problems.setdefault("no bots", "No sample bot could be built, so none was played.")
    return seats


def _tables(bots: list[Seat], counts: range) -> list[list[Seat]]:
    """The first bot alone at every size of table, then each other in the first and last seat."""
    if not bots:
        return []
    first, *others = bots
    tables = [[first] * count for count in islice(cycle(counts), _MATCHES_OF_FIRST_BOT)]
    for bot in others:
        tables.append([bot, *[first] * (counts[0] - 1)])
        if counts[-1] > 1:
            tables.append([*[first] * (counts[-1] - 1), bot])
    return tables


def _play_samples(
    runner: CheckRunner, tables: list[list[Seat]], first_seed: int, report: GameReport
) -> list[CheckedMatch]:
    matches = []
    for seed, table in enumerate(tables, first_seed):
        if not runner.game.is_java:
            runner.pool.end_idle()  # So that state left by one match is not another's fault.
        match = runner.play(table, seed)
        report.matches += 1
        matches.append(match)
        if match.result.reason == Reason.ABORTED:
            raise HostError(match.result.detail)
        if match.result.reason == Reason.GAME_ERROR:
            report.add(Fault.GAME_ERROR, seed, match.result.detail)
            break
        for seat in match.forfeits:
            advice = "Mend the bot or, if it had no legal move, end the game in is_game_over."
            name = table[seat - 1].name
            report.add(
                f"forfeit {name}", seed, f"A sample bot forfeited. {advice}\n{match.report(seat)}"
            )
        if match.result.reason == Reason.TURN_LIMIT and match.result.turns >= BaseGame.max_turns:
            break  # More such matches would only take long.
    return matches


def _judge_endings(matches: list[CheckedMatch], report: GameReport) -> None:
    endless = [match for match in matches if match.result.reason == Reason.TURN_LIMIT]
    # A game may set max_turns to make a draw of the odd long match.
    if endless and (endless == matches or endless[-1].result.turns >= BaseGame.max_turns):
        report.add(
            "endless",
            endless[-1].seed,
            f"The game did not end in {endless[-1].result.turns:,} turns. Check is_game_over, "
            "and that update_board brings the end nearer. If long games are draws, set max_turns.",
        )
    report.notes += [t.result.detail for t in matches if t.result.outcome == Outcome.UNKNOWN][:1]


def _check_dry_runs(
    runner: CheckRunner, seed: int, seats: int, steps: list[PastStep], report: GameReport
) -> None:
    def observe(
        *, fresh: bool, with_bad_moves: bool = False, at_another_time: bool = False
    ) -> Observations:
        if fresh:
            runner.pool.end_idle()
        job = DryRun(
            runner.game, seed, seats, runner.options, steps, with_bad_moves, at_another_time
        )
        seen = ask_game(runner.pool, job, Observations)
        if at_another_time:
            runner.pool.end_idle()
        for kind, text in seen.problems.items():
            report.add(kind, seed, text)
        for kind, text in seen.notes.items():
            if not any(kind in note for note in report.notes):
                report.notes.append(f"Seed {seed}: {text}")
        return seen

    if not runner.game.is_java:
        first, second, again = observe(fresh=True), observe(fresh=True), observe(fresh=False)
        if first.used_global_random or first.transcript != second.transcript:
            cause = "It calls the random module. " if first.used_global_random else ""
            report.add(
                Fault.DICE,
                seed,
                f"One seed can give two different games{_first_difference(first, second)}. {cause}"
                "Take all chance from self.rng, as in self.rng.randint(1, 6), and read no clock.",
            )
        elif (later := observe(fresh=True, at_another_time=True)).transcript != first.transcript:
            report.add(
                Fault.CLOCK,
                seed,
                "The game reads the clock: at another time, one seed and the same moves showed "
                f"something else{_first_difference(first, later)}. Repeated games would pass for "
                "new ones, and spoil ratings. Leave the time and date out of boards and states.",
            )
        elif again.transcript != second.transcript:
            report.add(
                Fault.SHARED_STATE,
                seed,
                f"State is shared between matches: a second match in one process went differently"
                f"{_first_difference(second, again)}. Make lists, dicts and counters in "
                "initialize_game, not in the class body or the module.",
            )
    if Fault.SHARED_STATE not in report.problems:
        observe(fresh=not runner.game.is_java, with_bad_moves=True)


def _first_difference(first: Observations, second: Observations) -> str:
    for turn, (one, other) in enumerate(zip_longest(first.transcript, second.transcript)):
        if one != other:
            return f", from turn {turn}" if turn else ", from the start"
    return ""
