"""GameRules matches: one to eight seats, moves at once, and forfeits that others outlast."""

import json

import pytest

import botbattle
from botbattle import UserError
from tests.support.matches import BIDS, moves, of_type, run, scripted, turns, variant_of, write

NO_DICE = {"die": 1}
IN_TURN = """
def get_players_for_current_turn(self):
    return [self.round % self.player_count + 1]
"""


@pytest.fixture
def play(tmp_path):
    """Each script is a bot's bids, one character a turn. Any letter forfeits."""

    def play(*scripts, body="", rounds=3, **settings):
        bots = [scripted(tmp_path, *script) for script in scripts]
        options = NO_DICE | {"rounds": rounds}
        return botbattle.play(variant_of(BIDS, tmp_path, body), *bots, options=options, **settings)

    return play


def test_the_stream(play):
    match = play("41", "x", "90", rounds=2)
    start, _, refused, out, first, second, final, result = match.messages
    assert (start["format"], len(start["players"])) == (2, 3)
    assert (refused["player"], refused["turn"]["move"]) == ("player2", "x")
    assert (out["messageType"], out["player"], out["reason"]) == ("playerOut", 2, "invalid_move")
    assert "Bid a digit." in out["detail"]
    assert [(t["player"], t["board"], t["move"]) for t in first["turns"]] == [
        (1, "1;0;0,0,0", "4"),
        (3, "3;0;0,0,0", "9"),
    ]
    assert "turn" not in first
    assert second["gameData"] == final["gameData"] == {"board": "1;2;5,0,9"}
    assert result == {
        "messageType": "matchResult",
        "outcome": "win",
        "winner": 3,
        "reason": "rules",
        "detail": "Player 3 (says-9-0) won.",
        "turns": 2,
        "scores": [5, 0, 9],
        "ranks": [2, 3, 1],
    }


@pytest.mark.parametrize(
    ("scripts", "outcome", "winner", "ranks", "played"),
    [
        (["111", "333", "333", "222"], "draw", None, [4, 1, 1, 3], 3),
        (["99x", "000", "111"], "win", 3, [3, 2, 1], 3),  # Its score does not save it.
        (["9x", "00x", "9x", "000", "000"], "draw", None, [4, 3, 4, 1, 1], 3),
        (["x", "9x", "000"], "win", 3, [3, 2, 1], 1),
        (["x", "9x", "0x"], "draw", None, [3, 1, 1], 1),
        (["x", "x"], "draw", None, [1, 1], 0),
        ([str(bid) * 3 for bid in range(8)], "win", 8, [8, 7, 6, 5, 4, 3, 2, 1], 3),
    ],
)
def test_ranks(play, scripts, outcome, winner, ranks, played):
    match = play(*scripts)
    assert (match.outcome, match.winner, match.ranks) == (outcome, winner, ranks)
    assert match.turns == played


def test_a_seat_that_crashes_is_out_and_never_asked_again(play):
    match = play("111", "1", "111")
    assert [(out["player"], out["reason"]) for out in of_type(match, "playerOut")] == [(2, "crash")]
    assert (moves(match, 2), moves(match, 3)) == (["1", None], ["1", "1", "1"])


def test_a_turn_whose_mover_is_out_passes_on(play):
    match = play("11", "x", "22", body=IN_TURN, rounds=6)
    movers = [[t["player"] for t in mid["turns"]] for mid in of_type(match, "midGameState")]
    assert movers == [[1], [], [3], [1], [], [3]]
    assert (match.turns, match.ranks) == (6, [2, 3, 1])


def test_the_game_hears_of_a_forfeit_before_the_turn_is_played(play):
    body = """
    def remove_player(self, player):
        self.totals[player - 1] = -10 - self.round - 100 * len(self.forfeited_players)
    """
    assert play("111", "1x", "111", body=body).scores == [3, -111, 3]


def test_a_games_own_ranks_are_spelt_one_way(play):
    match = play("1", "1", "1", "1", body="def get_ranks(self): return [2, 1, 3, 1]", rounds=1)
    assert match.ranks == [3, 1, 4, 1]


def test_the_turn_limit_ties_those_that_stayed(play):
    match = play("99", "x", "00", body="max_turns = 2")
    assert (match.outcome, match.reason, match.ranks) == ("draw", "turn_limit", [1, 3, 1])


