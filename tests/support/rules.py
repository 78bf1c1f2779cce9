"""A built-in game's rules and bots, loaded into the test's own process."""

import random
import runpy

from botbattle import GameType
from botbattle.gamekit.folder import BUILT_IN_GAMES


def load(path):
    return runpy.run_path(str(BUILT_IN_GAMES / path))


def started(game_class, seed=0, game_type=GameType.BOT_VS_BOT, **options):
    game = game_class()
    game.rng, game.options = random.Random(seed), game_class.options | options
    game.initialize_game(game_type)
    return game
