import statistics

import pytest
from hypothesis import given
from hypothesis import strategies as st

import botbattle
from tests.support.matches import PROGRAMS
from tests.support.rules import load, started

Game = load("save-the-island/game.py")["Game"]
greedy = load("save-the-island/bots/greedy.py")["choose_move"]
EVERY_MOVE = [
    "shuffle",
    *(f"{word};{tile}" for word in ("move", "retreat") for tile in "1234"),
    *(f"attack;{tile * count}" for tile in "1234" for count in range(1, 6)),
]


def position(cells, first, second="11111"):
    game = started(Game)
    game.positions = dict(zip((1, 2), cells, strict=True))
    game.tiles = {1: [*map(int, first)], 2: [*map(int, second)]}
    game.rng.randint = lambda *_: 9  # So that redrawn tiles stand out.
    return game


def played(game, move, player=1):
    assert game.validate_move(move, player) is None
    game.update_board(move, player)
    state = game.get_mid_game_state(move, [], player)
    events = [(event["event"], *event["data"].values()) for event in state.animatable_events]
    return state.game_data["turnDescription"], events


def test_the_board():
    game = position((3, 7), "42143", "11223")
    assert game.get_player_one_board() == "1;42143;000100020000000"
    assert game.get_player_two_board() == "2;11223;000100020000000"


@pytest.mark.parametrize(
    ("move", "description", "events", "tiles"),
    [
        ("move;4", "moves forward 4 spaces.", [("move", "player1", 2, 6)], [9, 2, 1, 4, 3]),
        (" MOVE ; 1 ", "moves forward 1 space.", [("move", "player1", 2, 3)], [4, 2, 9, 4, 3]),
        ("retreat;2", "retreats 2 spaces.", [("move", "player1", 2, 0)], [4, 9, 1, 4, 3]),
        ("retreat;4", "retreats 4 spaces.", [("move", "player1", 2, -1)], [9, 2, 1, 4, 3]),
        ("Shuffle", "shuffles tiles.", [], [9] * 5),
    ],
)
def test_steps_and_shuffles(move, description, events, tiles):
    game = position((2, 7), "42143")
    assert played(game, move) == (f"Player 1 {description}", events)
    assert game.tiles[1] == tiles


def test_a_blocked_attack():
    game = position((4, 7), "31131", "23343")
    assert played(game, "attack;3") == (
        "Player 1 attacks with one 3 tile.",
        [
            ("move", "player1", 4, 6),
            ("defendedAttack", "player1", 4, 4),
            ("fallback", "player1", 4, 4),
        ],
    )
    assert (game.positions, game.tiles) == ({1: 4, 2: 7}, {1: [9, 1, 1, 3, 1], 2: [2, 9, 3, 4, 3]})


def test_an_attack_that_lands():
    game = position((6, 10), "11141", "44414")
    assert played(game, "attack;444", 2) == (
        "Player 2 attacks with three 4 tiles.",
        [
            ("move", "player2", 10, 7),
            ("successfulAttack", "player2", 10, 7),
            ("fallback", "player1", 6, 0),
        ],
    )
    assert (game.is_game_over(), game.tiles[2]) == (False, [9, 9, 9, 1, 4])


def test_player_2_falls_to_position_17():
    game = position((10, 12), "22222")
    assert played(game, "attack;22")[1][-1] == ("fallback", "player2", 12, 17)
    assert (game.is_game_over(), game.get_winner()) == (True, 1)


def test_twenty_shuffles_each():
    game = started(Game)
    for _ in range(20):
        played(game, "shuffle")
    assert "20" in game.validate_move("shuffle", 1)
    assert game.validate_move("shuffle", 2) is None


@given(st.integers(0, 2**32))
def test_exactly_the_legal_moves_are_accepted_all_game_long(seed):
    game = started(Game, seed)
    for turn in range(40):
        player, distance = turn % 2 + 1, game.positions[2] - game.positions[1]
        hand = game.tiles[player]
        assert (game.get_player_for_current_turn(), len(hand)) == (player, 5)
        assert distance > 0
        legal = {"shuffle", *(f"retreat;{tile}" for tile in hand)}
        legal |= {f"move;{tile}" for tile in hand if tile < distance}
        legal |= {"attack;" + str(distance) * (n + 1) for n in range(hand.count(distance))}
        assert {move for move in EVERY_MOVE if game.validate_move(move, player) is None} == legal
        bold = greedy(hand, distance)
        game.update_board(game.rng.choice([bold] * 8 + sorted(legal)), player)
        if game.is_game_over():
            assert game.positions[3 - game.get_winner()] in (-1, 17)
            break


@given(st.text() | st.text("move;attack12349² ", max_size=12))
def test_junk_gets_a_reason(move):
    reason = position((3, 7), "42143").validate_move(move, 1)
    assert reason or "".join(move.split()).lower() in EVERY_MOVE


def greedy_against_itself(games):
    """Player 1's share of the wins, and the mean number of turns."""
    wins, lengths = 0, []
    for seed in range(games):
        game, turns = started(Game, seed), 0
        while not game.is_game_over():
            game.update_board(greedy(game.tiles[game.player], game.distance), game.player)
            turns += 1
        wins += game.get_winner() == 1
        lengths.append(turns)
    return wins / games, statistics.fmean(lengths)


def test_it_plays_like_the_original():
    share, turns = greedy_against_itself(20_000)
    assert (share, turns) == (pytest.approx(0.575, abs=0.01), pytest.approx(14.04, abs=0.15))


def test_a_forfeit_says_who_was_disqualified_and_why():
    final = botbattle.play("save-the-island", "builtin:random", PROGRAMS / "steady.py").messages[-2]
    said = final["gameData"]["turnDescription"]
    assert said == "Player 2 was disqualified after making an invalid move."
