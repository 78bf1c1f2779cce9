"""Gathering positions, asking real bots, and weighing their answers."""

import random

import pytest

from botbattle.bots.source import bot_from_upload
from botbattle.execution.batches.base import BatchSettings
from botbattle.execution.service import Execution
from botbattle.gamekit.folder import find_game, open_game
from botbattle.match.spec import Limits
from botbattle.match.stream.messages import GameInfo
from botbattle.sandbox.probe import sandbox_problem
from botbattle.web.copying.behaviour import asking
from botbattle.web.copying.behaviour.agreement import Agreement
from botbattle.web.copying.behaviour.asking import PublicAnswers
from botbattle.web.copying.behaviour.positions import Positions, gather
from tests.support.matches import write
from tests.web.copying.scene import GAME, plain

SETTINGS = BatchSettings(find_game("tic-tac-toe"), {}, Limits())
INFO = GameInfo("Numbers", {})
POSITIONS = Positions([["1", "2", "3"], ["1", "4", "5"]], limit_ms=30_000)


@pytest.fixture(scope="module")
def job():
    with Execution(sandboxed=sandbox_problem() is None) as execution:
        yield execution.job()


def bot(text):
    return bot_from_upload("bot.py", text.encode())


@pytest.fixture
def patient(monkeypatch):
    monkeypatch.setattr(asking, "_HURRIED_MS", 30_000)


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        (plain("f' A,  {n}'"), ["a 1", "a 2", "a 3", "a 4", "a 5"]),
        (plain("random.random() if n % 2 else n", "import random"), [None, "2", None, "4", None]),
        (plain("random.random()", "import random; random.seed(1)"), [None] * 5),
        (plain("6 // (n - 2)"), ["-6", None, None, "3", "2"]),
    ],
    ids=["spelling", "guesses", "a fixed seed", "a crash"],
)
def test_only_firm_answers_are_kept(job, patient, text, answers):
    assert asking.ask(job, bot(text), SETTINGS, POSITIONS) == answers


def test_two_that_guess_from_one_seed_do_not_answer_alike(job, patient):
    guesses = bot(plain("random.randrange(4)", "import random; random.seed(42)"))
    positions = Positions([[*map(str, range(90))]], 30_000)
    assert asking.ask(job, guesses, SETTINGS, positions) == [None] * 90


def test_a_bot_gets_the_real_games_rules_and_options(job, patient):
    text = (
        "import botbattle\nwhile True: print(len(botbattle.simulate(board=input()).legal_moves()))"
    )
    settings = BatchSettings(find_game("connect-four"), {"columns": 9}, Limits(rules_in_bots=True))
    board = "1;" + "/".join(["0" * 9] * 6)
    positions = Positions([[board]], 30_000, shares_rules=True)
    assert asking.ask(job, bot(text), settings, positions) == ["9"]


def test_a_bot_that_is_late_when_hurried_gets_the_contests_time(job, monkeypatch):
    monkeypatch.setattr(asking, "_HURRIED_MS", 10)
    slow = plain("time.sleep(0.05) or n", "import time")
    assert asking.ask(job, bot(slow), SETTINGS, Positions([["1", "2"]], 30_000)) == ["1", "2"]


def test_a_bot_is_asked_for_only_so_long(job, monkeypatch, patient):
    monkeypatch.setattr(asking, "THINKING_MS", 40)
    slow = plain("time.sleep(0.05) or n", "import time")
    assert asking.ask(job, bot(slow), SETTINGS, POSITIONS)[1:] == [None] * 4


def test_a_game_with_no_built_in_gets_its_positions_from_the_entries(job, tmp_path):
    game = open_game(write(tmp_path / "numbers", {"game.py": GAME}).parent)
    settings = BatchSettings(game, {"top": 30}, Limits(timeout_ms=30_000))
    assert gather(job, settings, INFO, 1, 7, []).boards == []
    positions = gather(job, settings, INFO, 1, 7, [bot("def broken("), bot(plain("1"))])
    assert sorted(positions.boards) == sorted(f"{n} <i>board</i>" for n in range(30))
    assert (len(positions.matches), positions.limit_ms, positions.seats) == (1, 30_000, 1)


def habits(seed, own=0.4):
    """It gives the answer that most give, but has habits of its own."""
    rng = random.Random(seed)
    return [rng.choice("abcdef") if rng.random() < own else "best" for _ in range(200)]


CLASS = [habits(seed) for seed in range(20)]


def leads(entries, **public):
    return Agreement(entries, PublicAnswers(**public)).pairs()


def test_the_same_rare_answers_are_a_lead_also_with_some_changed_or_missing():
    copy = [*habits(99)[:20], *[None] * 60, *CLASS[3][80:]]
    [(pair, found)] = leads([*CLASS, copy]).items()
    assert (pair, found.answered, found.others) == ((3, 20), 140, 0)
    assert found.same / found.answered > 0.9 > 0.5 > found.usual
    for example in found.examples:
        assert (example.answer, example.commonest) == (copy[example.position], "best")
        assert (
            example.others == [each[example.position] for each in CLASS].count(example.answer) - 1
        )


def test_forced_and_usual_answers_are_no_lead():
    assert leads([*CLASS, habits(1, own=0), habits(2, own=0)]) == {}


@pytest.mark.parametrize("kind", ["starters", "built_ins"])
def test_playing_as_a_public_bot_does_is_no_lead(kind):
    assert list(leads([*CLASS, CLASS[0]])) == [(0, 20)]
    assert leads([*CLASS, CLASS[0]], **{kind: [CLASS[0]]}) == {}


@pytest.mark.parametrize(("count", "found"), [(9, []), (10, [(0, 1)])])
def test_a_few_rare_answers_are_too_few_however_rare(count, found):
    odd = ["odd"] * count + ["best"] * (20 - count)
    assert list(leads([odd, odd, *[["best"] * 20] * 200])) == found


def test_a_pair_that_is_no_lead_can_be_looked_up():
    found = Agreement(CLASS, PublicAnswers()).pairs([(1, 2)])[1, 2]
    same = sum(one == other for one, other in zip(*CLASS[1:3], strict=True))
    assert (found.is_lead, found.same, found.examples, found.others) == (False, same, [], 0)
