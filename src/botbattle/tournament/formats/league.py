"""The formats whose pairings are all known at the start."""

from collections import deque
from collections.abc import Iterator

from botbattle.tournament.formats.base import Pairing, Schedule, Stage
from botbattle.tournament.formats.sampling import choose_tables, in_rounds, table_count


class RoundRobin(Schedule):
    ranking = ("points", "headToHead", "scoreDifference", "wins")

    def expected_games(self) -> int:
        return table_count(len(self.players), self.seats) * self.games

    def stages(self) -> Iterator[Stage]:
        rounds = (
            self._circle()
            if self.seats == 2
            else in_rounds(choose_tables(self.players, self.seats))
        )
        self.pairings = [Pairing(number, bots) for number, bots in rounds]
        yield Stage(self.pairings, self.games)

    def _circle(self) -> Iterator[tuple[int, tuple[str, ...]]]:
        """Pairs in the fewest rounds: one place stays put while the rest turn."""
        circle = deque(self.players)
        fixed = None if len(circle) % 2 else circle.pop()
        for number in range(1, len(circle) + 1):
            if fixed is not None:
                yield number, (fixed, circle[0])
            for place in range(1, len(circle) // 2 + 1):
                yield number, (circle[place], circle[-place])
            circle.rotate()


class Gauntlet(Schedule):
    # Not by points, since the challenger plays more games than anyone.
    ranking = ("share", "scoreDifference")

    @property
    def _copies(self) -> int:
        """How many seats an opponent takes."""
        return self.seats - 1 if self.settings.plan.copies else 1

    def expected_games(self) -> int:
        return table_count(len(self.players) - 1, (self.seats - 1) // self._copies) * self.games

    def seed_from(self, number: int, place: int) -> int:
        at_first_table = place * self.seats + 1
        return super().seed_from(at_first_table if self.settings.plan.same_seeds else number, place)

    def stages(self) -> Iterator[Stage]:
        challenger = self.settings.plan.challenger
        assert challenger is not None
        opponents = [name for name in self.players if name != challenger]
        lineups = choose_tables(opponents, (self.seats - 1) // self._copies)
        self.pairings = [
            Pairing(number, (challenger, *lineup * self._copies))
            for number, lineup in enumerate(sorted(map(sorted, lineups)), 1)
        ]
        yield Stage(self.pairings, self.games)
