import copy
from random import Random

import numpy
import pytest

import botbattle
from botbattle import UserError, simulate
from botbattle.errors import GameError
from tests.games.cases import cases_of
from tests.games.playing import GAMES, play, seats_of
from tests.support.matches import BIDS, SAY_OK, TESTS, variant_of, write, write_zip

every_game = pytest.mark.parametrize("game_id", GAMES)


def positions(sim, seed=0):
    """Plays at random, and yields before each turn."""
    rng = Random(seed)
    while not sim.over:
        yield sim
        sim.step({seat: rng.choice(sim.legal_moves(seat)) for seat in sim.to_move})


def boards_to_the_end(sim):
    return [sim.game.get_complete_board() for _ in positions(sim)], sim.ranks, sim.scores


@every_game
def test_it_shows_the_boards_of_the_real_match(game_id):
    bots = [f"builtin:{name}" for name in cases_of(game_id).GOLDEN]
    match, sim = play(game_id, *bots, seed=5), simulate(game_id, seed=5, players=len(bots))
    for message in match.messages:
        if message["messageType"] == "midGameState":
            turns = message.get("turns") or [message["turn"]]
            assert sim.ranks is None
            assert {seat: sim.board(seat) for seat in sim.to_move} == {
                turn["player"]: turn["board"] for turn in turns
            }
            sim.step({turn["player"]: turn["move"] for turn in turns})
    assert (sim.over, sim.to_move, sim.legal_moves()) == (True, [], [])
    assert (sim.ranks, sim.scores, sim.turns) == (match.ranks, match.scores, match.turns)


@every_game
def test_the_legal_moves_are_all_those_that_the_game_accepts(game_id):
    for seed in range(5):
        for sim in positions(simulate(game_id, seed), seed):
            for seat in sim.to_move:
                moves = sim.game.get_all_moves()
                accepted = [move for move in moves if sim.game.validate_move(move, seat) is None]
                assert sorted(sim.legal_moves(seat)) == sorted(accepted) != []


@every_game
def test_a_copy_has_the_same_luck_and_leaves_the_original_alone(game_id):
    sim = simulate(game_id, seed=3)
    expected = boards_to_the_end(simulate(game_id, seed=3))
    for twin in (sim.copy(), copy.copy(sim), copy.deepcopy(sim).copy(), sim):
        assert boards_to_the_end(twin) == expected


