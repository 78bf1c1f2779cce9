"""Checking a receipt: its games by the rules, and its sum by its rubric. No bot is needed."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

import msgspec

from botbattle.errors import GameError, UserError
from botbattle.gamekit.folder import GameFolder
from botbattle.gamekit.result import MatchResult
from botbattle.gamekit.versions import has_same_rules
from botbattle.match.checks.recheck import DivergedError, Rechecker
from botbattle.match.stream.messages import MatchStart, Message
from botbattle.tournament.marks.final_mark import FinalMark, total
from botbattle.tournament.marks.receipt import GameLine, Receipt, game_line, part_marks
from botbattle.tournament.marks.rubric import Deal

ReadReplay = Callable[[str], list[Message]]


@dataclass
class Verification:
    receipt: Receipt
    differences: list[str] = field(default_factory=list)
    games: int = 0
    """How many went through the rules to the result that the receipt gives."""
    own_dice: int = 0
    """How many could not, as a Java game takes its chance from no seed."""

    @property
    def holds(self) -> bool:
        return not self.differences


def verify(game: GameFolder, receipt: Receipt, read: ReadReplay) -> Verification:
    found, played = Verification(receipt), receipt.terms.game
    if not has_same_rules(played.version, game.version):
        found.differences.append(
            f"The receipt is for {played.id}, version {played.version}. This is {game.id}, "
            f"version {game.version}."
        )
        return found
    found.differences += _in_the_sum(receipt)
    rechecker = Rechecker(game)
    for part, lines in enumerate(receipt.games[: len(receipt.terms.opponents)]):
        for line in lines:
            try:
                messages = read(line.replay)
                _require_terms(receipt, part, line, messages[0])
                _require_same(line, recorded_line(line, messages), "its replay says")
                _recheck(found, rechecker, line, messages)
            except (UserError, GameError, DivergedError) as error:
                found.differences.append(f"{line.replay}: {error}")
    return found


def recorded_line(line: GameLine, messages: Sequence[Message]) -> GameLine:
    """What `line` should be, if its replay is believed."""
    result = messages[-1]
    if not (isinstance(result, MatchResult) and 1 <= line.seat <= len(result.ranking or ())):
        raise UserError("The replay has no result for that seat.")
    if len(result.ranking or ()) == 1 and not result.scores:
        raise UserError("The replay has no score.")
    return _line_with(line, messages, result)


def _line_with(line: GameLine, messages: Sequence[Message], result: MatchResult) -> GameLine:
    made = game_line(Deal(line.seed, line.seat), messages, result)
    return msgspec.structs.replace(made, replay=line.replay)


def _recheck(
    found: Verification, rechecker: Rechecker, line: GameLine, messages: list[Message]
) -> None:
    try:
        result = rechecker.result_of(messages)
    except DivergedError:
        if not rechecker.game.is_java:
            raise
        found.own_dice += 1
        return
    if result.ranking is None:
        raise UserError("The rules name no winner.")
    _require_same(line, _line_with(line, messages, result), "the rules give")
    found.games += 1


def _in_the_sum(receipt: Receipt) -> Iterator[str]:
    rubric = receipt.terms.rubric
    if receipt.out_of != rubric.out_of:
        yield f"The rubric's points come to {rubric.out_of:g}, not {receipt.out_of:g}."
    if receipt.mark is None:
        yield f"The receipt has no mark. {receipt.error or ''}".strip()
        return
    deals = list(rubric.deals())
    listed = [[Deal(line.seed, line.seat) for line in lines] for lines in receipt.games]
    if receipt.error and not listed:
        parts = []
    elif listed == [deals] * len(rubric.parts):
        parts = part_marks(receipt.terms, receipt.games)
    else:
        yield "The receipt's games are not those that its rubric deals."
        return
    if parts != receipt.parts:
        yield f"The games make the parts {_shown(parts)}, not {_shown(receipt.parts)}."
    if (mark := total(part.points for part in parts)) != receipt.mark:
        yield f"The games make the mark {mark:g}, not {receipt.mark:g}."
    if receipt.final:
        yield from _in_the_final_mark(receipt.final, mark, rubric.out_of)


def _in_the_final_mark(final: FinalMark, mark: float, out_of: float) -> Iterator[str]:
    if (redone := final.redone(mark)) != final.mark:
        yield f"The final mark comes to {redone:g}, not {final.mark:g}."
    if (most := total([out_of, final.finals.out_of if final.finals else 0])) != final.out_of:
        yield f"The final mark is out of {most:g}, not {final.out_of:g}."


def _require_terms(receipt: Receipt, part: int, line: GameLine, start: Message) -> None:
    if not isinstance(start, MatchStart):
        raise UserError("The replay does not begin with the start of a match.")
    terms, rubric, opponent = receipt.terms, receipt.terms.rubric, receipt.terms.opponents[part]
    seats = range(1, (rubric.players or 0) + 1)
    bots = [opponent.version if opponent and seat != line.seat else receipt.bot for seat in seats]
    limits = rubric.match_limits
    if limits.bank_ms in (msgspec.UNSET, 0):  # The replay has the game's own, or none.
        limits = msgspec.structs.replace(limits, bank_ms=start.limits.bank_ms)
    for what, stated, recorded in [
        ("game", terms.game.version, start.game.version),
        ("seed", line.seed, start.seed),
        ("options", rubric.options, start.game.options),
        ("limits", limits, start.limits),
        ("bots", bots, [player.version for player in start.players]),
    ]:
        if stated != recorded:
            raise UserError(
                f"For the {what} the receipt has {_shown(stated)}, but the replay has "
                f"{_shown(recorded)}."
            )


def _require_same(stated: GameLine, found: GameLine, source: str) -> None:
    if stated.moves != found.moves:
        raise UserError("Its boards and moves are not those that the receipt was made from.")
    for name in GameLine.__struct_fields__:
        if (said := getattr(stated, name)) != (is_so := getattr(found, name)):
            raise UserError(
                f"For the {name} the receipt has {_shown(said)}, but {source} {_shown(is_so)}."
            )


def _shown(value: object) -> str:
    return "none" if value is msgspec.UNSET else msgspec.json.encode(value).decode()
