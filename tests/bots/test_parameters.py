"""BOT@NAME=VALUE"""

import pytest

from botbattle import UserError
from botbattle.bots.build import build
from botbattle.bots.parameters import split_path
from botbattle.match.seating import read_named_bot
from tests.sandbox.walls import WAYS, use
from tests.support.matches import SAY_OK, STEADY, moves, run, say_ok, write
from tests.support.packages import answering

SEEN = "sorted((k[16:], v) for k, v in os.environ.items() if k.startswith('BOTBATTLE_PARAM_'))"


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = ["a.py", "a.py@n=1", "run/a.py", "run@lr=1/a.py", "run/b@2.py", "me@uni.edu.py"]
    write(tmp_path, dict.fromkeys(names, "print(1)"))


@pytest.mark.parametrize(
    ("word", "path", "parameters"),
    [
        ("a.py@Z=1, b = x y ,c=", "a.py", {"b": "x y", "c": "", "z": "1"}),
        ("a.py@to=me@uni.edu,at=c:/a=b", "a.py", {"at": "c:/a=b", "to": "me@uni.edu"}),
        ("a.py@n=1", "a.py@n=1", {}),
        ("a.py@n=1@n=2", "a.py@n=1", {"n": "2"}),
        ("me@uni.edu.py@n=2", "me@uni.edu.py", {"n": "2"}),
        ("run@lr=1:a.py", "run@lr=1:a.py", {}),
        ("run@lr=2", "run", {"lr": "2"}),
        ("run:a.py@n=2", "run:a.py", {"n": "2"}),
        ("run:b@2.py", "run:b@2.py", {}),
        ("run:b@2.py@n=2", "run:b@2.py", {"n": "2"}),
        ("absent.py@n=2", "absent.py", {"n": "2"}),
    ],
)
def test_where_the_parameters_begin(files, word, path, parameters):
    assert split_path(word) == (path, parameters)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is not a parameter"),
        ("depth", "is not a parameter"),
        ("n=1,5", "'5', after the @, is not a parameter"),
        ("n=a\0b", "is not a parameter"),
        ("max-depth=1", "letters, digits and _"),
        ("n=1,N=2", "given twice"),
        pytest.param("n=" + "1" * 4000, "4,000 characters", id="long"),
    ],
)
def test_a_slip_is_explained(files, text, message):
    with pytest.raises(UserError, match=message):
        read_named_bot(f"a.py@{text}")


@pytest.mark.parametrize("way", [*WAYS, "none"])
def test_a_bot_reads_its_own_and_none_from_an_earlier_match(tmp_path, way, monkeypatch):
    sandbox = "off" if way == "none" else use(way, monkeypatch) and "on"
    monkeypatch.setenv("BOTBATTLE_PARAM_HOSTS", "1")
    bot, long = answering(tmp_path, SEEN), "é" * 3000
    match = say_ok(f"{bot}@depth=3,text={long}", sandbox=sandbox)
    assert moves(match)[0] == f"ok {[('DEPTH', '3'), ('TEXT', long)]}"
    assert moves(say_ok(bot, sandbox=sandbox))[0] == "ok []"


def test_other_parameters_are_another_bot_with_the_same_build(files):
    words = ["a.py", "a.py@x=1,y=2", "a.py@Y=2,x=1", f"a.py@x={'1' * 99}", f"a.py@x={'1' * 100}"]
    bots = [build(read_named_bot(word), sandboxed=False) for word in words]
    assert [bot.name for bot in bots[:3]] == ["a", "a@x=1,y=2", "a@x=1,y=2"]
    assert len({bot.name for bot in bots}) == len({bot.version for bot in bots}) == 4
    assert all(len(bot.name) < 60 and bot.launch == bots[0].launch for bot in bots)


def test_commands_still_know_the_file(tmp_path):
    bot = answering(tmp_path, SEEN)
    assert "would overwrite" in run("play", SAY_OK, f"{bot}@n=1", STEADY, "-o", bot).stderr
    assert "gives a bot no parameters" in run("submit", f"{bot}@n=1").stderr