def test_a_copy_with_a_seed_has_other_luck():
    sim = simulate("tile-merge", seed=3)
    assert sim.copy(seed=1).board() == sim.board()
    first, again, other = (boards_to_the_end(sim.copy(seed=seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_a_copy_is_independent_whatever_the_game_keeps_its_dice_in(tmp_path):
    body = """
    def initialize_game(self, game_type):
        class Cup:
            rng = None
        self.round, self.totals, self.cup = 0, [0], Cup()
        self.cup.rng = self.rng
        self.dice = [lambda: self.rng.random(), self.rng.random, lambda: self.cup.rng.random()]
    def update_board(self, moves):
        self.totals[0] += sum(die() for die in self.dice)
    """
    sim = simulate(variant_of(BIDS, tmp_path, body), seed=1)
    twins = [sim.copy(), sim.copy().copy(), sim]
    for twin in twins:
        twin.step("0")
    rng = Random(1)
    assert [twin.scores for twin in twins] == [[sum(rng.random() for _ in range(3))]] * 3


def test_a_game_that_cannot_be_copied_says_so_and_still_plays(tmp_path):
    body = "def __init__(self): self.cards = (card for card in 'abc')"
    sim = simulate(variant_of(BIDS, tmp_path, body))
    sim.step("1")
    assert sim.turns == 1
    with pytest.raises(GameError, match=r"cannot be copied.*generator"):
        sim.copy()


@every_game
def test_a_board_is_enough_to_play_on_from(game_id):
    for seed in range(3):
        real = simulate(game_id, seed, players=seats_of(game_id)[seed % 2])
        for _ in positions(real, seed):
            seat = real.to_move[-1]
            made_up = simulate(game_id, board=real.board(seat) + "\n")
            assert (made_up.board(seat), made_up.to_move) == (real.board(seat), real.to_move)
            assert made_up.players == real.players
            assert set(made_up.legal_moves(seat)) - {"shuffle"} == set(real.legal_moves(seat)) - {
                "shuffle"
            }
            if game_id not in ("save-the-island", "tile-merge"):  # The rest leave nothing out.
                assert boards_to_the_end(made_up) == boards_to_the_end(real.copy())
        last = simulate(game_id, board=real.board(1))
        assert (last.over, last.ranks) == (True, real.ranks)


def test_what_a_board_hides_is_made_up_afresh():
    board = simulate("save-the-island", seed=1).board(1)
    assert len({simulate("save-the-island", seed, board=board).board(2) for seed in range(9)}) > 5


@every_game
@pytest.mark.parametrize("board", ["", "1", "1;", "1;0/;", "3;000000000", "1;111110000", "²;;;"])
def test_what_is_no_board_is_refused(game_id, board):
    with pytest.raises(UserError, match=r"is not a board of [^.]*\. [A-Z]"):
        simulate(game_id, board=board)


@every_game
@pytest.mark.parametrize("move", ["nonsense", "", None, 99, [], {9: "1"}])
def test_an_illegal_move_changes_nothing(game_id, move):
    sim = simulate(game_id, seed=3)
    with pytest.raises(UserError):
        sim.step(move)
    assert sim.turns == 0
    assert boards_to_the_end(sim) == boards_to_the_end(simulate(game_id, seed=3))


def test_a_refusal_changes_nothing_even_in_a_game_that_ends_itself_over_one(tmp_path):
    body = """
    def validate_move(self, move, player):
        if move != "ok":
            self.turn = 99
            return "Out!"
    """
    sim = simulate(variant_of(SAY_OK, tmp_path, body))
    with pytest.raises(UserError, match=r'Player 1 cannot play "no"\. Out!'):
        sim.step("no")
    sim.step("ok")
    assert (sim.board(), sim.to_move) == ("1", [2])


def test_moves_are_read_as_a_bots_are_and_lists_are_the_callers_own():
    sim = simulate("tic-tac-toe")
    sim.legal_moves().clear()
    sim.to_move.clear()
    assert (len(sim.legal_moves(1)), sim.legal_moves(2)) == (9, [])
    for move in (0, " 3\n", {1: 1}, "4", "2"):
        sim.step(move)
    assert (sim.board(2), sim.ranks, sim.scores) == ("2;111220000", [1, 2], None)
    with pytest.raises(UserError, match="The game is over"):
        sim.step("8")


def test_seats_that_move_at_once_all_need_a_move():
    sim = simulate("light-cycles", players=3)
    with pytest.raises(UserError, match=r"step\(\{1: move, 2: move, 3: move\}\)"):
        sim.step("N")
    with pytest.raises(UserError, match="Player 3 cannot play"):
        sim.step({1: "N", 2: "N", 3: "up"})
    assert sim.scores == [0, 0, 0]


def test_the_turn_limit_is_a_draw(tmp_path):
    sim = simulate(variant_of(SAY_OK, tmp_path, "max_turns = 1"))
    sim.step("ok")
    assert (sim.over, sim.ranks) == (True, [1, 1])


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: simulate(), "Name the game"),
        (lambda: simulate("chess"), "no game called 'chess'"),
        (lambda: simulate(TESTS.parent / "examples/frog-race"), "only Python games"),
        (lambda: simulate("othello", seed=-1), "The seed must be"),
        (lambda: simulate("othello", players=3), "is for 2 players, not 3"),
        (lambda: simulate("othello", options={"size": 4}), "no option 'size'"),
        (lambda: simulate("connect-four", options={"rows": 99}), "from 4 to 10"),
        (lambda: simulate("othello").board(3), "a player from 1 to 2"),
        (lambda: simulate("light-cycles").legal_moves(), "Players 1 and 2 move at once"),
        (lambda: simulate(SAY_OK).legal_moves(1), "needs a get_legal_moves"),
        (lambda: simulate(SAY_OK, board="0"), "has no set_board"),
    ],
)
def test_bad_input_says_what_to_do(call, words):
    with pytest.raises(UserError, match=words):
        call()


def test_numpys_whole_numbers_will_do():
    one, three = numpy.int64(1), numpy.int64(3)
    sim = simulate("light-cycles", seed=one, players=three).copy(seed=one)
    assert sim.board(three) == simulate("light-cycles", seed=1, players=3).board(3)
    assert (sim.legal_moves(one), type(sim.game.player_count)) == (["N", "E", "S", "W"], int)


def test_an_older_games_helper_of_the_same_name_does_no_harm(tmp_path):
    sim = simulate(variant_of(SAY_OK, tmp_path, "def get_legal_moves(self): return {1, 2}"))
    sim.step("ok")
    assert sim.to_move == [2]


def test_games_with_files_of_one_name_stay_apart_and_an_edit_is_seen(tmp_path):
    code = (SAY_OK / "game.py").read_text() + "    from words import get_player_one_board\n"

    def files(word):
        return {"game.py": code, "words.py": f"def get_player_one_board(self): return {word!r}"}

    folder = write(tmp_path / "one", files("one")).parent
    zipped = write_zip(tmp_path / "two.zip", files("two"))
    assert [simulate(game).board(1) for game in (folder, zipped, folder)] == ["one", "two", "one"]
    write(folder, files("three"))
    assert simulate(folder).board(1) == "three"
    assert sorted(path.name for path in folder.iterdir()) == ["game.py", "words.py"]
    assert isinstance(simulate(folder), botbattle.Simulation)
