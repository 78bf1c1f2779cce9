"""Comparing source."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from botbattle.bots.source import BotSource, bot_from_files
from botbattle.gamekit import samples
from botbattle.gamekit.folder import find_game
from botbattle.web.copying.source import fingerprints, reading
from botbattle.web.copying.source.shapes import Code
from botbattle.web.copying.source.similarity import compare
from tests.web.copying import bots

GAME = find_game("connect-four")
CORPUS = bots.read("connect-four")
WINDOWS = CORPUS["windows.py"]


def leads(*entries, public=()):
    found = compare(public, [reading.code_of(getattr(each, "source", each)) for each in entries])
    return {(one, other): similar for one, other, similar in found.pairs}


@pytest.mark.parametrize(
    "name",
    ["windows.py", "heat_map.c", "negamax.cpp", "Stacker.java", "spoiler.js", "threats.rs"],
)
def test_a_renamed_copy_is_found_in_each_language(name):
    assert min(leads(CORPUS[name], bots.renamed(CORPUS[name]))[0, 1].shares) > 0.85


def test_what_the_game_gives_to_everyone_is_discounted():
    given = [samples.sample_bot(GAME, name) for name in ("Starter.java", "expert")]
    entries = [*given, *given, WINDOWS, WINDOWS]
    assert set(leads(*entries)) >= {(0, 2), (1, 3)}
    assert set(leads(*entries, public=reading.public_code(GAME))) == {(4, 5)}


def test_what_much_of_the_class_has_is_discounted():
    assert leads(*[WINDOWS] * 6)
    assert not leads(*[WINDOWS] * 7)


def test_a_large_group_is_listed_in_few_pairs_and_says_its_size():
    found = leads(*[WINDOWS] * 20, *[bots.Bot("bot.py", "print(1)")] * 60)
    assert {entry for pair in found for entry in pair} == set(range(20))
    assert len(found) <= 60
    assert {similar.others for similar in found.values()} == {18}


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_passage_names_its_file_and_lines_however_they_were_saved(newline):
    shared = WINDOWS.text[WINDOWS.text.index("def windows") : WINDOWS.text.index("def minimax")]
    top = "\ufeff\n\nclass Études:  # \f ☃ 😀\n    pass\n" + "\n" * 20
    files = {"main.py": "import helper\nprint(input())\n", "helper.py": top + shared}
    saved = {path: text.replace("\n", newline).encode() for path, text in files.items()}
    [(ours, theirs)] = leads(WINDOWS, bot_from_files("bot", saved))[0, 1].passages
    assert (ours.path, ours.first, theirs.path, theirs.first) == ("windows.py", 4, "helper.py", 25)
    assert theirs.last - theirs.first == ours.last - ours.first == shared.strip().count("\n")


def test_a_large_table_does_not_hide_a_copy_and_is_said_to_be_partly_read():
    table = "T = [" + ",".join(map(str, range(60_000))) + "]"
    files = {"main.py": WINDOWS.text.encode(), "a_table.py": table.encode()}
    codes = [reading.code_of(bot) for bot in (WINDOWS.source, bot_from_files("bot", files))]
    found = compare([], codes)
    assert ([pair[:2] for pair in found.pairs], found.partly_read) == ([(0, 1)], [1])


def test_text_that_takes_too_long_to_read_is_given_up(monkeypatch):
    monkeypatch.setattr(fingerprints, "_MOST_CPU_SECONDS", 0.01)
    assert compare([], [Code("c", {"bot.c": "int f(" * 30_000})]).partly_read == [0]


def test_a_program_with_no_source_is_no_lead():
    program = BotSource("bot", {"bot": b"\x7fELF" + bytes(500)}, "executable", "bot")
    assert leads(program, program) == {}


@settings(max_examples=60)
@given(
    st.sampled_from(reading.LANGUAGES), st.text("ab1 \n\t\0\"'#/*\\(){}=é😀\ufeff", max_size=200)
)
def test_any_text_gives_lines_that_exist(language, text):
    rows = fingerprints.fingerprints(Code(language, {"bot": text})).rows
    assert all(1 <= row["first"] <= row["last"] <= text.count("\n") + 1 for row in rows)
