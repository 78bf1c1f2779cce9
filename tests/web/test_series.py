import pytest

from botbattle.web.arena.tally import Tally

STEADY = "builtin:steady"


def test_seats_alternate_and_each_lost_game_can_be_opened(visitor, server):
    series = visitor.start_series("say-ok", STEADY, STEADY)
    shown = visitor.outcome_of(series)
    assert (shown["wins"], shown["losses"], shown["rate"]) == (2, 2, 0.5)
    assert (shown["distinctGames"], shown["verdict"]) == (2, "undecided")
    assert [(game["number"], game["seat"]) for game in shown["lost"]] == [(2, 2), (4, 2)]
    lost = visitor.create(f"{series}/lost/4/open")
    assert visitor.messages(f"/api/matches/{lost['id']}")[-1]["winner"] == 1
    assert visitor.post(f"{series}/lost/1/open").status_code == 404
    assert server.visitor().get(series).status_code == 404


def test_a_series_can_be_stopped_and_is_replaced_by_the_next(visitor):
    first = visitor.start_series("say-ok", STEADY, STEADY, games=100, turns=9000)
    visitor.post(f"{first}/stop")
    assert visitor.outcome_of(first)["problem"] == "You stopped it."
    visitor.outcome_of(visitor.start_series("say-ok", STEADY, STEADY, games=2))
    assert visitor.get(first).status_code == 404


def test_a_person_cannot_sit_in_a_series(visitor):
    refused = visitor.post("/api/series", json={"game": "say-ok", "players": ["human", STEADY]})
    assert (refused.status_code, "two bots" in refused.text) == (400, True)


@pytest.mark.parametrize(
    ("distinct", "interval", "verdict"),
    [(100, (0.604, 0.781), "better"), (2, (0.174, 0.963), "undecided")],
)
def test_repeated_games_do_not_narrow_the_interval(distinct, interval, verdict):
    tally = Tally()
    for number in range(100):
        tally.add(bytes([number if distinct == 100 else 0]), number < 70)
    estimate = tally.estimate()
    assert (estimate.low, estimate.high) == pytest.approx(interval, abs=0.001)
    assert estimate.verdict == verdict
