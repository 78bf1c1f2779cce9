"""A Java game as the engine sees it."""

from collections.abc import Sequence

from botbattle.gamekit.interface import UNKNOWN_WINNER
from botbattle.gamekit.java.adapter import JavaGame
from botbattle.match.interface_rules import InterfaceRules


class JavaRules(InterfaceRules):
    game: JavaGame

    def ranks(self) -> Sequence[int] | None:
        winner = self.ask("get_winner")
        return None if winner == UNKNOWN_WINNER else self._ranks_for(winner)

    def close(self) -> None:
        self.game.close()
