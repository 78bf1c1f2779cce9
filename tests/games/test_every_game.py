import json
import os
import re
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import botbattle
from botbattle.gamekit.folder import find_game
from tests.games.playing import GAMES, board_of, final_data, make_move, new_game

pytestmark = pytest.mark.parametrize("game_id", GAMES)

GOLDEN_BOTS = {
    "save-the-island": ("builtin:greedy", "builtin:random"),
    "tic-tac-toe": ("builtin:random", "builtin:perfect"),
    "connect-four": ("builtin:blocker", "builtin:lookahead"),
}


@pytest.mark.parametrize(
    "junk",
    [None, "", " ", ";", "²", "٣", "9" * 5_000, "+1", "1.0", "0_1", "1 2", "\0", "\ud800"],
    ids=lambda junk: ascii(junk)[:12],
)
def test_junk_is_refused_briefly_and_with_advice(game_id, junk):
    reason = new_game(game_id).validate_move(junk, 1)
    assert "Send" in reason and len(reason) < 250 and reason.isascii()


@given(
    move=st.text() | st.from_regex(r"\s?((move|attack|retreat)\s?;)?\s?\d{0,2}\s?", fullmatch=True)
)
@example(move="\x1c1")
def test_any_text_is_refused_harmlessly_or_can_be_played(game_id, move):
    game = new_game(game_id)
    before = board_of(game, 1)
    reason = game.validate_move(move, 1)
    assert board_of(game, 1) == before
    if reason is None:
        assert make_move(game, move).game_data["turnDescription"].startswith("Player 1")


@pytest.mark.parametrize(
    ("reason", "words"),
    [
        ("invalid_move", "making an invalid move"),
        ("timeout", "running out of time"),
        ("crash", "crashing"),
        ("memory", "running out of memory"),
        ("output", "printing too much"),
    ],
)
def test_a_forfeit_says_who_and_why(game_id, reason, words):
    data = final_data(new_game(game_id), 2, reason)
    assert data["turnDescription"] == f"Player 1 was disqualified after {words}."
    assert (data["winner"], data["nextPlayer"]) == (2, None)


def test_the_bot_on_the_rules_page_works(game_id, tmp_path):
    rules = find_game(game_id).rules_page.read_text()
    bot = tmp_path / "from_the_rules.py"
    bot.write_text(re.search(r"```python\n(.*?)```", rules, re.DOTALL)[1])
    assert botbattle.play(game_id, bot, bot, seed=1, timeout_ms=30_000).reason == "rules"


def test_the_golden_playthrough(game_id):
    """After a deliberate change, run this with UPDATE_GOLDEN=1 and read the difference."""
    match = botbattle.play(game_id, *GOLDEN_BOTS[game_id], seed=2, timeout_ms=30_000)
    played = match.messages[1:]
    for message in played:
        if turn := message.get("turn"):
            message["turn"] = {key: turn[key] for key in ("player", "board", "move")}
    golden = Path(__file__).with_name("golden") / f"{game_id}.jsonl"
    if os.environ.get("UPDATE_GOLDEN"):
        golden.write_text("".join(json.dumps(message) + "\n" for message in played))
    assert played == [json.loads(line) for line in golden.read_text().splitlines()]
