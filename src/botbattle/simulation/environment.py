"""A simulation as a PettingZoo environment."""

import copy
import operator
import os
from collections.abc import Mapping
from random import Random
from typing import Any, Self

import numpy as np
from gymnasium import spaces
from gymnasium.utils import EzPickle
from pettingzoo import AECEnv

from botbattle.errors import GameError, UserError
from botbattle.gamekit.options import OptionValue
from botbattle.simulation.simulator import simulate

_NEEDED = ("get_legal_moves", "get_all_moves", "get_observation")
_ILLEGAL_REWARD = -1.0


class Environment(AECEnv, EzPickle):  # type: ignore[misc]
    """Seats that move at once are asked in turn, and none sees a move until all have made one."""

    moves: list[str]
    """The move that each action stands for."""
    _bounds: tuple[float, float] = (0, 1)

    def __init__(
        self,
        game: str | os.PathLike[str],
        options: Mapping[str, OptionValue] | None,
        players: int | None,
        render_mode: str | None,
    ) -> None:
        EzPickle.__init__(self, game, options, players, render_mode)
        if render_mode not in (None, "ansi"):
            raise UserError(f'render_mode is "ansi" or None, not {render_mode!r}.')
        self.render_mode = render_mode
        self.metadata = {"name": str(game), "render_modes": ["ansi"], "is_parallelizable": False}
        self._game, self._options, self._seeds = game, options, Random()
        self.simulation = first = simulate(game, 0, options, players)
        self._count = self._count_actions()
        self._seats = {f"player_{seat}": seat for seat in range(1, first.players + 1)}
        self.possible_agents = list(self._seats)
        shape = np.shape(np.array(self._observation(1)))
        self.action_spaces = {agent: spaces.Discrete(self._count) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(*self._bounds, shape, np.float32),
                action_mask=spaces.Box(0, 1, (self._count,), np.int8),
            )
            for agent in self._seats
        }

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        """EzPickle would start the copy afresh, and a search needs the position."""
        twin = memo[id(self)] = object.__new__(type(self))
        twin.__dict__ = copy.deepcopy(self.__dict__, memo)
        return twin

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """A seed gives the game that a match with it would, and decides the games that follow."""
        if seed is None:
            seed = self._seeds.getrandbits(53)
        else:
            self._seeds.seed(seed := operator.index(seed))
        self.simulation = simulate(self._game, seed, self._options, len(self._seats))
        self.agents = list(self._seats)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._chosen: dict[int, str] = {}
        self._score_paid = 0.0
        self._select()

    def observe(self, agent: str) -> dict[str, np.ndarray]:
        seat, mask = self._seats[agent], np.zeros(self._count, np.int8)
        mask[list(self._legal(seat))] = 1
        seen = np.array(self._observation(seat), np.float32)
        return {"observation": seen, "action_mask": mask}

    def step(self, action: int | None) -> None:
        agent, sim = self.agent_selection, self.simulation
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None or action not in range(self._count):
            raise UserError(f"An action is from 0 to {self._count - 1}, not {action!r}.")
        self._cumulative_rewards[agent] = 0.0
        self._clear_rewards()
        seat = self._seats[agent]
        if (move := self._legal(seat).get(int(action))) is None:
            self.rewards[agent] = _ILLEGAL_REWARD
            self.terminations = dict.fromkeys(self.agents, True)
        else:
            self._chosen[seat] = move
            if len(self._chosen) == len(sim.to_move):
                sim.step(self._chosen)
                self._chosen = {}
                self._reward()
            self._select()
        self._accumulate_rewards()

    def render(self) -> str | None:
        return str(self.simulation.game.get_complete_board()) if self.render_mode else None

    def close(self) -> None:
        """Nothing is held open."""

    def _count_actions(self) -> int:
        game = self.simulation.game
        if missing := [name for name in _NEEDED if not hasattr(game, name)]:
            raise UserError(f"To be an environment, {self._game} needs {' and '.join(missing)}.")
        self.moves = list(game.get_all_moves())
        self._actions = {move: action for action, move in enumerate(self.moves)}
        return len(self.moves)

    def _observation(self, seat: int) -> object:
        return self.simulation.game.get_observation(seat)

    def _legal(self, seat: int) -> dict[int, str]:
        try:
            return {self._actions[move]: move for move in self.simulation.legal_moves(seat)}
        except KeyError as error:
            raise GameError(f"get_all_moves leaves out {error}, which is a legal move.") from None

    def _select(self) -> None:
        sim = self.simulation
        if not sim.over:
            seat = next(seat for seat in sim.to_move if seat not in self._chosen)
            self.agent_selection = self.possible_agents[seat - 1]
            return
        ends = self.terminations if sim.game.is_game_over() else self.truncations
        ends.update(dict.fromkeys(self.agents, True))
        self.agent_selection = self.agents[0]

    def _reward(self) -> None:
        """Alone, the points just scored. Otherwise, at the end, from 1 for first to -1 for last."""
        sim = self.simulation
        if sim.players == 1:
            [score] = sim.scores or [0]
            self.rewards["player_1"], self._score_paid = score - self._score_paid, score
        elif ranks := sim.ranks:
            for agent, own in zip(self.possible_agents, ranks, strict=True):
                lead = sum((own < rank) - (own > rank) for rank in ranks)
                self.rewards[agent] = lead / (sim.players - 1)
