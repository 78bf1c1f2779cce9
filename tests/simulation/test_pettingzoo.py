import copy
import pickle
import subprocess
import sys

import pytest
from pettingzoo.test import api_test, seed_test

import botbattle
from botbattle import UserError, pettingzoo_env, simulate
from tests.games.playing import GAMES, play, seats_of
from tests.support.matches import SAY_OK, TESTS

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # As of an empty board's zeros.


def rewards_after(env, moves, seed=1):
    env.reset(seed=seed)
    for move in moves:
        env.step(env.moves.index(move))
    rewards = {}
    for agent in env.agent_iter():
        _, rewards[agent], terminated, _, _ = env.last()
        assert terminated
        env.step(None)
    return rewards


@pytest.mark.parametrize("game_id", GAMES)
def test_pettingzoos_own_tests_pass(game_id):
    for players in set(seats_of(game_id)):
        api_test(pettingzoo_env(game_id, players=players), num_cycles=200)
        seed_test(lambda players=players: pettingzoo_env(game_id, players=players))


def test_a_win_a_draw_and_an_illegal_action():
    env = pickle.loads(pickle.dumps(pettingzoo_env("tic-tac-toe").unwrapped))
    assert rewards_after(env, "03142") == {"player_1": 1, "player_2": -1}
    assert rewards_after(env, "012435768") == {"player_1": 0, "player_2": 0}
    assert rewards_after(env, "00") == {"player_1": 0, "player_2": -1}
    env.reset()
    with pytest.raises(UserError, match="from 0 to 8, not 9"):
        env.step(9)


@pytest.mark.parametrize("game_id", ["tile-merge", "light-cycles", "openspiel:backgammon"])
def test_a_deep_copy_plays_on_from_the_same_position_by_itself(game_id):
    def play_on(env, steps):
        seen = []
        for _ in range(steps):
            observation, reward, *_ = env.last()
            seen.append((env.agent_selection, observation["observation"].tolist(), reward))
            env.step(int(observation["action_mask"].argmax()))
        return seen

    env = pettingzoo_env(game_id)
    env.reset(seed=3)
    play_on(env, 1)
    assert play_on(copy.deepcopy(env), 3) == play_on(env, 3)


def test_each_sees_the_board_from_their_own_side():
    env = pettingzoo_env("tic-tac-toe", render_mode="ansi")
    env.reset()
    env.step(5)
    first, second = env.observe("player_1"), env.observe("player_2")
    assert (first["observation"][1, 2].tolist(), second["observation"][1, 2].tolist()) == (
        [1, 0],
        [0, 1],
    )
    assert (first["action_mask"].sum(), second["action_mask"].tolist().index(0)) == (0, 5)
    assert env.render() == "000001000"


def test_a_move_of_the_same_turn_is_not_seen():
    env = pettingzoo_env("light-cycles")
    env.reset(seed=1)
    before = env.observe("player_2")["observation"]
    env.step(0)
    assert env.agent_selection == "player_2"
    assert (env.observe("player_2")["observation"] == before).all()


def test_alone_the_rewards_add_up_to_the_score_and_a_seed_decides_later_games():
    env, total = pettingzoo_env("tile-merge"), 0
    env.reset(seed=4)
    assert env.simulation.board() == simulate("tile-merge", seed=4).board()
    for _ in env.agent_iter():
        seen, reward, terminated, _, _ = env.last()
        total += reward
        env.step(None if terminated else seen["action_mask"].argmax())
    assert [total] == env.simulation.scores != [0]

    def later_boards():
        env.reset(seed=4)
        return [env.reset() or env.simulation.board() for _ in range(3)]

    assert later_boards() == later_boards() and len(set(later_boards())) == 3


def test_what_is_missing_is_named(monkeypatch):
    with pytest.raises(UserError, match="needs get_legal_moves and get_all_moves and get_obs"):
        pettingzoo_env(SAY_OK)
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(UserError, match=r"\.\[rl\]"):
        botbattle.pettingzoo_env("othello")


def test_the_example_learns_and_its_bot_plays(tmp_path):
    bot, example = tmp_path / "learnt.py", TESTS.parent / "examples/learn_tic_tac_toe.py"
    subprocess.run([sys.executable, example, bot, "6000"], check=True, capture_output=True)
    winners = [play("tic-tac-toe", bot, "builtin:random", seed=seed).winner for seed in range(10)]
    assert winners.count(1) >= 9
