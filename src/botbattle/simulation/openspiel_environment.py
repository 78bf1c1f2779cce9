"""An OpenSpiel game as a PettingZoo environment, with OpenSpiel's own numbers and tensors."""

import numpy as np

from botbattle.errors import UserError
from botbattle.simulation.environment import Environment


class OpenSpielEnvironment(Environment):
    """It has no `moves`, since what a number means depends on the position."""

    _bounds = (-np.inf, np.inf)

    def _count_actions(self) -> int:
        return int(self.simulation.game.state.get_game().num_distinct_actions())

    def _legal(self, seat: int) -> dict[int, str]:
        return {action: move for move, action in self.simulation.game.actions(seat).items()}

    def _observation(self, seat: int) -> object:
        state = self.simulation.game.state
        game = state.get_game()
        if game.get_type().provides_observation_tensor:
            return np.reshape(state.observation_tensor(seat - 1), game.observation_tensor_shape())
        if game.get_type().provides_information_state_tensor:
            return state.information_state_tensor(seat - 1)
        raise UserError(f"{self._game} cannot be an environment: it gives no numbers to observe.")
