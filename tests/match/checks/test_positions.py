"""A bot against positions with right or wrong moves."""

import json
import re

import pytest

import botbattle
from botbattle.errors import UserError
from botbattle.execution.service import Execution
from botbattle.gamekit.folder import find_game
from botbattle.match.checks.positions.checking import check_positions
from botbattle.match.checks.positions.file import Position, read_positions
from botbattle.match.spec import Limits, MatchSpec
from botbattle.sandbox.probe import sandbox_problem
from tests.support.matches import SAY_OK, TESTS, run, variant_of, write

OPEN = "1;110220000"
OTHELLO = "1;00000000/00000000/00000000/00021000/00012000/00000000/00000000/00000000;d3,c4,f5,e6"


@pytest.fixture(scope="module")
def execution():
    with Execution(sandboxed=sandbox_problem() is None) as running:
        yield running


@pytest.fixture
def check(execution, tmp_path):
    def results(game, source, *positions, timeout_ms=30_000, **budget):
        folder = find_game(str(game))
        seat = execution.seat(folder, str(write(tmp_path, {"bot.py": source})))
        spec = MatchSpec(folder, (seat,), 1, {}, Limits(timeout_ms))
        return list(check_positions(execution.job().match, spec, positions, **budget))

    return results


def says(move):
    return f"while input():\n    print({move!r})\n"


def test_right_wrong_and_illegal_moves_and_faulty_positions(check):
    cases = [
        (Position(OPEN, right=[5, " 2"]), "passed", 'It played "2".'),
        (Position(OPEN, right=["5", "6"]), "failed", 'should play "5" or "6"'),
        (Position(OPEN, wrong=["2"]), "failed", "which is wrong"),
        (Position(OPEN, wrong=["2, 5"]), "passed", '"2, 5" is not even legal'),
        (Position("1;001200000", wrong=["5"]), "failed", "not legal. Cell 2 is already taken"),
        (Position(OPEN, right=["0"]), "unusable", 'right move "0" is not legal'),
        (Position(OPEN, right=["2"], wrong=[2]), "unusable", "both right and wrong"),
        (Position("110220000"), "unusable", "not one of this game"),
        (Position("2;111220000"), "unusable", "already over"),
        (Position(OPEN, options={"size": 4}), "unusable", "no option 'size'"),
        (Position(OPEN, players=3), "unusable", "not 3"),
    ]
    results = check("tic-tac-toe", says("2"), *(position for position, *_ in cases))
    for (_, state, words), result in zip(cases, results, strict=True):
        assert result.state == state and words in result.detail, result


def test_capitals_do_not_matter_only_where_the_game_lists_its_moves(check):
    pins = Position(OTHELLO, right=["d3"]), Position(OTHELLO, wrong=["d3"])
    assert [each.state for each in check("othello", says("D3"), *pins)] == ["passed", "failed"]
    pins = Position("any", right=["ok B"]), Position("any", right=["ok  b"])
    assert [each.state for each in check(SAY_OK, says("ok b"), *pins)] == ["failed", "passed"]


def test_a_board_with_a_slip_still_refuses_an_illegal_move_and_is_pointed_out(check):
    [result] = check("othello", says("a1"), Position(OTHELLO.removesuffix(",e6")))
    assert result.state == "failed" and result.detail.endswith(f"would write as: {OTHELLO}")


def test_where_all_are_sent_one_board_the_mover_is_the_one_that_is_judged(check, tmp_path):
    second_to_move = """
        def set_board(self, board): pass
        def get_player_for_current_turn(self): return 2
        def get_player_one_board(self): return "same"
        def get_player_two_board(self): return "same"
        def validate_move(self, move, player): return None if player == 2 else "Not your turn."
    """
    game = variant_of(SAY_OK, tmp_path / "game", second_to_move)
    assert check(game, says("ok"), Position("same"))[0].state == "passed"


def test_an_openspiel_board_says_what_is_legal(check):
    board = botbattle.simulate("openspiel:kuhn_poker", 1).board()
    pins = Position(board), Position(board, right=["bet"]), Position("0")
    results = check("openspiel:kuhn_poker", says("Raise"), *pins)
    assert [each.state for each in results] == ["failed", "unusable", "unusable"]
    assert check("openspiel:kuhn_poker", says("Bet"), pins[0])[0].state == "passed"


def test_each_position_has_a_new_process_which_is_sent_the_earlier_boards(check):
    counter = """
        import sys
        for count, board in enumerate(sys.stdin, 1):
            print("saw", board.strip(), file=sys.stderr)
            print(count // (board != "bad\\n"))
    """
    first, second, crashed, early = check(
        SAY_OK,
        counter,
        Position("c", earlier=["a", "b"], right=[3]),
        Position("d", right=[1]),
        Position("bad"),
        Position("e", earlier=["bad"]),
    )
    assert (first.state, first.log, second.state) == ("passed", ("saw c",), "passed")
    assert crashed.state == "failed" and "ZeroDivisionError" in crashed.log[-1]
    assert early.state == "failed" and early.detail.startswith("On earlier board 1, it ")


def test_a_bot_that_imports_the_rules_gets_the_positions_options_and_seats(check):
    source = """
        import botbattle
        input()
        sim = botbattle.simulate()
        print("N" if (sim.players, sim.game.options["walls"]) == (3, 0) else "S")
    """
    board = botbattle.simulate("light-cycles", players=3, options={"walls": 0}).board(2)
    position = Position(board, right=["N"], options={"walls": 0}, players=3)
    assert check("light-cycles", source, position)[0].state == "passed"


def test_positions_past_the_thinking_time_are_untried(check):
    source = "import time\nwhile input():\n    time.sleep(0.02)\n    print('ok')\n"
    results = check(SAY_OK, source, Position("a"), Position("b"), thinking_ms=0.001)
    assert [each.state for each in results] == ["passed", "untried"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1;110220000 2", "not a file of positions"),
        ("[" * 100_000, "not a file of positions"),
        ('{"format": 2}', "in format 2"),
        ('{"game": "othello", "positions": [{"board": ""}]}', "of othello, not of pig"),
        ('{"positions": []}', "1 to 1,000 positions, not 0"),
        ('{"positions": [{"board": ""}, {"board": "", "rigth": []}]}', "Position 2 .*rigth"),
        ('{"positions": [{"board": "\\ud800"}]}', "Position 1"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_explained(text, words):
    with pytest.raises(UserError, match=words):
        read_positions("p.json", text.encode(), "pig")


def test_the_manuals_file_in_the_terminal_as_windows_may_save_it(tmp_path):
    [text] = re.findall(r"```json\n(.*?)```", (TESTS.parent / "docs/arena.md").read_text(), re.S)
    file = write(tmp_path, {"positions.json": text.encode("utf-16")})
    flags = ["--positions", file, "--timeout-ms", 30_000]
    done = run("check", "tic-tac-toe", write(tmp_path, {"five.py": says("5")}), *flags)
    assert done.returncode == 1
    assert 'FAIL  Take the win: It played "5", and should play "2".' in done.stdout
    assert done.stdout.endswith(f"five passes 0 of {len(json.loads(text)['positions'])}.\n")
    assert "needs a bot" in run("check", "tic-tac-toe", *flags).stderr
