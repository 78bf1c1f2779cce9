"""Finding out who won, which the interface does not say."""

import pytest

import botbattle
from botbattle.gamekit.interface import UNKNOWN_WINNER
from tests.java_games.games import factory_of, obey, reciter, small_game, started

pytestmark = pytest.mark.needs("java", "json-simple")


@pytest.mark.parametrize(
    ("written", "winner"),
    [
        ("1", 1),
        ("2", 2),
        ('"2"', 2),
        ('"player1"', 1),
        ('"Player 2"', 2),
        ("0", None),
        ("-1", None),
        ("3", None),
        ("null", None),
        ('"draw"', None),
        ('"Red"', UNKNOWN_WINNER),
    ],
)
def test_a_top_level_winner_in_the_final_state(obedient, written, winner):
    obedient.update_board(f'end "winner":{written}', 1)
    assert obedient.get_winner() == winner


def test_with_no_winner_named_the_outcome_is_unknown_and_says_what_to_add(tmp_path):
    match = obey(tmp_path, ["end"])
    assert (match.outcome, match.winner) == ("unknown", None)
    assert "int getWinner()" in match.detail


def test_a_private_inherited_get_winner_outranks_the_final_state(tmp_path):
    source = """
        public class Game extends Parent {
            public String getFinalGameStateJSON() { return "{\\"winner\\": 1}"; }
        }
        abstract class Parent extends Base {
            private int getWinner() { return moves; }
            private int getWinner(int unrelated) { return 1; }
        }
    """
    with factory_of(small_game(tmp_path, source)) as factory:
        game, winners = started(factory), []
        for _ in range(4):
            winners.append(game.get_winner())
            game.update_board("move", 1)
    assert winners == [None, 1, 2, None]


def test_a_static_get_winner_and_fields_that_set_the_limits(tmp_path):
    source = """
        public class Game extends Base {
            private static final int maxInvalidMoves = 3;
            private int maxTurns;
            public void initializeGame(GameType type) { maxTurns = 4; }
            public String validateMove(String m, int p) { return m.equals("no") ? "No." : null; }
            public void updateBoard(String move, int p) { moves += move.equals("end") ? 1 : 0; }
            static int getWinner() { return 2; }
        }
    """
    game = small_game(tmp_path, source)

    def play(move):
        bot = reciter(tmp_path, move, [move])
        return botbattle.play(game, bot, bot)

    ended, endless, refused = play("end"), play("on"), play("no")
    assert (ended.winner, ended.reason) == (2, "rules")
    assert (endless.reason, endless.turns) == ("turn_limit", 4)
    assert [m["messageType"] for m in refused.messages].count("invalidMove") == 3
