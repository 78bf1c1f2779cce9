"""`make openspiel` runs the checker on every game. These are the kinds of game, and the edges."""

import json
import sys
from random import Random

import pyspiel
import pytest
from pettingzoo.test import api_test, seed_test

import botbattle
from botbattle import UserError, simulate
from botbattle.gamekit.folder import find_game
from botbattle.gamekit.openspiel import registry
from botbattle.gamekit.openspiel.adapter import OpenSpielGame
from botbattle.gamekit.openspiel.pictures import picture
from tests.gamekit.openspiel_secrets import told_secret
from tests.games.playing import play
from tests.support.matches import STEADY, run, turns_in

RANDOM = "builtin:random"


def played_on(sim, turns=40):
    rng, boards = Random(0), []
    while not sim.over and len(boards) < turns:
        boards.append([sim.board(seat) for seat in sim.to_move])
        sim.step({seat: rng.choice(sim.legal_moves(seat)) for seat in sim.to_move})
    return boards


def test_at_least_eighty_are_listed_and_each_other_has_its_reason():
    listed = run("games", "--all").stdout
    assert listed.count("\nopenspiel:") == len(registry.titles()) >= 80
    assert "openspiel:chess: Chess" in listed and "openspiel:" not in run("games").stdout
    for game_id, why in registry.refusals().items():
        assert f"{game_id}:" not in listed
        with pytest.raises(UserError, match=why):
            find_game(game_id)


@pytest.mark.parametrize(
    ("name", "seats"), [("backgammon", 2), ("goofspiel", 3), ("hearts", 4), ("solitaire", 1)]
)
def test_a_match_is_played_out_and_its_seed_gives_the_same_boards(name, seats):
    match = play(f"openspiel:{name}", *[RANDOM] * seats, seed=3)
    assert match.reason == "rules", match.detail
    sim = simulate(f"openspiel:{name}", seed=3, players=seats)
    for message in match.messages[2:-2]:
        for turn in message["turns"]:
            assert turn["board"] == sim.board(turn["player"]) and "\n" not in turn["board"]
            board = json.loads(turn["board"])
            assert list(board) == ["player", "observation", "legal"]
            assert board["player"] == turn["player"] and turn["move"] in board["legal"]
        sim.step({turn["player"]: turn["move"] for turn in message["turns"]})
    assert match.scores == sim.scores == sim.game.state.returns()


@pytest.mark.parametrize("name", ["2048", "hanabi", "negotiation", "tarok"])
def test_chance_comes_from_the_seed_and_a_copy_keeps_it(name):
    sim = simulate(f"openspiel:{name}", seed=1)
    first = played_on(sim.copy())
    assert first == played_on(sim) == played_on(simulate(f"openspiel:{name}", seed=1))
    assert first != played_on(simulate(f"openspiel:{name}", seed=2))


def test_a_seat_sees_its_own_card_and_nothing_of_the_other():
    seen = {}
    for seed in range(40):
        sim = simulate("openspiel:kuhn_poker", seed)
        own, other = sim.game.state.history()
        view = sim.game.get_initial_game_state().seat_data[1]["board"]
        seen.setdefault(own, {})[other] = sim.board(1), view
    assert sim.game.hidden_information
    assert [(len(by_other), len({*by_other.values()})) for by_other in seen.values()] == [
        (2, 1)
    ] * 3
    assert len({each for by_other in seen.values() for each in by_other.values()}) == 3


@pytest.mark.parametrize("name", ["leduc_poker", "hearts", "liars_dice", "dark_chess"])
def test_positions_that_a_seat_cannot_tell_apart_look_the_same_to_it(name):
    secret, compared = told_secret(f"openspiel:{name}", games=5)
    assert secret is None and compared


@pytest.mark.parametrize("name", ["leduc_poker", "liars_dice"])
@pytest.mark.parametrize(
    ("method", "leak"),
    [
        ("_observation", lambda game, _: str(game.state.history()[:2])),
        ("get_legal_moves", lambda game, seat: [*game.actions(seat), f"{game.state}"]),
    ],
)
def test_a_secret_would_be_found_in_the_observation_or_the_moves(monkeypatch, name, method, leak):
    monkeypatch.setattr(OpenSpielGame, method, leak)
    monkeypatch.setattr(
        botbattle.Simulation, "legal_moves", lambda sim, at: [*sim.game.actions(at)]
    )
    assert "can tell these apart" in told_secret(f"openspiel:{name}", games=5)[0]


def test_the_starter_makes_a_chart():
    match = play("openspiel:kuhn_poker", "builtin:starter", RANDOM)
    assert "@plot choices 2" in turns_in(match.messages)[0]["stderr"]


def test_the_others_play_on_after_a_forfeit():
    match = play("openspiel:hearts", RANDOM, STEADY, RANDOM, RANDOM)
    assert (match.reason, match.ranks[1]) == ("rules", 4)
    assert [turn["player"] for turn in turns_in(match.messages)].count(2) == 1


def test_alone_a_forfeit_never_saves_points():
    match = play("openspiel:cliff_walking", STEADY)
    assert match.scores == [pyspiel.load_game("cliff_walking").min_utility()]
    assert 'Send one of these, without the quotation marks: "RIGHT"' in match.detail


def test_parameters_are_options():
    assert len(simulate("openspiel:go", options={"board_size": "5"}).legal_moves()) == 26


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("Chess", {}, "Did you mean openspiel:chess"),
        ("chess(chess960=true)", {}, "botbattle games --all"),
        ("../x", {}, "no game called"),
        ("go", {"board_size": 99}, "cannot play go with board_size=99"),
        ("hex", {"num_rows": 40_000, "num_cols": 40_000}, "cannot play hex"),
        ("connect_four", {"rows": 0}, "cannot play connect_four"),
        ("bargaining", {"instances_file": "notes.txt"}, "no option 'instances_file'"),
        ("tarok", {"rng_seed": 1}, "no option 'rng_seed'"),
    ],
)
def test_bad_input_is_refused_and_crashes_nothing(name, options, words):
    with pytest.raises(UserError, match=words):
        simulate(f"openspiel:{name}", options=options)


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspiel", None)
    with pytest.raises(UserError, match=r"\.\[openspiel\]"):
        find_game("openspiel:chess")


def test_a_person_is_shown_a_picture_and_the_moves():
    told = run("play", "openspiel:chess", "human", "human", input="f3\ne5\ng4\nQh4#\n").stdout
    assert "8  r n b q k b n r" in told and "Legal moves:  a3  a4" in told
    assert '"observation"' not in told and "Player 1 (Person 1) wins" in told


def test_shogi_is_drawn_and_other_text_is_left_alone():
    rows = picture("8+P/9/9/9/9/9/9/9/4K4 b - 1").splitlines()
    assert [rows[0][-6:], rows[9][-6:], rows[-1]] == ["  . +P", "  2  1", "b - 1"]
    assert picture("1/2/3/4/5/6/7/8") == "1/2/3/4/5/6/7/8"


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", ["leduc_poker", "goofspiel"])
def test_it_is_an_environment_too(name):
    api_test(botbattle.pettingzoo_env(f"openspiel:{name}"), num_cycles=20)
    seed_test(lambda: botbattle.pettingzoo_env(f"openspiel:{name}"))
