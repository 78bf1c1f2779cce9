"""The built-in games' rules and bots, run in this process so that thousands of games are quick."""

import functools
import importlib.util
from random import Random

from botbattle import GameType
from botbattle.gamekit.folder import BUILT_IN_GAMES
from botbattle.gamekit.result import MatchResult

GAMES = ["save-the-island", "tic-tac-toe", "connect-four"]


@functools.cache
def load(game_id, file="game.py"):
    spec = importlib.util.spec_from_file_location("under_test", BUILT_IN_GAMES / game_id / file)
    module = importlib.util.module_from_spec(spec)
    # Not spec.loader, which would leave bytecode in the game's folder.
    exec(compile(spec.loader.get_source(spec.name), spec.origin, "exec"), vars(module))
    return module


def new_game(game_id, seed=0, game_type=GameType.BOT_VS_BOT, **options):
    game = load(game_id).Game()
    game.rng = Random(seed)
    game.options = game.options | options
    game.initialize_game(game_type)
    return game


def board_of(game, player):
    return game.get_player_one_board() if player == 1 else game.get_player_two_board()


def make_move(game, move):
    """Play a move that must be legal, and return the state that follows it."""
    player = game.get_player_for_current_turn()
    assert game.validate_move(move, player) is None
    game.update_board(move, player)
    return game.get_mid_game_state(move, [], player)


def final_data(game, winner, reason="rules", turns=1):
    game.result = MatchResult("win" if winner else "draw", winner, reason, "", turns)
    return game.get_final_game_state().game_data


def greedy_self_play(games):
    """Player 1's share of the wins, and the mean number of turns, in Save the Island."""
    choose_move = load("save-the-island", "bots/greedy.py").choose_move
    wins = turns = 0
    for seed in range(games):
        game = new_game("save-the-island", seed)
        while not game.is_game_over():
            player = game.get_player_for_current_turn()
            game.update_board(choose_move(game.tiles[player], game.distance), player)
            turns += 1
        wins += game.get_winner() == 1
    return wins / games, turns / games
