import os
import pty
import subprocess
import sys
from collections import Counter

import pytest

import botbattle
from botbattle.errors import HostError
from botbattle.tournament import run_tournament
from tests.support.matches import BOTBATTLE, TESTS, run, write
from tests.tournament.cards import HIGH_CARD, bot, bots, refusal, results, variant

LUCK = {"die": 1000}


def test_the_json_has_standings_matches_and_errors(tmp_path):
    broken = write(tmp_path, {"broken.py": "def (", "bad.zip": "no zip"})
    field = [*bots(tmp_path, low=1, high=3, mid=2), broken, tmp_path / "bad.zip"]
    printed = results("tournament", HIGH_CARD, *field, "--games", 4)
    columns = ("rank", "name", "points", "wins", "draws", "losses")
    assert [[row[key] for key in columns] for row in printed["standings"]] == [
        [1, "high", 8, 8, 0, 0],
        [2, "mid", 4, 4, 0, 4],
        [3, "low", 0, 0, 0, 8],
    ]
    assert sum(row["rating"] for row in printed["standings"]) == pytest.approx(0, abs=1e-6)
    assert all(row["ratingLow"] < row["rating"] < row["ratingHigh"] for row in printed["standings"])
    assert [error["name"] for error in printed["errors"]] == ["bad", "broken"]
    assert "SyntaxError" in printed["errors"][1]["message"]
    matches = printed["matches"]
    assert {"round", "outcome", "winner", "reason", "turns", "scores"} < matches[0].keys()
    assert len(matches) == 2 * len({match["seed"] for match in matches}) == 12
    for one, other in zip(matches[::2], matches[1::2], strict=True):
        assert (one["seed"], one["players"]) == (other["seed"], other["players"][::-1])


@pytest.mark.parametrize("kind", ["round-robin", "swiss", "knockout", "gauntlet"])
def test_neither_the_bots_order_nor_the_jobs_change_anything(tmp_path, kind):
    twins = [bot(tmp_path / home, "twin", n) for home, n in (("x", 300), ("y", 0))]
    first, *rest = [*bots(tmp_path, a=100, b=200, c=0), *twins]
    settings = {"format": kind, "games": 2, "seed": 5, "options": LUCK, "on_notice": print}
    one = run_tournament(HIGH_CARD, [first, *rest], jobs=1, **settings)
    reordered = [first, *rest[::-1]] if kind == "gauntlet" else [*rest[::-1], first]
    other = run_tournament(HIGH_CARD, reordered, jobs=4, **settings)
    assert (one.standings, one.pairings) == (other.standings, other.pairings)
    assert list(one.matches) == other.matches[:]
    assert {row.name for row in one.standings} == {"a", "b", "c", "twin-1", "twin-2"}


def test_repeats_are_counted_and_narrow_nothing(tmp_path):
    field = bots(tmp_path, a=1, b=2, c=3)
    few, many = (run_tournament(HIGH_CARD, field, games=games) for games in (2, 12))
    assert (many.games, many.distinct_games) == (36, 6)
    for one, other in zip(few.standings, many.standings, strict=True):
        assert (one.rating_low, one.rating_high) == (other.rating_low, other.rating_high)


def test_the_first_players_advantage_is_counted(tmp_path):
    field = bots(tmp_path, a=1, b=2, c=9)
    seat = run_tournament(HIGH_CARD, field, games=2, options={"first_bonus": 1}).first_player
    assert (seat.wins, seat.draws, seat.losses) == (3, 1, 2)


def test_the_table_shows_tie_breaks_forfeits_and_repeats(tmp_path):
    field = [*bots(tmp_path, a=1, junk="x"), bot(tmp_path, "[red]b", 2)]
    options = ["--option", "always_draw=yes", "--option", "scores=yes"]
    printed = run("tournament", HIGH_CARD, *field, "--games", 4, *options, check=True).stdout
    heading, _, first, second = (line.split() for line in printed.splitlines()[:4])
    assert (first[1:3], second[1:3]) == (["[red]b", "6"], ["a", "6"])
    assert (first[heading.index("Score")], second[heading.index("Score")]) == ("4", "-4")
    assert "then the game's scores" in printed
    assert "junk forfeited 8 by invalid move" in printed
    assert "6 of the 12 games are distinct" in printed


def test_a_terminal_gets_a_bar_with_the_time_left(tmp_path):
    ours, theirs = pty.openpty()
    command = [*BOTBATTLE, "tournament", HIGH_CARD, *bots(tmp_path, a=1, b=2), "--json"]
    environment = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=theirs, env=environment) as child:
        os.close(theirs)
        shown = b""
        while b"10/10" not in shown or b"left" not in shown:
            shown += os.read(ours, 4096)
        assert child.stdout.read().startswith(b'{"format"')
    os.close(ours)


