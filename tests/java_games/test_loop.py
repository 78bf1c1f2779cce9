"""What a Java game is asked and handed, and what becomes of its answers."""

import json

import pytest

import botbattle
from botbattle.errors import GameError
from botbattle.match.rules import NO_MOVE
from tests.java_games.games import OBEDIENT, obey, reciter
from tests.support.matches import of_type, run, write

pytestmark = pytest.mark.needs("java", "json-simple")


def asking(board, timeout="getBotTimeoutInMilliseconds"):
    return ["isGameOver", "getPlayerForCurrentTurn", board, timeout]


def accepting(player):
    return [f"validateMove {player}", f"updateBoard {player}", f"getMidGameStateJSON {player}"]


def test_the_game_gets_the_original_loops_calls_and_no_others(tmp_path):
    match = obey(tmp_path, ["bad", "fine"], ['end "winner":2'])
    assert match.messages[-2]["gameData"] == [
        "initializeGame BOT_VS_BOT",
        "getInitialGameStateJSON",
        *asking("getPlayerOneBoard"),
        "validateMove 1",
        *asking("getPlayerOneBoard"),
        *accepting(1),
        *asking("getPlayerTwoBoard"),
        *accepting(2),
        "isGameOver",
        "getFinalGameStateJSON",
    ]
    assert (match.outcome, match.winner, match.turns) == ("win", 2, 2)


def test_a_replay_has_the_games_name_and_is_not_reproducible(tmp_path):
    start = obey(tmp_path, ["end"]).messages[0]
    assert (start["game"]["name"], start["reproducible"]) == ("Obedient", False)


def test_a_bot_is_told_the_games_time_limit(tmp_path):
    source = "import os; input(); print('end \"limit\":' + os.environ['BOTBATTLE_TIMEOUT_MS'])"
    bot = write(tmp_path, {"bot.py": source + "; input()"})
    assert botbattle.play(OBEDIENT, bot, bot).messages[-2]["limit"] == 20_000


def test_a_state_may_span_lines_and_nothing_is_filled_in(tmp_path):
    assert obey(tmp_path, ["end"]).messages[1] == {
        "messageType": "initialGameState",
        "gameMessageType": "initialGamestate",
        "gameData": {"games": 1, "half": 0.5, "property": None},
    }


def test_the_move_and_the_log_arrive_as_json(tmp_path):
    first, second = of_type(obey(tmp_path, ["move;4"], log=["a/b", "é"]), "midGameState")
    assert first["gameData"]["rawMove"] == r'"Player 1: \"move;4\""'
    assert first["gameData"]["rawStderr"] == r'["Player 1: \"a\/b\"","Player 1: \"é\""]'
    assert first["debugData"]["stdout"] == 'Player 1: "move;4"'
    assert second["gameData"]["rawStderr"] == "[]"


def test_a_move_is_escaped_exactly_as_json_simple_would(obedient):
    move = "escape \\u001f\\/😀" + "".join(map(chr, range(0x2200)))
    obedient.update_board(move, 1)
    data = obedient.get_mid_game_state(move, [], 1).game_data
    assert data["rawMove"] == data["note"]


def test_a_state_that_is_not_json_is_a_game_error_that_shows_where(tmp_path):
    match = obey(tmp_path, ['state {|"a": 1,|"b": oops}'])
    assert (match.outcome, match.reason) == ("void", "game_error")
    assert "getMidGameStateJSON returned text that is not JSON" in match.detail
    assert match.detail.endswith('at line 3, column 6:\n    "b": oops}\n         ^')


@pytest.mark.parametrize(
    ("state", "complaint"),
    [
        ("nothing", "returned null, but must return a JSON object"),
        ("[1]", r"returned \[1\], but must return a JSON object"),
        ('{"NaN": NaN}', "JSON has no NaN at line 1, column 9"),
        ("{} {}", "Extra data at line 1, column 4"),
        ("", "at line 1, column 1"),
    ],
)
def test_other_states_that_are_no_json_object(obedient, state, complaint):
    obedient.update_board(f"state {state}", 1)
    with pytest.raises(GameError, match=complaint):
        obedient.get_mid_game_state("move", [], 1)


def test_half_a_surrogate_pair_and_a_turn_key_do_not_spoil_the_stream(tmp_path):
    final = obey(tmp_path, [r'end "text":"\ud83d\ude00 \ud83d","turn":7']).messages[-2]
    assert final["text"] == "😀 ?"
    assert "turn" not in final


def test_a_bot_that_the_game_never_disqualifies_gets_ten_tries(tmp_path):
    match = obey(tmp_path, ["bad"])
    assert len(of_type(match, "invalidMove")) == 10
    assert (match.winner, match.reason) == (2, "invalid_move")


def test_the_game_may_disqualify_sooner(tmp_path):
    match = obey(tmp_path, ["bad twice"])
    assert len(of_type(match, "invalidMove")) == 2
    assert (match.winner, match.reason) == (2, "invalid_move")


def test_throwing_on_a_null_move_is_a_refusal(tmp_path):
    dead = write(tmp_path, {"dead.py": "raise SystemExit(1)"})
    match = botbattle.play(OBEDIENT, dead, reciter(tmp_path, "other", ["end"]))
    assert of_type(match, "invalidMove")[0]["reason"] == NO_MOVE
    assert (match.winner, match.reason) == (2, "crash")


def test_a_human_plays_as_player_two_and_needs_no_board(tmp_path):
    bot = reciter(tmp_path, "bot", ["fine"])
    done = run("play", OBEDIENT, bot, "human", "--json", input='bad\nend "winner":2\n')
    *_, asks, refused, _, final, result = map(json.loads, done.stdout.splitlines())
    assert asks["enableHumanInput"] is True
    assert (refused["humanOrBot"], refused["reason"]) == ("human", "That is a bad move.")
    assert final["gameData"][0] == "initializeGame BOT_VS_HUMAN"
    assert final["gameData"][9:13] == asking("getPlayerTwoBoard", "getHumanTimeoutInMilliseconds")
    assert result["winner"] == 2


def test_a_human_cannot_be_player_one(tmp_path):
    with pytest.raises(botbattle.UserError, match="human as player 2 only"):
        botbattle.play(OBEDIENT, "human", reciter(tmp_path, "bot", ["end"]))
