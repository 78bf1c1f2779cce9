import shutil
import subprocess

import pytest

from botbattle.gamekit.folder import find_game
from botbattle.gamekit.samples import starters
from tests.games import playing
from tests.games.cases import cases_of
from tests.games.playing import GAMES, seats_of
from tests.support.matches import moves, run, turns

STRICT_COMPILERS = {
    "c": "gcc -std=c17 -O2 -Wall -Wextra -Wpedantic -Werror -c",
    "cpp": "g++ -std=c++20 -Wall -Wextra -Wpedantic -Werror -fsyntax-only",
    "java": "javac --release 11 -Xlint:all,-options -Werror -d .",
    "rust": "rustc --edition=2021 -Dwarnings --emit=metadata",
}


def needing(languages, *marks):
    return [pytest.param(name, marks=[pytest.mark.needs(name), *marks]) for name in languages]


def play(game_id, *bots, **settings):
    match = playing.play(game_id, *bots, **settings)
    assert match.reason == "rules", match.detail
    return match


def drawings(match, seat):
    """In each turn, a starter logs one ordinary line and then one drawing."""
    _, drawn = zip(*(turn["stderr"] for turn in turns(match, seat)), strict=True)
    assert all(line.startswith("@") for line in drawn)
    return drawn


def tables(game_id):
    """The fewest seats at the usual board, and the most at the largest."""
    fewest, most = seats_of(game_id)
    largest = getattr(cases_of(game_id), "LARGEST", {})
    return [(fewest, {}), (most, largest)] if largest or most > fewest else [(fewest, {})]


def beats(game_id, stronger, weaker, seed):
    stronger, weaker, seats = f"builtin:{stronger}", f"builtin:{weaker}", seats_of(game_id)[0]
    if seats == 1:
        return play(game_id, stronger, seed=seed).scores > play(game_id, weaker, seed=seed).scores
    bots = [stronger if seat == seed % seats else weaker for seat in range(seats)]
    return play(game_id, *bots, seed=seed).winner == seed % seats + 1


@pytest.mark.parametrize("game_id", GAMES)
@pytest.mark.parametrize(
    "language",
    needing(["python", "javascript", "c"]) + needing(["cpp", "java", "rust"], pytest.mark.slow),
)
def test_a_starter_plays_every_seat_like_the_others_and_logs_and_draws(game_id, language):
    starter = starters(find_game(game_id))[language]
    for seats, options in tables(game_id):
        match = play(game_id, *[starter] * seats, **options)
        in_python = play(game_id, *["builtin:starter"] * seats, **options)
        for seat in range(1, seats + 1):
            assert moves(match, seat) == moves(in_python, seat)
            assert drawings(match, seat) == drawings(in_python, seat)


@pytest.mark.toolchains
@pytest.mark.parametrize("game_id", GAMES)
@pytest.mark.parametrize("language", needing(STRICT_COMPILERS))
def test_a_starter_compiles_with_no_warning(game_id, language, tmp_path):
    command = [*STRICT_COMPILERS[language].split(), starters(find_game(game_id))[language]]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("game_id", "stronger", "weaker", "games"),
    [(game_id, *pair) for game_id in GAMES for pair in cases_of(game_id).STRONGER],
)
@pytest.mark.slow
def test_a_stronger_opponent_wins_most_games(game_id, stronger, weaker, games):
    assert sum(beats(game_id, stronger, weaker, seed) for seed in range(games)) > games / 2


@pytest.mark.parametrize("game_id", GAMES)
@pytest.mark.slow
def test_the_rules_pass_the_checker(game_id, tmp_path):
    """With only the two quickest bots, since it plays every one that it finds."""
    game = shutil.copytree(find_game(game_id).path, tmp_path / game_id)
    for bot in (game / "bots").iterdir():
        if bot.is_file() and bot.name not in ("random.py", "starter.py"):
            bot.unlink()
    done = run("check", game, "--timeout-ms", 30_000)
    assert done.returncode == 0, done.stdout


@pytest.mark.toolchains
@pytest.mark.parametrize("game_id", GAMES)
def test_the_whole_game_passes_the_checker(game_id):
    done = run("check", game_id)
    assert done.returncode == 0, done.stdout