def test_a_second_try_gets_the_same_board(play):
    match = play("5", "x1", "2", body="max_invalid_moves = 2", rounds=1)
    assert [(turn["board"], turn["move"]) for turn in turns(match, 2)] == [
        ("2;0;0,0,0", "x"),
        ("2;0;0,0,0", "1"),
    ]
    assert match.scores == [5, 1, 2]


@pytest.mark.parametrize(
    ("script", "reason", "score"), [("123", "rules", 6), ("45x", "invalid_move", 9)]
)
def test_a_solo_game_keeps_the_score_reached(play, script, reason, score):
    match = play(script, body="def remove_player(self, player): self.totals = [0]")
    assert (match.outcome, match.winner, match.reason) == ("score", None, reason)
    assert (match.scores, match.ranks) == ([score], [1])


@pytest.mark.parametrize(
    ("seats", "body", "words"),
    [
        (3, "def get_ranks(self): return [1, 2]", "from 1 to 3 for each of the 3 players"),
        (2, "def get_ranks(self): return [0, 1]", "from 1 to 2 for each"),
        (3, "def get_scores(self): return [1, 2]", "a list of three numbers"),
        (1, "def get_scores(self): return None", "a game for one must give a score"),
        (2, "def get_players_for_current_turn(self): return [3]", "players from 1 to 2"),
        (2, "def get_players_for_current_turn(self): return [1, 1]", "each at most once"),
        (2, "def get_players_for_current_turn(self): return 1", "such as [1]"),
        (2, "def get_players_for_current_turn(self): return []", "such as [1]"),
        (2, "players = (2, 9)", "from 1 to 8"),
        (2, "time_bank_ms = -1", "time_bank_ms must be a whole number from 0 up"),
    ],
)
def test_a_games_mistake_says_what_is_allowed(play, seats, body, words):
    match = play(*["1"] * seats, body=body, rounds=1)
    assert (match.outcome, match.reason, match.ranks) == ("void", "game_error", None)
    assert words in match.detail


@pytest.mark.parametrize(
    ("players", "count", "words"),
    [
        ("(2, 4)", 5, "is for 2 to 4 players, not 5"),
        ("(2, 3)", 1, "is for 2 or 3 players, not 1"),
        ("1", 2, "is for 1 player, not 2"),
        ("(1, 8)", 9, "is for 1 to 8 players, not 9"),
    ],
)
def test_too_many_or_too_few_bots(play, players, count, words):
    with pytest.raises(UserError, match=words):
        play(*["1"] * count, body=f"players = {players}")


def test_a_seed_may_still_follow_two_bots():
    match = botbattle.play("tic-tac-toe", "builtin:perfect", "builtin:perfect", 7)
    assert (match.messages[0]["seed"], match.ranks) == (7, [1, 1])
    assert "ranks" not in match.messages[-1]


def test_a_person_moves_before_any_bots_move_of_that_turn_is_told(tmp_path):
    game = variant_of(BIDS, tmp_path, "max_invalid_moves = 2")
    bot = scripted(tmp_path, "secret", 1)
    done = run("play", game, bot, "human", "human", "--option", "rounds=1", input="2\n3\n")
    assert done.stdout.index("Player 3, your board") < done.stdout.index("->  secret")
    assert done.stdout.index("Player 3, your board") < done.stdout.index("->  2")


def test_hidden_information_shows_a_person_only_their_own_seat(tmp_path):
    body = """
    hidden_information = True
    def get_board(self, player):
        return f"hand-of-{player}"
    """
    game, replay = variant_of(BIDS, tmp_path, body), tmp_path / "replay.jsonl"
    rivals = [scripted(tmp_path, "leak"), scripted(tmp_path, 7), scripted(tmp_path, 8)]
    players = [rivals[0], "human", *rivals[1:]]
    flags = ["--option", "rounds=1", "--json", "-o", replay]
    *seen, result = run("play", game, *players, *flags, input="5\n").stdout.splitlines()
    shown = "\n".join(seen[1:])
    assert "hand-of-2" in shown
    assert not any(word in shown for word in ["hand-of-1", "hand-of-3", "hand-of-4", "leak"])
    played = next(m["turns"] for m in map(json.loads, seen) if "turns" in m)
    assert [turn.get("move") for turn in played] == ["5", None, None]
    assert json.loads(result)["ranks"][0] == 4
    assert all(f"hand-of-{seat}" in replay.read_text() for seat in range(1, 5))


