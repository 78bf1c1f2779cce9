"""Searches ahead with alpha-beta. Its effort is counted in positions, so its games repeat."""

import sys

POSITIONS = 40_000
WIN = 100_000


class Search:
    """A set of cells is a number with one bit for each, column by column with a gap between."""

    def __init__(self, width: int, height: int) -> None:
        self.stride = height + 1
        self.columns = [((1 << height) - 1) << at * self.stride for at in range(width)]
        self.floor = sum(1 << at * self.stride for at in range(width))
        self.board = sum(self.columns)
        self.order = sorted(range(width), key=lambda at: abs(2 * at - width + 1))
        self.middle = self.columns[self.order[0]]
        self.odd_rows = self.floor * sum(1 << row for row in range(0, height, 2))
        self.visited = 0

    def threats(self, discs: int, filled: int) -> int:
        """The empty cells that would make four with these discs."""
        cells = 0
        for step in (1, self.stride - 1, self.stride, self.stride + 1):
            before, after = discs << step & discs << 2 * step, discs >> step & discs >> 2 * step
            cells |= before & (discs << 3 * step | discs >> step)
            cells |= after & (discs >> 3 * step | discs << step)
        return cells & self.board & ~filled

    def worth(self, mine: int, theirs: int, depth: int, alpha: int, beta: int) -> int:
        """Of this position, to the player about to move."""
        self.visited += 1
        filled = mine | theirs
        playable = (filled + self.floor) & self.board
        wins, dangers = self.threats(mine, filled), self.threats(theirs, filled)
        if not playable:
            return 0
        if wins & playable:
            return WIN - filled.bit_count()
        forced = playable & dangers
        choices = (forced or playable) & ~(dangers >> 1)
        if not choices or forced & (forced - 1):
            return filled.bit_count() + 1 - WIN
        if depth <= 0 and not forced:
            # As the board fills, odd rows fall to the first player and even rows to the second.
            my_rows = ~self.odd_rows if filled.bit_count() % 2 else self.odd_rows
            score = 4 * (wins.bit_count() - dangers.bit_count())
            score += 6 * ((wins & my_rows).bit_count() - (dangers & ~my_rows).bit_count())
            return score + 3 * (
                (mine & self.middle).bit_count() - (theirs & self.middle).bit_count()
            )
        for at in self.order:
            if cell := choices & self.columns[at]:
                alpha = max(alpha, -self.worth(theirs, mine | cell, depth - 1, -beta, -alpha))
                if alpha >= beta or self.visited > POSITIONS:
                    break
        return alpha

    def best_column(self, mine: int, theirs: int) -> int:
        playable = ((mine | theirs) + self.floor) & self.board
        wins = playable & self.threats(mine, mine | theirs)
        moves = [at for at in self.order if (wins or playable) & self.columns[at]]
        for depth in range(0 if wins else (self.board & ~(mine | theirs)).bit_count()):
            best, alpha = moves[0], -WIN
            for at in moves:
                played = mine | playable & self.columns[at]
                if (score := -self.worth(theirs, played, depth, -WIN, -alpha)) > alpha:
                    best, alpha = at, score
            if self.visited > POSITIONS:
                break  # This depth was cut short, so the last one's choice stands.
            moves.remove(best)
            moves.insert(0, best)
            if abs(alpha) > WIN // 2:
                break
        return moves[0]


for board in sys.stdin:
    player, grid = board.strip().split(";")
    rows = grid.split("/")[::-1]
    search = Search(len(rows[0]), len(rows))
    sets = {"0": 0, "1": 0, "2": 0}
    for up, row in enumerate(rows):
        for across, disc in enumerate(row):
            sets[disc] |= 1 << across * search.stride + up
    print(search.best_column(sets[player], sets["2" if player == "1" else "1"]), flush=True)
