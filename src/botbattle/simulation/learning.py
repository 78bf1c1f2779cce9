"""`botbattle.pettingzoo_env`, which can be imported even where its extra is not installed."""

import os
from collections.abc import Mapping
from importlib.util import find_spec
from typing import Any

from botbattle.errors import UserError
from botbattle.gamekit.options import OptionValue


def pettingzoo_env(
    game: str | os.PathLike[str],
    options: Mapping[str, OptionValue] | None = None,
    players: int | None = None,
    *,
    render_mode: str | None = None,
) -> Any:
    """A game, named as on the command line, as an AEC environment with action masks."""
    if not find_spec("pettingzoo"):
        raise UserError("pettingzoo_env needs PettingZoo. In a clone, run: pip install '.[rl]'")
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

    from botbattle.gamekit.openspiel import is_openspiel
    from botbattle.simulation.environment import Environment
    from botbattle.simulation.openspiel_environment import OpenSpielEnvironment

    kind = OpenSpielEnvironment if is_openspiel(str(game)) else Environment
    return OrderEnforcingWrapper(kind(game, options, players, render_mode))
