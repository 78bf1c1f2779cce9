"""The example with hidden information, a set-up phase and scores."""

import json

import pytest
from playwright.sync_api import expect

import botbattle
from tests.examples.browsing import (
    EXAMPLES,
    PATIENCE_MS,
    arena_match,
    colour_at,
    open_export,
    wait_for_result,
)
from tests.support.matches import run, wait_until, write

GAME = EXAMPLES / "buried-gold"
DIGS = ["a1", "b2", "c3", "d4", "e5", "c1"]
LID = "#8a4b1f"


def burier(folder, chests):
    """A bot that buries these chests, logs them on every turn, and digs from the top left."""
    source = f"""
        import sys
        for move in [{chests!r}, "a1", "b1", "c1", "d1", "e1", "a2"]:
            input()
            print("my chests:", {chests!r}, file=sys.stderr, flush=True)
            print(move, flush=True)
        input()
    """
    return write(folder, {"bot.py": source})


def sent_to_person(seat, bot, moves, *flags):
    players = ("human", bot) if seat == 1 else (bot, "human")
    return run("play", GAME, *players, *flags, input="\n".join(moves) + "\n", check=True)


def comparable(stream):
    """A stream less its timings and its hashes of source code."""
    messages = [json.loads(line) for line in stream.splitlines()]
    for hashed in (messages[0]["game"], *messages[0]["players"]):
        hashed.pop("version", None)
    for message in messages:
        message.get("turn", {}).pop("ms", None)
    return messages


def centre(island, square):
    return 115 + 500 * island + 80 * "abcde".index(square[0]), 120 + 80 * int(square[1])


def test_chests_are_buried_first_and_the_gold_dug_up_is_the_score(tmp_path):
    first, second = burier(tmp_path / "1", "e5 a2 e4"), burier(tmp_path / "2", "b1 c3 e1")
    match = botbattle.play(GAME, first, second)
    boards = [message["turn"]["board"] for message in match.messages if "turn" in message]
    assert boards[:2] == ["bury", "bury"]
    assert boards[-2] == "dig 10110.................... 1 4 0"
    assert (match.winner, match.scores, match.turns) == (1, [4, 2], 14)


@pytest.mark.parametrize("seat", [1, 2])
def test_a_person_is_sent_nothing_of_the_other_seats(tmp_path, seat):
    # Both hiding places give the same clues to DIGS, so any difference in the streams is a leak.
    moves = ["e3 c5 a5", *DIGS]
    streams = [
        sent_to_person(seat, burier(tmp_path / name, chests), moves, "--json").stdout
        for name, chests in (("one", "b2 e4 a4"), ("other", "b2 d5 b5"))
    ]
    messages = comparable(streams[0])
    assert messages == comparable(streams[1])
    assert [word for word in ("e4", "a4", "my chests", "seed") if word in str(messages)] == []
    islands = messages[-2]["gameData"]["players"]
    assert islands[seat - 1]["chests"] == {"e3": 3, "c5": 2, "a5": 1}
    assert islands[2 - seat]["chests"] == {"b2": 3}
    assert messages[-1]["winner"] == seat


def test_nor_does_the_terminals_commentary_give_it_away(tmp_path):
    done = sent_to_person(2, burier(tmp_path, "b2 e4 a4"), ["e3 c5 a5", *DIGS])
    assert "e3 c5 a5" in done.stdout
    assert "e4" not in done.stdout + done.stderr


def test_a_refusal_says_what_to_type():
    moves = ["a1 a1 b1", "a1 b1 z9", "a1 b1 c1", "a1 b1", "a1", "a1", *DIGS[1:]]
    messages = comparable(sent_to_person(1, "builtin:starter", moves, "--json").stdout)
    reasons = [m["reason"].split(" ")[0] for m in messages if m["messageType"] == "invalidMove"]
    assert reasons == ["Bury", "Bury", "Dig", "You"]


def test_the_checker_finds_nothing_wrong():
    done = run("check", GAME)
    assert done.returncode == 0, done.stdout + done.stderr


def test_an_exported_file_shows_a_spectator_both_islands(page, tmp_path):
    bots = burier(tmp_path / "1", "a2 e5 e4"), burier(tmp_path / "2", "b1 c3 e1")
    open_export(page, tmp_path, GAME, *bots)
    page.click("#bb-end")
    wait_for_result(page)
    lids = [(x, y - 16) for x, y in (centre(0, "a2"), centre(1, "b1"))]
    wait_until(lambda: [colour_at(page, *lid) for lid in lids] == [LID, LID])


@pytest.mark.slow
def test_a_person_plays_it_in_the_arena_by_clicking(page, tmp_path):
    with arena_match(page, tmp_path, GAME, "human", "builtin:random") as player:
        canvas = player.locator("#GameCanvas")
        turns = [(0, ["e3", "c5", "a5"]), *((1, [square]) for square in DIGS)]
        for number, (island, squares) in enumerate(turns):
            turn = player.locator(f"#bb-player[data-turn='{2 * number}'] #squares")
            expect(turn).to_be_visible(timeout=PATIENCE_MS)
            for square in squares:
                zoom = canvas.bounding_box()["width"] / 1050
                x, y = centre(island, square)
                canvas.click(position={"x": x * zoom, "y": y * zoom})
        wait_for_result(player)
        expect(player.locator("#stdout")).to_contain_text('Player 1: "e3 c5 a5"')
        expect(player.locator("#bb-result")).to_have_attribute("data-reason", "rules")
