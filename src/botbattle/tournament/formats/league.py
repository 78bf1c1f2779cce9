"""The formats whose pairings are all known at the start."""

import math
from collections import deque
from collections.abc import Iterator

from botbattle.tournament.formats.base import Pairing, Schedule, Stage


class RoundRobin(Schedule):
    ranking = ("points", "headToHead", "scoreDifference", "wins")

    def expected_games(self) -> int:
        return math.comb(len(self.players), 2) * self.games

    def stages(self) -> Iterator[Stage]:
        # The circle method: one place stays put while the rest turn, so nobody plays twice a round.
        circle = deque(self.players)
        fixed = None if len(circle) % 2 else circle.pop()
        for number in range(1, len(circle) + 1):
            if fixed is not None:
                self.pairings.append(Pairing(number, (fixed, circle[0])))
            for place in range(1, len(circle) // 2 + 1):
                self.pairings.append(Pairing(number, (circle[place], circle[-place])))
            circle.rotate()
        yield Stage(self.pairings, self.games)


class Gauntlet(Schedule):
    # Not by points, since the challenger plays more games than anyone.
    ranking = ("share", "scoreDifference")

    def expected_games(self) -> int:
        return (len(self.players) - 1) * self.games

    def stages(self) -> Iterator[Stage]:
        challenger = self.settings.plan.challenger
        assert challenger is not None
        opponents = sorted(name for name in self.players if name != challenger)
        self.pairings = [Pairing(n, (challenger, name)) for n, name in enumerate(opponents, 1)]
        yield Stage(self.pairings, self.games)
