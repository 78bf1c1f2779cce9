"""Tic-Tac-Toe and Connect Four, against a plain count of discs in a line."""

import copy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from botbattle import GameType, UserError
from tests.support.rules import load, started

TicTacToe = load("tic-tac-toe/game.py")["Game"]
ConnectFour = load("connect-four/game.py")["Game"]
best_moves = load("tic-tac-toe/bots/perfect.py")["best_moves"]


def has_line(rows, player, length):
    cells = {(r, c) for r, row in enumerate(rows) for c, at in enumerate(row) if at == str(player)}
    return any(
        all((r + down * step, c + across * step) in cells for step in range(length))
        for r, c in cells
        for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
    )


def play_out(game, rows_of, free_of, length):
    while not game.is_game_over():
        player, free = game.get_player_for_current_turn(), free_of(rows_of())
        tried = [str(number) for number in range(-1, 14)] + ["", "01", "²", None]
        assert [move for move in tried if game.validate_move(move, player) is None] == free
        assert not has_line(rows_of(), 3 - player, length)
        game.update_board(game.rng.choice(free), player)
        assert game.get_player_for_current_turn() == 3 - player
    assert game.get_winner() == (player if has_line(rows_of(), player, length) else None)
    assert game.get_winner() or not free_of(rows_of())


def free_places(marks):
    return [str(place) for place, mark in enumerate(marks) if mark == "0"]


@given(st.integers(0, 2**32))
def test_tic_tac_toe(seed):
    game = started(TicTacToe, seed)
    assert game.get_player_one_board() == "1;000000000"

    def rows():
        return [game.get_player_two_board()[start : start + 3] for start in (2, 5, 8)]

    play_out(game, rows, lambda rows: free_places("".join(rows)), 3)


@given(st.integers(0, 2**32), st.integers(4, 12), st.integers(4, 10), st.integers(0, 6))
def test_connect_four(seed, columns, height, opening):
    game = started(ConnectFour, seed, columns=columns, rows=height, opening_moves=opening)

    def rows():
        return game.get_player_one_board()[2:].split("/")

    assert [len(row) for row in rows()] == [columns] * height
    assert "".join(rows()).count("0") == columns * height - opening
    play_out(game, rows, lambda rows: free_places(rows[0]), 4)


def test_the_opening_varies_between_bots_and_is_off_for_people():
    assert len({started(ConnectFour, seed).get_complete_board() for seed in range(50)}) > 40
    assert set(started(ConnectFour, 1, GameType.BOT_VS_HUMAN).get_complete_board()) == {"0", "/"}
    with pytest.raises(UserError, match="from 4 to 12"):
        started(ConnectFour, columns=3)


@pytest.mark.parametrize("seat", [1, 2])
def test_perfect_never_loses(seat):
    unexplored, seen = [started(TicTacToe)], set()
    while unexplored:
        game = unexplored.pop()
        cells, player = game.get_complete_board(), game.get_player_for_current_turn()
        assert game.get_winner() != 3 - seat
        if cells in seen or game.is_game_over():
            continue
        seen.add(cells)
        for move in best_moves(cells, str(seat)) if player == seat else free_places(cells):
            unexplored.append(copy.copy(game))
            unexplored[-1].cells = list(cells)
            unexplored[-1].update_board(str(move), player)
    assert len(seen) > 500
