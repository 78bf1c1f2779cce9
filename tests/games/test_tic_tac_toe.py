import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.playing import board_of, final_data, load, make_move, new_game

# Three cells are in line exactly when these numbers add up to 15.
MAGIC_SQUARE = [2, 7, 6, 9, 5, 1, 4, 3, 8]


def after(moves):
    game = new_game("tic-tac-toe")
    for move in moves:
        make_move(game, str(move))
    return game


def has_line(cells):
    numbers = {MAGIC_SQUARE[cell] for cell in cells}
    return any(15 - a - b in numbers - {a, b} for a in numbers for b in numbers - {a})


def test_the_board_is_the_player_and_then_the_cells():
    assert board_of(after([]), 1) == "1;000000000"
    assert board_of(after([0, 4, 1]), 2) == "2;110020000"


def test_one_move_can_finish_two_lines():
    assert final_data(after("142538670"), 1)["winningLines"] == [[0, 1, 2], [0, 3, 6]]


def test_a_full_board_is_a_draw():
    game = after("012435768")
    assert (game.is_game_over(), game.get_winner()) == (True, None)
    assert final_data(game, None)["turnDescription"] == "The game is a draw."


@pytest.mark.parametrize(
    ("move", "words"),
    [("4", "Cell 4 is already taken"), ("9", '"9" is not a cell'), ("-1", "0 to 8")],
)
def test_a_refusal_lists_the_free_cells(move, words):
    reason = after([4, 0]).validate_move(move, 1)
    assert words in reason and reason.endswith("1, 2, 3, 5, 6, 7, 8.")


@given(st.permutations(range(9)))
def test_any_game_ends_at_its_first_line(order):
    game = new_game("tic-tac-toe")
    for turn, cell in enumerate(order):
        player = turn % 2 + 1
        legal = {free for free in range(9) if game.validate_move(str(free), player) is None}
        assert (game.get_player_for_current_turn(), legal) == (player, set(order[turn:]))
        assert make_move(game, str(cell)).game_data["board"][cell] == str(player)
        won = has_line(order[turn % 2 : turn + 1 : 2])
        assert game.get_winner() == (player if won else None)
        assert game.is_game_over() == (won or turn == 8)
        if won:
            break


@pytest.mark.parametrize("seat", [1, 2])
def test_perfect_never_loses_whatever_either_side_picks(seat):
    best_moves = load("tic-tac-toe", "bots/perfect.py").best_moves
    unexplored, seen, winners = [[]], set(), set()
    while unexplored:
        moves = unexplored.pop()
        game = after(moves)
        if (cells := game.get_complete_board()) in seen:
            continue
        seen.add(cells)
        if game.is_game_over():
            winners.add(game.get_winner())
        elif game.get_player_for_current_turn() == seat:
            unexplored += [[*moves, cell] for cell in best_moves(cells, str(seat))]
        else:
            unexplored += [[*moves, cell] for cell in range(9) if cell not in moves]
    assert winners == {seat, None}
