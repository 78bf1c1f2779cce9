"""Printing marks, and what the check of a receipt found."""

import sys
from collections.abc import Sequence
from pathlib import Path

import msgspec

from botbattle.cli.terminal import harmless_json, indented, note, say
from botbattle.tournament.marks.final_mark import FinalMark
from botbattle.tournament.marks.receipt import RECEIPT, Mark, PartMark, opponent_warnings
from botbattle.tournament.marks.verifying import Verification

_DIFFERENCES_SHOWN = 20


def print_marks(marks: Sequence[Mark], out: Path | None, *, as_json: bool) -> None:
    if as_json:
        _print_json({"marks": marks})
    else:
        for mark in marks:
            _print_mark(mark)
    for warning in opponent_warnings(marks):
        note(warning)
    if unmarked := sum(mark.mark is None for mark in marks):
        note(
            f"{unmarked} of {len(marks)} got no mark, through no fault of their own. Put the cause "
            "right, and run this again."
        )
    if out:
        note(f"The receipts are at {out / 'NAME' / RECEIPT}.")


def print_verification(found: Verification, *, as_json: bool) -> None:
    if as_json:
        counts = {"games": found.games, "ownDice": found.own_dice}
        _print_json({"holds": found.holds, "differences": found.differences, **counts})
    elif found.holds:
        _print_mark(found.receipt)
        if found.receipt.final:
            _print_final_mark(found.receipt.final, found.receipt.mark or 0)
        say(f"The sum is right, and the rules give the same result for {found.games:,} games.")
        if found.own_dice:
            say(
                f"This game rolls its own dice, so {found.own_dice:,} more could be checked only "
                "against their replays."
            )
    else:
        say("This receipt does not hold.", colour="red", bold=True)
        for difference in found.differences[:_DIFFERENCES_SHOWN]:
            say(indented(difference, "  "))
        if (more := len(found.differences) - _DIFFERENCES_SHOWN) > 0:
            say(f"  and {more:,} more, which --json lists.")


def _print_mark(mark: Mark) -> None:
    told = "no mark" if mark.mark is None else f"{mark.mark:.10g} out of {mark.out_of:.10g}"
    say(f"{mark.name}: {told}", bold=True)
    for part in mark.parts:
        _print_line(part.points, f"for {_earned_by(part)}")
    if mark.error:
        say(indented(mark.error), colour="red")


def _print_final_mark(final: FinalMark, games_mark: float) -> None:
    say(f"Final mark: {final.mark:.10g} out of {final.out_of:.10g}", bold=True)
    _print_line(games_mark, "for those games")
    if finals := final.finals:
        rank = f"rank {finals.rank}" if finals.rank else "no rank"
        _print_line(finals.points, f"for {rank} in the finals")
    if late := final.late:
        days = f"{late.days} late day{'s' * (late.days != 1)}"
        _print_line(
            late.points(final.with_rank(games_mark)), f"for {days}, at {late.penalty:g}% a day"
        )
    if override := final.override:
        _print_line(override.mark, f"in place of that, set by {override.by}: {override.reason}")


def _print_line(points: float, why: str) -> None:
    say(f"  {points:>6.10g}  {why}")


def _earned_by(part: PartMark) -> str:
    if part.opponent is None:
        return f"a mean score of {round(part.figure, 3):,.10g}"
    return f"{round(100 * part.figure, 1):g}% against {part.opponent}"


def _print_json(value: object) -> None:
    sys.stdout.buffer.write(harmless_json(msgspec.json.encode(value)) + b"\n")
    sys.stdout.buffer.flush()
