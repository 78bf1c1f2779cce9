import json

import pytest

from tests.support.matches import PROGRAMS, STEADY, run, variant_of_say_ok, write

# Like a game that deals an opening only between bots.
DEALT = """
def get_player_one_board(self):
    if self.turn == 0:
        self.deal = 0 if self.human_players else self.rng.randrange(10**9)
    return f"{self.turn}-{self.deal}"
"""
COUNTS_BOARDS = "seen = 0\nwhile input(): seen += 1; print('ok new', seen)"


@pytest.fixture
def game(tmp_path):
    return variant_of_say_ok(tmp_path, DEALT)


def play(game, *arguments, **settings):
    done = run("play", game, *arguments, "--json", cwd=game.parent, **settings)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def story(messages):
    played = [m["turn"] for m in messages if m["messageType"] == "midGameState"]
    return [(turn["board"], turn["move"]) for turn in played]


def test_the_first_moves_stand_and_the_new_bot_has_seen_their_boards(game, tmp_path):
    old = play(game, STEADY, PROGRAMS / "debug_on_stdout.py", "--option", "chances=2", "-o", "old")
    bot = write(tmp_path, {"new.py": COUNTS_BOARDS})
    new = play(game, bot, STEADY, "--from", "old", "--turn", 3)
    assert story(new)[:3] == story(old)[:3]
    assert story(new)[4] == (story(old)[4][0], "ok new 3")
    assert [m["turn"].get("replayed") for m in new if "turn" in m] == [True] * 3 + [None] * 3
    assert (new[0]["seed"], new[0]["continues"]["turns"]) == (old[0]["seed"], 3)


def test_a_person_takes_over_and_that_match_can_be_played_on_too(game):
    old = play(game, STEADY, STEADY, "-o", "old")
    new = play(game, "human", STEADY, "--from", "old", "--turn", 4, "-o", "new", input="ok me\n")
    assert [move for _, move in story(new)[3:]] == [story(old)[3][1], "ok me", story(old)[5][1]]
    assert [m.get("enableHumanInput") for m in new[1:7]] == [False] * 4 + [True, False]
    assert story(play(game, STEADY, STEADY, "--from", "new", "--turn", 5)) == story(new)


def test_a_bot_that_dies_on_an_earlier_board_forfeits(game):
    play(game, STEADY, STEADY, "-o", "old")
    new = play(game, STEADY, PROGRAMS / "moves_once.py", "--from", "old", "--turn", 6)
    assert (new[-1]["reason"], new[-1]["turns"]) == ("crash", 3)


@pytest.mark.parametrize(
    ("body", "arguments", "status", "words"),
    [
        (DEALT + "# edited", ["--turn", 2], 0, "The game has changed"),
        (DEALT.replace("10**9", "10**12"), ["--turn", 2], 2, "move 1 now goes differently"),
        (DEALT, ["--turn", 7], 2, "from 0 to 6"),
        (DEALT, ["--turn", -1], 2, "from 0 to 6"),
        (DEALT, [], 2, "go together"),
        (DEALT, ["--turn", 1, "--seed", 1], 2, "are the replay's"),
    ],
)
def test_it_says_when_it_cannot_be_the_same(game, tmp_path, body, arguments, status, words):
    play(game, STEADY, STEADY, "-o", "old")
    variant_of_say_ok(tmp_path, body)
    done = run("play", game, STEADY, STEADY, "--from", tmp_path / "old", *arguments)
    assert (done.returncode, words in done.stderr) == (status, True), done.stderr
