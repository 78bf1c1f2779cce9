"""Random games, through `botbattle.simulate` and by calling the rules class by hand.

By hand is the least that anyone could write: it validates no move, and checks nothing.
"""

from random import Random
from time import process_time
from typing import Any

import botbattle


def simulated_seconds(game_id: str, turns: int) -> float:
    """The CPU time of a turn, over whole games of at least this many turns in all."""
    choose, seed, played, began = Random(0).choice, 0, 0, process_time()
    while played < turns:
        sim = botbattle.simulate(game_id, seed := seed + 1)
        if len(sim.to_move) == 1:
            while not sim.over:
                sim.step(choose(sim.legal_moves(sim.to_move[0])))
        else:
            while not sim.over:
                sim.step({seat: choose(sim.legal_moves(seat)) for seat in sim.to_move})
        played += sim.turns
    return (process_time() - began) / played


def by_hand_seconds(game_id: str, turns: int) -> float:
    """The same, for the very same games."""
    first = botbattle.simulate(game_id)
    kind, seats = type(first.game), first.players
    choose, seed, played, began = Random(0).choice, 0, 0, process_time()
    while played < turns:
        game: Any = kind()
        game.rng, game.player_count = Random(seed := seed + 1), seats
        game.initialize_game(botbattle.GameType.BOT_VS_BOT)
        if issubclass(kind, botbattle.GameRules):
            while not game.is_game_over():
                movers = game.get_players_for_current_turn()
                game.update_board({seat: choose(game.get_legal_moves(seat)) for seat in movers})
                played += 1
        else:
            while not game.is_game_over():
                seat = game.get_player_for_current_turn()
                game.update_board(choose(game.get_legal_moves(seat)), seat)
                played += 1
    return (process_time() - began) / played
