"""What a game says of itself when it has no players."""

import contextlib
import os
import subprocess
import sys
from collections.abc import Mapping

import msgspec

from botbattle.errors import GameError, UserError
from botbattle.gamekit.folder import GameFolder
from botbattle.gamekit.options import OptionValue
from botbattle.host import not_on_windows
from botbattle.match.game_host import GameHost
from botbattle.match.rules import Rules
from botbattle.match.stream.messages import GameInfo
from botbattle.match.workers import current_call

_SECONDS = 3 * current_call.CALL_SECONDS


def game_info(rules: Rules) -> GameInfo:
    """Of a game that has begun."""
    name, hidden = rules.name(), bool(rules.setting("hidden_information"))
    info = GameInfo(name, rules.options, hidden, rules.seat_range(), rules.bank_ms())
    info.rules_in_bots = rules.allows_rules_in_bots()
    return info


def describe(rules: Rules, options: Mapping[str, OptionValue]) -> GameInfo:
    rules.begin(0, None, set(), options)
    info = game_info(rules)
    with contextlib.suppress(GameError):  # It may know only once the match is under way.
        info.timeout_ms = rules.time_limit_ms(human=False)
    return info


def describe_without_workers(game: GameFolder) -> GameInfo:
    """For Windows. In a new process, so that games cannot collide, and one may hang or crash."""
    if game.is_java:
        raise not_on_windows("A Java game")
    try:
        reply = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=msgspec.json.encode(game),
            stdout=subprocess.PIPE,
            timeout=_SECONDS,
        ).stdout
    except subprocess.TimeoutExpired:
        raise GameError(f"Setting it up took more than {_SECONDS} s.") from None
    if not reply:
        raise GameError("The process ended while the game was being set up.")
    info: GameInfo | str = msgspec.json.decode(reply, type=GameInfo | str)
    if isinstance(info, str):
        raise GameError(info)
    return info


def _answer() -> None:
    game = msgspec.json.decode(sys.stdin.buffer.read(), type=GameFolder)
    with os.fdopen(os.dup(1), "wb") as reply:
        os.dup2(2, 1)  # What a game prints goes to its author.
        host = GameHost(game, memoryview(bytearray(current_call.SIZE)).cast("Q"))
        try:
            reply.write(msgspec.json.encode(describe(host.new_rules(), {})))
        except (GameError, UserError) as error:
            reply.write(msgspec.json.encode(str(error)))


if __name__ == "__main__":
    _answer()
