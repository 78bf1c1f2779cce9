"""The built-in games' bots, as real processes."""

from pathlib import Path

import pytest

import botbattle
from botbattle.gamekit.folder import find_game
from botbattle.gamekit.samples import starters
from botbattle.match.replay import read_replay
from tests.support.matches import turns

GAMES = ["save-the-island", "tic-tac-toe", "connect-four"]
LANGUAGES = ["python", "java", "c", "cpp", "javascript", "rust"]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "language", [pytest.param(name, marks=pytest.mark.needs(name)) for name in LANGUAGES]
)
def test_a_starter_plays_both_seats_and_its_prints_go_to_the_log(game, language):
    starter = starters(find_game(game))[language]
    match = botbattle.play(game, starter, starter, seed=2)
    assert match.reason == "rules"
    assert all(turn["stderr"] for seat in (1, 2) for turn in turns(match, seat))


@pytest.mark.parametrize(
    ("game", "stronger", "weaker", "seeds"),
    [
        ("save-the-island", "greedy", "random", 10),
        ("save-the-island", "planner", "starter", 5),
        ("tic-tac-toe", "perfect", "random", 5),
        ("connect-four", "blocker", "random", 5),
        ("connect-four", "lookahead", "blocker", 3),
        ("connect-four", "expert", "lookahead", 1),
    ],
)
def test_the_stronger_opponent_wins_more(game, stronger, weaker, seeds):
    bots, lead = [f"builtin:{stronger}", f"builtin:{weaker}"], 0
    for seed in range(seeds):
        for seat, order in ((1, bots), (2, bots[::-1])):
            lead += {seat: 1, None: 0}.get(botbattle.play(game, *order, seed=seed).winner, -1)
    assert lead > 0


def course(messages):
    return [
        {key: message.get(key) for key in ("gameData", "animatableEvents", "debugData", "winner")}
        for message in messages
    ]


@pytest.mark.parametrize("game", GAMES)
def test_a_stored_playthrough_pins_the_game(game):
    """To store another: botbattle play GAME builtin:random builtin:random --seed 1 -o FILE"""
    stored = read_replay(Path(__file__).with_name("playthroughs") / f"{game}.jsonl.gz")
    match = botbattle.play(game, "builtin:random", "builtin:random", seed=1)
    assert course(match.messages) == course(stored)
