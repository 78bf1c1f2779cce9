"""Looking for an OpenSpiel game that shows a seat what it may not know.

A position is compared with a twin that OpenSpiel says the seat cannot tell from it.
"""

from random import Random

from botbattle import simulate

_TURNS, _POSITIONS = 60, 4
"""Of each game, how many are played and how many are looked at."""
_cannot_deal_again = set()


def told_secret(game_id, games):
    """Returns what was given away, or None, and how many twins were compared."""
    rng, compared = Random(1), 0
    fewest, most = simulate(game_id).game.players
    for seed in range(games):
        sim, positions = simulate(game_id, seed, players=fewest + seed % (most - fewest + 1)), []
        # With no deal, a seat may happen to know all, as on an empty board.
        is_dealt = sim.game.state.history() and sim.players > 1
        while sim.game.hidden_information and not sim.over and sim.turns < _TURNS:
            positions.append(sim.copy().game)
            sim.step({seat: rng.choice(sim.legal_moves(seat)) for seat in sim.to_move})
        for game in positions if is_dealt else ():
            whole = game.get_complete_board()
            if {"board": whole} in game.get_initial_game_state().seat_data.values():
                return f"A seat is shown all of the position:\n{whole}", compared
        for game in rng.sample(positions, min(_POSITIONS, len(positions))):
            state = game.state
            for seat in range(1, sim.players + 1):
                shown = _shown(game, state, seat)
                for twin in _twins(game, state, seat - 1, rng):
                    compared += 1
                    if (other := _shown(game, twin, seat)) != shown:
                        return f"Seat {seat} can tell these apart:\n{shown}\n{other}", compared
    return None, compared


def _shown(game, state, seat):
    """The bot's line, with its legal moves, and the person's picture."""
    game.state = state
    game._play_chance()
    return game.get_board(seat), game.get_initial_game_state().seat_data[seat]


def _twins(game, state, player, rng):
    if game._has_own_dice() or state.is_simultaneous_node():
        return []  # Its history cannot be played again with a change.
    edited = [_with_one_change(state, player, rng) for _ in range(3)]
    known = _known(state, player)
    alike = [twin for twin in edited if twin and _known(twin, player) == known]
    return [twin for twin in [*alike, *_dealt_again(state, player, rng)] if str(twin) != str(state)]


def _dealt_again(state, player, rng):
    if (name := state.get_game().get_type().short_name) not in _cannot_deal_again:
        try:
            return [state.resample_from_infostate(player, rng.random)]
        except RuntimeError:
            _cannot_deal_again.add(name)  # Or OpenSpiel would print the error each time.
    return []


def _known(state, player):
    """With no information state, only the legal moves are put to the test."""
    kind = state.get_game().get_type()
    has_recall = kind.provides_information_state_string
    read = state.information_state_string if has_recall else state.observation_string
    # Its bids are made aloud, but show only in which bids are left.
    bids = kind.short_name == "dou_dizhu" and state.legal_actions(player)
    return state.current_player(), read(player), bids


def _with_one_change(state, player, rng):
    """The same history, but for one card or one move of another player. None if it breaks."""
    history, twin = state.full_history(), state.get_game().new_initial_state()
    others = [at for at, step in enumerate(history) if step.player != player]
    changed, swapped = rng.choice(others or [None]), {}
    for at, step in enumerate(history):
        if twin.current_player() != step.player:
            return None
        action = swapped.pop((step.player, step.action), step.action)
        if at == changed:
            action = rng.choice(twin.legal_actions())
            if twin.is_chance_node():  # A card that was to be dealt later changes places with it.
                swapped[step.player, action] = step.action
        if action not in twin.legal_actions():
            return None
        twin.apply_action(action)
    return twin if twin.current_player() == state.current_player() else None
