"""Monte Carlo tree search, for any game of two who take turns, with no chance and no secrets."""

import math
import os
import random
import sys
import time

from botbattle import Simulation, simulate

PLAYOUTS = 5_000
SECONDS = int(os.environ.get("BOTBATTLE_TIMEOUT_MS", "3000")) / 1000 / 2  # Half of the limit.


class Node:
    def __init__(self) -> None:
        self.children: dict[str, Node] = {}
        self.visits, self.points = 0, 0.0  # The points of the player whose move led here.

    def promise(self, move: str) -> float:
        """How well the move has done, plus a bonus for having been tried little."""
        if not (child := self.children.get(move)):
            return math.inf
        return child.points / child.visits + math.sqrt(math.log(self.visits) / child.visits)

    def explore(self, sim: Simulation) -> None:
        """Follow the most promising moves to a new one, play on at random, and count who won."""
        player, move = sim.to_move[0], max(sim.legal_moves(), key=self.promise)
        child = self.children.setdefault(move, Node())
        sim.step(move)
        if child.visits and not sim.over:
            child.explore(sim)
        while not (ranks := sim.ranks):
            sim.step(random.choice(sim.legal_moves()))
        child.points += (ranks[player - 1] == 1) / ranks.count(1)
        child.visits += 1


for board in sys.stdin:
    position, root, deadline = simulate(board=board), Node(), time.monotonic() + SECONDS
    while root.visits < PLAYOUTS and (not root.visits or time.monotonic() < deadline):
        root.explore(position.copy())
        root.visits += 1
    print(max(root.children, key=lambda move: root.children[move].visits), flush=True)
