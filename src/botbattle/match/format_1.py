"""A match's messages as a GameInterface game writes them. Any other game's are left as they are."""

from msgspec import UNSET
from msgspec.structs import replace

from botbattle.gamekit.result import MatchResult, PlayerOut
from botbattle.gamekit.state import labelled
from botbattle.match.rules import Rules
from botbattle.match.stream.messages import Message, MidState, as_json


def as_written(rules: Rules, message: Message) -> Message | None:
    """None if the format has no place for it."""
    if rules.format != 1:
        return message
    if type(message) is MidState and message.turns:
        [turn] = message.turns
        message.turn, message.turns = turn, UNSET
        if message.debug_data is UNSET and not rules.is_verbatim:
            message.debug_data = as_json(
                {
                    "board": rules.board(turn.player),
                    "stderr": turn.stderr and rules.labelled_log(turn),
                    "stdout": labelled(turn.player, turn.move),
                }
            )
    return None if type(message) is PlayerOut else message


def result_as_written(rules: Rules, result: MatchResult) -> MatchResult:
    return replace(result, ranks=UNSET) if rules.format == 1 else result
