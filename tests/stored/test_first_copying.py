"""The values in a copying report's rows, as they were first written. They are never made again."""

import msgspec

from botbattle.web.copying.behaviour.agreement import Example, SimilarAnswers
from botbattle.web.copying.behaviour.asking import PublicAnswers
from botbattle.web.copying.behaviour.positions import Positions
from botbattle.web.copying.source.shapes import Lines, SimilarSource
from tests.support.matches import TESTS

STORED = TESTS / "stored/fixtures/fourth/copying"


def read(name, shape):
    return msgspec.json.decode((STORED / f"{name}.json").read_bytes(), type=shape)


def test_they_open_whole():
    passage = Lines("bot.py", 2, 15), Lines("bot.py", 5, 22)
    assert read("source", SimilarSource) == SimilarSource((1, 1), [passage], 1, 0)
    answers = read("answers", SimilarAnswers)
    assert (answers.is_lead, answers.rare) == (True, 300)
    assert answers.examples[0] == Example(0, "<b>7", 0, "1", 4)
    positions = msgspec.msgpack.decode((STORED / "positions.msgpack").read_bytes(), type=Positions)
    assert (positions.boards[0], positions.seats) == ("48577 <i>board</i>", 1)
    public = read("public", PublicAnswers)
    assert (public.starters, public.built_ins[0][0]) == ([["0"] * 300], str(48577 % 3))
