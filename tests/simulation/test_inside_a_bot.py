import itertools

import pytest

import botbattle
from tests.games.playing import play
from tests.support.matches import BIDS, TESTS, turns, turns_in, variant_of, write

SHARING = """
def set_board(self, board):
    self.round = int(board.split(";")[1])
"""
TELLS = """
import sys
from botbattle import simulate
for line in sys.stdin:
    sim = simulate(board=line)
    print(sim.players, sim.game.options, sim.game.round, file=sys.stderr)
    print(1)
"""


def test_the_example_search_holds_a_perfect_player():
    match = play("tic-tac-toe", "builtin:perfect", TESTS.parent / "examples/mcts.py")
    assert (match.outcome, match.reason) == ("draw", "rules"), match.detail


@pytest.mark.parametrize("allowed_by", ["game", "match", None])
def test_a_game_or_a_match_allows_it(tmp_path, allowed_by):
    game = variant_of(BIDS, tmp_path, SHARING + "rules_in_bots = True" * (allowed_by == "game"))
    bot = write(tmp_path / "bot", {"tells.py": TELLS})
    match = botbattle.play(
        game, bot, bot, bot, options={"die": 2}, rules_in_bots=allowed_by == "match"
    )
    if allowed_by:
        assert turns(match)[-1]["stderr"] == ["3 {'rounds': 3, 'die': 2} 2"]
    else:
        assert match.reason == "crash" and "--rules-in-bots" in match.detail


def test_it_is_given_neither_the_seed_nor_a_hidden_hand_nor_another_game(tmp_path):
    source = """
    import os, pathlib, sys, botbattle
    line = input()
    files = pathlib.Path(botbattle.__file__).parent.rglob("*.*")
    print(os.environ, [f for f in files if b"987654321987" in f.read_bytes()], file=sys.stderr)
    print(len({botbattle.simulate(board=line).board(2) for _ in range(20)}), file=sys.stderr)
    try:
        botbattle.simulate("othello")
    except botbattle.UserError as error:
        print(error, file=sys.stderr)
    """
    bot = write(tmp_path, {"looks.py": source})
    match = play("save-the-island", bot, "builtin:random", seed=987654321987)
    seen, hands, refusal = turns(match, 1)[0]["stderr"]
    assert "987654321987" not in seen and seen.endswith(" []")
    assert int(hands) > 10
    assert "only the game that it is playing, save-the-island" in refusal


def test_its_new_tiles_are_guesses_and_not_those_of_the_match(tmp_path):
    source = """
    import os, sys
    from botbattle import simulate
    for line in sys.stdin:
        for seed in (None, int(os.environ["BOTBATTLE_SEED"])):
            sim = simulate(seed=seed, board=line)
            sim.step(move := sim.legal_moves()[0])
            print(sim.board(), file=sys.stderr)
        print(move)
    """
    played = turns_in(play("tile-merge", write(tmp_path, {"guesses.py": source}), seed=5).messages)
    pairs = [*itertools.pairwise(played[:21])]
    for guess in (0, 1):
        assert sum(now["stderr"][guess] == then["board"] for now, then in pairs) < len(pairs) / 2
