import itertools
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import botbattle
from botbattle import GameType, UserError
from tests.games.playing import board_of, final_data, load, make_move, new_game

SEEDS = st.integers(0, 2**53)
COLUMNS, ROWS = st.integers(4, 12), st.integers(4, 10)


def after(moves, **options):
    game = new_game("connect-four", opening_moves=0, **options)
    for move in moves:
        make_move(game, str(move))
    return game


def lines_of_four(board):
    """Every line, as text, found without the game's own geometry."""
    stride = board.index("/") + 1
    steps = (1, stride - 1, stride, stride + 1)
    lines = (board[start::step][:4] for start in range(len(board)) for step in steps)
    return [line for line in lines if len(line) == 4 and "/" not in line]


def disc_count(game):
    return sum(map(game.get_complete_board().count, "12"))


def test_the_board_is_the_player_and_then_the_rows_from_the_top():
    assert board_of(after("324213"), 1) == "1;0000000/0000000/0000000/0000000/0022000/0121100"
    assert board_of(after("0", columns=5, rows=4), 2) == "2;00000/00000/00000/10000"


@pytest.mark.parametrize(
    ("moves", "winner", "line"),
    [
        ("0011223", 1, [[5, 0], [5, 1], [5, 2], [5, 3]]),
        ("06160616", 2, [[2, 6], [3, 6], [4, 6], [5, 6]]),
        ("01122323363", 1, [[2, 3], [3, 2], [4, 1], [5, 0]]),
        ("65544343303", 1, [[2, 3], [3, 4], [4, 5], [5, 6]]),
    ],
)
def test_four_in_each_direction_wins(moves, winner, line):
    game = after(moves)
    assert (game.get_winner(), final_data(game, winner)["winningLines"]) == (winner, [line])


def test_a_full_board_is_a_draw():
    game = after("0101232310103232", columns=4, rows=4)
    assert (game.is_game_over(), game.get_winner()) == (True, None)
    assert "draw" in final_data(game, None)["turnDescription"]


@pytest.mark.parametrize(
    ("move", "words"), [("2", "Column 2 is full"), ("7", '"7" is not a column'), ("-1", "0 to 6")]
)
def test_a_refusal_lists_the_columns_with_room(move, words):
    reason = after("222222").validate_move(move, 1)
    assert words in reason and reason.endswith("0, 1, 3, 4, 5, 6.")


@given(SEEDS, COLUMNS, ROWS)
def test_any_game_ends_at_its_first_line(seed, columns, rows):
    game, chooser = new_game("connect-four", seed, columns=columns, rows=rows), Random(seed)
    while not game.is_game_over():
        player, before = game.get_player_for_current_turn(), game.get_complete_board()
        assert player == disc_count(game) % 2 + 1
        legal = [c for c in range(-1, 14) if game.validate_move(str(c), player) is None]
        assert legal == [c for c in range(columns) if before[c] == "0"]
        column = chooser.choice(legal)
        board = make_move(game, str(column)).game_data["board"]
        lowest = column + (columns + 1) * before[column :: columns + 1].rindex("0")
        assert board == f"{before[:lowest]}{player}{before[lowest + 1 :]}"
        won = str(player) * 4 in lines_of_four(board)
        assert game.get_winner() == (player if won else None)
        assert game.is_game_over() == (won or "0" not in board)


def test_only_bots_get_an_opening_by_default():
    with_human = {"game_type": GameType.BOT_VS_HUMAN}
    assert disc_count(new_game("connect-four")) == 4
    assert disc_count(new_game("connect-four", **with_human)) == 0
    assert disc_count(new_game("connect-four", **with_human, opening_moves_with_human=2)) == 2


def test_seeds_give_many_openings():
    assert len({new_game("connect-four", seed).get_complete_board() for seed in range(100)}) > 70


def test_the_longest_opening_fits_every_board():
    for columns, rows in itertools.product(range(4, 13), range(4, 11)):
        assert (
            disc_count(new_game("connect-four", columns=columns, rows=rows, opening_moves=6)) == 6
        )


@given(SEEDS, COLUMNS, ROWS, st.integers(0, 6))
def test_an_opening_gives_no_head_start_and_no_quick_win(seed, columns, rows, count):
    game = new_game("connect-four", seed, columns=columns, rows=rows, opening_moves=count)
    board = game.get_complete_board()
    assert (board.count("1"), board.count("2")) == ((count + 1) // 2, count // 2)
    for line in lines_of_four(board):
        assert line.count("0") >= 3 or {"1", "2"} <= set(line)
    expert = load("connect-four", "bots/expert.py")
    search = expert.Search(board.split("/"), str(count % 2 + 1), 10**6, Random(0))
    score = search.value(search.mine, search.taken, 0, 4, -2 * expert.WIN, 2 * expert.WIN)
    assert abs(score) < expert.WIN


@pytest.mark.parametrize(
    ("name", "value"),
    [("columns", 3), ("columns", 13), ("rows", 11), ("opening_moves", -1), ("opening_moves", 7)],
)
def test_an_option_out_of_range_is_refused(name, value):
    with pytest.raises(UserError, match=f"{name} goes from .* cannot be {value}"):
        botbattle.play("connect-four", "builtin:random", "builtin:random", options={name: value})


@pytest.mark.parametrize("bot", ["blocker", "lookahead", "expert"])
@pytest.mark.parametrize(("columns", "rows"), [(4, 4), (12, 10)])
def test_opponents_play_on_the_smallest_and_largest_boards(bot, columns, rows):
    options = {"columns": columns, "rows": rows, "opening_moves": 3}
    bots = (f"builtin:{bot}", "builtin:random")
    match = botbattle.play("connect-four", *bots, seed=1, options=options, timeout_ms=30_000)
    assert match.reason == "rules" and match.winner != 2
