"""Searches four moves ahead, and likes the middle. It sees traps, but has no long-term plan."""

import os
import random
import sys

MOVES_AHEAD = 4
WIN = 1_000


class Board:
    """Discs are bits: each column from the bottom up, then a spare bit so that no line wraps."""

    def __init__(self, rows: list[str]) -> None:
        self.rows = rows
        self.stride = len(rows) + 1
        width = len(rows[0])
        self.middle_first = sorted(range(width), key=lambda column: abs(2 * column - width + 1))
        self.worth = [min(column, width - 1 - column) for column in range(width)]

    def discs(self, owners: str) -> int:
        return sum(
            1 << (column * self.stride + height)
            for height, row in enumerate(reversed(self.rows))
            for column, cell in enumerate(row)
            if cell in owners
        )

    def drops(self, taken: int) -> dict[int, int]:
        """The cell where a disc would land, for each column with room."""
        cells = {}
        for column in self.middle_first:
            bottom = 1 << (column * self.stride)
            if cell := (taken + bottom) & ((bottom << len(self.rows)) - bottom):
                cells[column] = cell
        return cells

    def has_four(self, discs: int) -> bool:
        for step in (1, self.stride - 1, self.stride, self.stride + 1):
            pairs = discs & (discs >> step)
            if pairs & (pairs >> 2 * step):
                return True
        return False

    def scores(self, mine: int, taken: int, moves: int) -> dict[int, int]:
        """How good each column is for the player to move."""
        scores = {}
        for column, cell in self.drops(taken).items():
            if self.has_four(mine | cell):
                return {column: WIN * moves}
            replies = self.scores(taken ^ mine, taken | cell, moves - 1) if moves > 1 else {}
            scores[column] = self.worth[column] - max(replies.values(), default=0)
        return scores


def main() -> None:
    rng = random.Random(os.environ.get("BOTBATTLE_SEED", "0"))
    for line in sys.stdin:
        me, rows = line.strip().split(";")
        board = Board(rows.split("/"))
        scores = board.scores(board.discs(me), board.discs("12"), MOVES_AHEAD)
        best = max(scores.values())
        print(rng.choice([column for column in scores if scores[column] == best]), flush=True)


if __name__ == "__main__":
    main()
