import pytest

from botbattle import UserError
from botbattle.match.spec import Limits
from botbattle.tournament.marks.rubric import Part
from botbattle.tournament.marks.rubric_file import parse_rubric, rubric_text
from tests.tournament.marks.rubrics import RUBRIC


def parsed(text, seats=2):
    rubric = parse_rubric("rubric.toml", text if isinstance(text, bytes) else text.encode())
    rubric.check(seats)
    return rubric


@pytest.mark.parametrize(
    ("share", "points"),
    [(0, 0), (0.5, 0), (0.6, 10), (0.85, 35), (0.9, 40), (1, 40), (2 / 3, 16.67)],
)
def test_points_are_linear_between_the_thresholds(share, points):
    assert Part(bot="a", points=40, none_at=0.5, full_at=0.9).points_for(share) == points


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf" + RUBRIC.replace("\n", "\r\n").encode(),
        RUBRIC.replace("opponent", "Opponent").replace("seed", "Seed").replace("points", "POINTS"),
        RUBRIC.replace("40", '"40"').replace("games = 4", "games = 4.0  # each"),
    ],
)
def test_a_file_as_people_save_it(saved):
    assert parsed(saved) == parsed(RUBRIC)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("none_at", "noneat", "cannot have 'noneat'. It can have: bot, full_at, none_at, points"),
        ("points = 60", "points = 60\ngames = 2", "Move it above the first"),
        ("seed = 2027", "", "has no seed"),
        ("seed = 2027", "seed = -1", "The seed must be"),
        ("games = 4", "games = 5", "multiple of 2, such as 6, not 5"),
        ("games = 4", "games = 2000000000", "from 1 to 1,000"),
        ("0.75", "75", "Opponent 1: full_at is a share from 0 to 1"),
        ("0.75", "0,75", "full_at = 0,75"),
        ("0.75", "0.25", "must be above none_at"),
        ("0.75", "nan", "must be a number"),
        ("60", "-1", "Opponent 2: points must be"),
        ("60", '"lots"', "opponent[1].points"),
        ('bot = "teachers/seven.py"', "", "Opponent 2: Name the opponent"),
        ("timeout_ms", "timeout", "There is no limit timeout"),
        ("30000", "0", "The time per move"),
    ],
)
def test_a_slip_is_named(old, new, said):
    with pytest.raises(UserError) as refused:
        parsed(RUBRIC.replace(old, new))
    assert said in str(refused.value)


def test_a_game_for_one_takes_scores_and_no_opponent():
    solo = "seed = 1\ngames = 3\n[[opponent]]\npoints = 10\nnone_at = -50\n"
    assert parsed(solo + "full_at = 50", seats=1).parts[0].points_for(25) == 7.5
    for rubric, said in [(solo, "Give full_at"), (RUBRIC, "has no opponent")]:
        with pytest.raises(UserError, match=said):
            parsed(rubric, seats=1)


def test_it_is_written_as_it_is_read():
    limits = Limits(50, 100, 64, 2000)
    rubric = parsed(RUBRIC).with_terms(2, {"odd name": 'a "b"', "size": 1.5}, limits)
    assert (parsed(rubric_text(rubric)), rubric.match_limits) == (rubric, limits)


def test_more_games_keep_the_first_ones():
    four, six = (parsed(RUBRIC.replace("= 4\n", f"= {n}\nplayers = 2\n")) for n in (4, 6))
    deals = list(six.deals())
    assert deals[:4] == list(four.deals())
    assert [deal.seat for deal in deals] == [1, 2] * 3
    assert len({deal.seed for deal in deals}) == 3
