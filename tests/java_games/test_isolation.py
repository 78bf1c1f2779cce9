"""A Java game that misbehaves spoils its own match at most."""

import json
import os
import subprocess

import pytest

from botbattle.errors import GameError
from tests.java_games.games import (
    OBEDIENT,
    factory_of,
    line_of,
    obey,
    reciter,
    started,
)
from tests.support.matches import BOTBATTLE, of_type, run, wait_until

pytestmark = pytest.mark.needs("java", "json-simple")


def first_note(match):
    return of_type(match, "midGameState")[0]["gameData"]["note"]


def is_running(pid):
    listing = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return listing.stdout.strip()[:1] not in ("", "Z")


def test_matches_share_a_jvm_but_no_statics_or_settings(tmp_path):
    first, second = (obey(tmp_path, ["pid", "end"], ["meddle"]) for _ in range(2))
    assert first_note(first) == first_note(second)
    assert second.messages[1]["gameData"] == {"games": 1, "half": 0.5, "property": None}
    assert second.turns == 3


def test_instances_that_are_alive_together_share_no_statics(obedient_factory, obedient):
    other = started(obedient_factory)
    assert other.get_initial_game_state().game_data["games"] == 1
    other.close()
    assert obedient.get_initial_game_state().game_data["games"] == 1


def test_a_leftover_thread_does_not_live_to_see_the_next_match(tmp_path):
    first = obey(tmp_path, ["pid", "end"], ["thread"])
    assert first.turns == 3
    assert not is_running(first_note(first))
    assert obey(tmp_path, ["pid"]).turns == 2


def test_printing_goes_to_standard_error_and_not_into_the_stream(tmp_path):
    bot = reciter(tmp_path, "bot", ["print", "end"])
    done = run("play", OBEDIENT, bot, bot, "--json")
    assert [json.loads(line)["messageType"] for line in done.stdout.splitlines()] == [
        "matchStart",
        "initialGameState",
        *["midGameState"] * 3,
        "finalGameState",
        "matchResult",
    ]
    assert "chatter" in done.stderr
    assert "straight to the descriptor" in done.stderr


def test_standard_input_is_empty(tmp_path):
    assert first_note(obey(tmp_path, ["read"])) == "has input: false"


def test_an_exception_is_a_game_error_with_only_the_games_frames(tmp_path):
    match = obey(tmp_path, ["throw"])
    assert (match.outcome, match.reason) == ("void", "game_error")
    frame = f"    at Game.updateBoard({line_of('told to')}"
    assert match.detail.splitlines()[1:] == [
        "java.lang.IllegalStateException: told to",
        frame,
        "Caused by: java.lang.ArithmeticException: the root",
        frame,
    ]


def test_the_trace_of_endless_recursion_is_cut_short(obedient):
    with pytest.raises(GameError, match="StackOverflowError") as caught:
        obedient.update_board("recurse", 1)
    assert len(str(caught.value).splitlines()) < 30


@pytest.mark.parametrize(
    ("move", "said"),
    [
        ("exit", ["called System.exit during updateBoard", line_of("System.exit")]),
        ("halt", ["Java ended in the middle of updateBoard"]),
    ],
)
def test_ending_java_is_a_game_error_and_the_next_game_starts(obedient_factory, move, said):
    game = started(obedient_factory)
    with pytest.raises(GameError) as caught:
        game.update_board(move, 1)
    game.close()
    assert [part for part in said if part not in str(caught.value)] == []
    assert caught.value.__cause__ is None  # Or it would pass for the refusal of a null move.
    following = started(obedient_factory)
    assert not following.is_game_over()
    following.close()


def test_a_hang_is_a_game_error_that_says_where():
    with factory_of(OBEDIENT, call_seconds=4) as factory, pytest.raises(GameError) as caught:
        started(factory).update_board("hang", 1)
    assert str(caught.value) == (
        "updateBoard ran into the limit of 4 s for one call.\n"
        f"    at Game.updateBoard({line_of('while (!over)')}"
    )


def test_a_stuck_jvm_dies_with_the_command(tmp_path):
    bots = reciter(tmp_path, "first", ["pid"]), reciter(tmp_path, "second", ["hang"])
    command = [*BOTBATTLE, "play", OBEDIENT, *bots, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        states = (json.loads(line) for line in process.stdout)
        pid = int(next(state for state in states if "turn" in state)["gameData"]["note"])
        assert os.getpgid(pid) != pid
        process.kill()
    wait_until(lambda: not is_running(pid))
