"""Searches as deeply as its budget allows, and knows which threats decide an endgame.

Discs are bits: each column from the bottom up, then a spare bit so that no line wraps round.
"""

import contextlib
import os
import random
import sys

# Positions are counted instead of time, so that a seed repeats its match on any machine.
MAX_POSITIONS = 15_000
POSITIONS_PER_MS = 5
WIN = 100_000
THREAT, LASTING_THREAT = 8, 24


class BudgetSpentError(Exception):
    pass


class Search:
    def __init__(self, rows: list[str], me: str, budget: int, rng: random.Random) -> None:
        width, height = len(rows[0]), len(rows)
        self.budget = budget
        self.stride = stride = height + 1
        self.bottom = sum(1 << column * stride for column in range(width))
        self.cells = self.bottom * ((1 << height) - 1)
        self.odd_rows = self.bottom * sum(1 << row for row in range(0, height, 2))
        order = sorted(range(width), key=lambda c: (abs(2 * c - width + 1), rng.random()))
        self.columns = [((1 << height) - 1) << column * stride for column in order]
        self.worth = self._lines_through_cells()
        self.best_drops: dict[tuple[int, int], int] = {}
        self.mine = self.taken = 0
        for row, text in enumerate(reversed(rows)):
            for column, owner in enumerate(text):
                self.mine |= (owner == me) << (column * stride + row)
                self.taken |= (owner != "0") << (column * stride + row)

    def best_column(self) -> int:
        mine, taken = self.mine, self.taken
        playable = (taken + self.bottom) & self.cells
        urgent = playable & self.threats(mine) or playable & self.threats(taken ^ mine)
        drop = urgent or playable
        if not urgent:
            with contextlib.suppress(BudgetSpentError):
                for depth in range(1, (self.cells ^ taken).bit_count() + 1):
                    score = self.value(mine, taken, 0, depth, -2 * WIN, 2 * WIN)
                    drop = self.best_drops.get((mine, taken), drop)
                    if abs(score) >= WIN:
                        break
        return (drop.bit_length() - 1) // self.stride

    def value(self, mine: int, taken: int, lead: int, depth: int, alpha: int, beta: int) -> int:
        """Alpha-beta search, for a player who is to move and cannot win at once."""
        self.budget -= 1
        if self.budget < 0:
            raise BudgetSpentError
        free = self.cells ^ taken
        if not free:
            return 0
        theirs = taken ^ mine
        dangers = self.threats(theirs) & free
        playable = (taken + self.bottom) & self.cells
        forced = playable & dangers
        safe = (forced or playable) & ~(dangers >> 1)
        if not safe or forced.bit_count() > 1:
            return -WIN - free.bit_count()
        if depth <= 0 and not forced:
            return lead + self.threat_balance(self.threats(mine) & free, dangers, taken)
        drops = [safe & column for column in self.columns if safe & column]
        if known := self.best_drops.get((mine, taken)):
            drops.remove(known)
            drops.insert(0, known)
        best = -2 * WIN
        deeper = depth if forced else depth - 1
        for drop in drops:
            their_lead = -lead - self.worth[drop]
            score = -self.value(theirs, taken | drop, their_lead, deeper, -beta, -max(alpha, best))
            if score > best:
                best, known = score, drop
                if best >= beta:
                    break
        self.best_drops[mine, taken] = known or drops[0]
        return best

    def threats(self, discs: int) -> int:
        """The cells that would complete a line of four."""
        cells = (discs << 1) & (discs << 2) & (discs << 3)
        for step in (self.stride - 1, self.stride, self.stride + 1):
            before, after = discs << step, discs >> step
            cells |= before & (before << step) & (after | before << 2 * step)
            cells |= after & (after >> step) & (before | after >> 2 * step)
        return cells

    def threat_balance(self, mine: int, theirs: int, taken: int) -> int:
        """As the board fills, odd rows tend to fall to player 1, and even rows to player 2."""
        my_rows = ~self.odd_rows if taken.bit_count() % 2 else self.odd_rows
        lasting = (mine & my_rows).bit_count() - (theirs & ~my_rows).bit_count()
        return THREAT * (mine.bit_count() - theirs.bit_count()) + LASTING_THREAT * lasting

    def _lines_through_cells(self) -> dict[int, int]:
        bits = [1 << bit for bit in range(self.cells.bit_length())]
        steps = (1, self.stride - 1, self.stride, self.stride + 1)
        lines = [sum(bit << step * i for i in range(4)) for bit in bits for step in steps]
        lines = [line for line in lines if line & self.cells == line]
        return {bit: sum(1 for line in lines if line & bit) for bit in bits}


def main() -> None:
    rng = random.Random(os.environ.get("BOTBATTLE_SEED", "0"))
    limit_ms = int(os.environ.get("BOTBATTLE_TIMEOUT_MS", "3000"))
    budget = min(MAX_POSITIONS, limit_ms * POSITIONS_PER_MS)
    for line in sys.stdin:
        me, rows = line.strip().split(";")
        print(Search(rows.split("/"), me, budget, rng).best_column(), flush=True)


if __name__ == "__main__":
    main()
