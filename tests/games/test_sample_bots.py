import subprocess

import pytest

import botbattle
from botbattle.gamekit.folder import find_game
from botbattle.gamekit.samples import starters
from tests.games.playing import GAMES
from tests.support.matches import moves, turns

STRICT_COMPILERS = {
    "c": "gcc -std=c17 -O2 -Wall -Wextra -Wpedantic -Werror -c",
    "cpp": "g++ -std=c++20 -Wall -Wextra -Wpedantic -Werror -fsyntax-only",
    "java": "javac --release 11 -Xlint:all,-options -Werror -d .",
    "rust": "rustc --edition=2021 -Dwarnings --emit=metadata",
}


def needing(languages):
    return [pytest.param(name, marks=pytest.mark.needs(name)) for name in languages]


def play(game_id, *bots, seed=1, **options):
    # A generous clock, so that a busy machine cannot decide a match.
    match = botbattle.play(game_id, *bots, seed=seed, options=options, timeout_ms=30_000)
    assert match.reason == "rules", match.detail
    return match


@pytest.mark.parametrize("game_id", GAMES)
@pytest.mark.parametrize("language", needing(["python", "javascript", *STRICT_COMPILERS]))
def test_a_starter_plays_both_seats_like_the_others_and_logs_its_print(game_id, language):
    starter = starters(find_game(game_id))[language]
    largest = {"columns": 12, "rows": 10} if game_id == "connect-four" else {}
    for options in ({}, largest) if largest else ({},):
        match = play(game_id, starter, starter, **options)
        in_python = play(game_id, "builtin:starter", "builtin:starter", **options)
        for seat in (1, 2):
            assert moves(match, seat) == moves(in_python, seat)
            assert {len(turn["stderr"]) for turn in turns(match, seat)} == {1}


@pytest.mark.parametrize("game_id", GAMES)
@pytest.mark.parametrize("language", needing(STRICT_COMPILERS))
def test_a_starter_compiles_with_no_warning(game_id, language, tmp_path):
    command = [*STRICT_COMPILERS[language].split(), starters(find_game(game_id))[language]]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("game_id", "stronger", "weaker", "games"),
    [
        ("save-the-island", "greedy", "random", 6),
        ("save-the-island", "planner", "random", 6),
        ("save-the-island", "planner", "greedy", 16),
        ("tic-tac-toe", "blocker", "random", 10),
        ("tic-tac-toe", "perfect", "random", 6),
        ("connect-four", "blocker", "random", 6),
        ("connect-four", "lookahead", "random", 4),
        ("connect-four", "lookahead", "blocker", 6),
        ("connect-four", "expert", "random", 2),
        ("connect-four", "expert", "lookahead", 2),
    ],
)
def test_a_stronger_opponent_wins_most_games(game_id, stronger, weaker, games):
    wins = 0
    for seed in range(games):
        seat = seed % 2 + 1
        bots = (stronger, weaker) if seat == 1 else (weaker, stronger)
        wins += play(game_id, *(f"builtin:{bot}" for bot in bots), seed=seed).winner == seat
    assert wins > games / 2