def test_a_person_who_plays_alone_is_not_shown_the_games_secret(tmp_path):
    body = """
    hidden_information = True
    def get_complete_board(self):
        return "the-answer"
    """
    game, replay = variant_of(BIDS, tmp_path, body), tmp_path / "replay.jsonl"
    flags = ["--option", "rounds=1", "--json", "-o", replay]
    shown = run("play", game, "human", *flags, input="5\n", check=True).stdout
    assert not any(word in shown for word in ["the-answer", '"seed"'])
    assert "the-answer" in replay.read_text()


def test_the_terminal_ranks_every_seat(tmp_path):
    crasher = write(tmp_path, {"crasher.py": "input(); 1 / 0"})
    done = run("play", BIDS, "builtin:starter", crasher, "builtin:nine", "--option", "die=1")
    ending = done.stdout[done.stdout.index("Player 3 (nine) wins after 3 turns.") :]
    assert ending.splitlines()[1:4] == [
        "  1. Player 3 (nine): 27",
        "  2. Player 1 (starter): 3",
        "  3. Player 2 (crasher): 0, forfeited",
    ]
    assert "ZeroDivisionError" in ending


@pytest.fixture(scope="module")
def replay(tmp_path_factory):
    folder = tmp_path_factory.mktemp("four")
    bots = ["builtin:random", scripted(folder, 4, "x"), "builtin:random", "builtin:nine"]
    assert run("play", BIDS, *bots, "--seed", 3, "-o", folder / "four.jsonl").returncode == 0
    return folder / "four.jsonl"


def test_inputs(replay):
    assert [line[:4] for line in run("inputs", replay, "--player", 4).stdout.split()] == [
        "4;0;",
        "4;1;",
        "4;2;",
    ]
    done = run("inputs", replay, "--player", 5)
    assert (done.returncode, "this match has players 1 to 4" in done.stderr) == (2, True)


@pytest.mark.parametrize(("turn", "second_is_out"), [(1, False), (2, True)])
def test_playing_on(replay, turn, second_is_out):
    bots = ["builtin:starter"] * 4
    done = run("play", BIDS, *bots, "--from", replay, "--turn", turn, "--json")

    def states(text):
        return [m for m in map(json.loads, text.splitlines()) if "gameData" in m]

    before, after = states(replay.read_text()), states(done.stdout)
    assert after[turn]["gameData"] == before[turn]["gameData"]
    assert {each["move"] for each in after[turn + 1]["turns"]} == {"1"}
    assert len(after[3]["turns"]) == 4 - second_is_out
    assert ("Player 2 forfeited in turn 2, and that stands" in done.stderr) == second_is_out


def test_playing_on_needs_every_seat(replay):
    done = run("play", BIDS, *["builtin:starter"] * 3, "--from", replay, "--turn", 1)
    assert (done.returncode, "it had 4, not 3" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"ranks":[', '"ranks":[1,', "5 ranks for 4 players"),
        ('{"player":4,', '{"player":5,', "there is no player 5"),
    ],
)
def test_a_damaged_copy(replay, tmp_path, old, new, words):
    damaged = write(tmp_path, {"a.jsonl": replay.read_text().replace(old, new)})
    done = run("inputs", damaged, "--player", 1)
    assert (done.returncode, words in done.stderr) == (2, True)


@pytest.mark.needs("linux")
def test_a_bot_that_is_no_longer_asked_is_paused_among_quick_ones(tmp_path):
    body = """
    def get_players_for_current_turn(self):
        return [1, 2] if self.round in (0, 1, self.options["rounds"] - 1) else [1]
    def update_board(self, moves):
        self.round += 1
    """
    source = """
    import signal, sys
    signal.signal(signal.SIGCONT, lambda *_: print("resumed", file=sys.stderr))
    while input():
        print(1)
    """
    game, bot = variant_of(BIDS, tmp_path, body), write(tmp_path, {"a.py": source})
    match = botbattle.play(game, BIDS / "bots/nine.py", bot, options={"rounds": 3_000})
    assert turns(match, 2)[-1]["stderr"] == ["resumed"]