@pytest.mark.parametrize("fault", ["raise ValueError('once')", "os._exit(1)"])
def test_a_game_that_fails_once_is_played_again(tmp_path, fault):
    game = variant(
        tmp_path,
        f"""
        def get_scores(self):
            import os
            if not os.path.exists({str(tmp_path / "failed")!r}):
                open({str(tmp_path / "failed")!r}, "w").close()
                {fault}
        """,
    )
    result = run_tournament(game, bots(tmp_path, a=1, b=2), games=2, jobs=1)
    assert (tmp_path / "failed").exists()
    assert [match.outcome for match in result.matches] == ["win", "win"]


def test_a_bot_that_is_killed_once_plays_again_and_one_that_always_is_loses(tmp_path):
    killed = """
        import os
        input()
        if not os.path.exists({0!r}):
            {1}
            os.kill(os.getpid(), 9)
        print(9)
    """
    mark = str(tmp_path / "mark")
    write(tmp_path, {"once.py": killed.format(mark, f"os.mkdir({mark!r})")})
    write(tmp_path, {"always.py": killed.format(mark + "never", "pass")})
    for name, reason in {"once": "rules", "always": "crash"}.items():
        field = [tmp_path / f"{name}.py", *bots(tmp_path, low=1)]
        played = run_tournament(HIGH_CARD, field, games=2, jobs=1, sandbox="off")
        assert [match.reason for match in played.matches] == [reason] * 2


def test_a_game_that_keeps_failing_is_void_and_nobodys_loss(tmp_path):
    game = variant(tmp_path, "\ndef get_scores(self):\n    assert 7 not in self.totals\n")
    command = ["tournament", game, *bots(tmp_path, a=1, b=2, cursed=7), "--games", 2]
    printed = results(*command, status=1)
    assert Counter(match["reason"] for match in printed["matches"]) == {"rules": 2, "game_error": 4}
    assert {row["name"]: row["losses"] for row in printed["standings"]} == {
        "a": 2,
        "b": 0,
        "cursed": 0,
    }
    assert "assert 7 not in self.totals" in run(*command).stderr


def test_a_machine_that_cannot_build_stops_the_run_and_blames_no_bot(tmp_path, monkeypatch):
    monkeypatch.setenv("BOTBATTLE_CACHE", str(write(tmp_path, {"not-a-folder": "x"})))
    with pytest.raises(HostError, match="could not store"):
        run_tournament(HIGH_CARD, bots(tmp_path, a=1, b=2, c=3), out=tmp_path / "out")
    assert not (tmp_path / "out/tournament.json").exists()


@pytest.mark.needs("java")
def test_a_java_game_that_names_no_winner_stops_it(tmp_path):
    methods = {
        "String getName()": '"Quiet"',
        "int getPlayerForCurrentTurn()": "1",
        "boolean isGameOver()": "true",
        "String validateMove(String m, int p)": "null",
        "String getMidGameStateJSON(String m, String e, int p)": '"{}"',
        **{f"String get{w}GameStateJSON()": '"{}"' for w in ("Initial", "Final")},
        **{f"String get{w}Board()": '""' for w in ("PlayerOne", "PlayerTwo", "Complete")},
        **{f"int get{w}TimeoutInMilliseconds()": "1000" for w in ("Bot", "Human")},
    }
    body = "".join(f"public {head} {{ return {value}; }}\n" for head, value in methods.items())
    body += "public void initializeGame(GameType t) {} public void updateBoard(String m, int p) {}"
    game = write(
        tmp_path, {"quiet/Game.java": f"public class Game implements GameInterface {{{body}}}"}
    )
    assert "Add `int getWinner()`" in refusal("tournament", game, *bots(tmp_path, a=1, b=2))


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"games": 3}, "even number"),
        ({"games": 10**9}, "the limit is"),
        ({"rounds": 2}, "--format swiss"),
        ({"format": "swiss", "rounds": 0}, "from 1 up"),
        ({"format": "ladder"}, "gauntlet, knockout"),
        ({"jobs": 0}, "--jobs"),
        ({"seed": -1}, "The seed"),
        ({"options": {"size": 3}}, "no option 'size'"),
    ],
)
def test_bad_settings_are_refused(tmp_path, settings, complaint):
    with pytest.raises(botbattle.UserError, match=complaint):
        run_tournament(HIGH_CARD, bots(tmp_path, a=1, b=2), **settings)


@pytest.mark.parametrize(
    ("others", "complaint"),
    [
        ([], "at least two"),
        (["human"], "Only bots"),
        (["typo.py"], "no bot at"),
        (["e.py"], "empty"),
    ],
)
def test_a_field_of_fewer_than_two_bots_is_refused(tmp_path, monkeypatch, others, complaint):
    monkeypatch.chdir(write(tmp_path, {"e.py": ""}).parent)
    with pytest.raises(botbattle.UserError, match=complaint):
        run_tournament(HIGH_CARD, [*bots(tmp_path, a=1), *others])


def test_help_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "botbattle", "--help"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "botbattle.tournament.settings" in loaded
    assert not [name for name in ("numpy", "scipy", "networkx", "distributed") if name in loaded]


@pytest.mark.slow
def test_the_manuals_examples_run(tmp_path):
    from tests.test_docs import follow

    assert follow(TESTS.parent / "docs/tournaments.md", tmp_path) > 0
