import json

import pytest
from playwright.sync_api import expect

import botbattle
from tests.support import accessibility
from tests.support.school import School, text_of
from tests.web.arena.page import ArenaPage

KUHN, CHESS = "openspiel:kuhn_poker", "openspiel:chess"


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with School(tmp_path_factory.mktemp("school")) as school:
        assert not any(
            "openspiel" in game["id"] for game in school.teacher.get("/api/games").json()
        )
        assert school.teacher.get(f"/api/games/{CHESS}").status_code == 404
        for game_id in (KUHN, CHESS, CHESS, "openspiel:nim"):
            school.teacher.press("/manage/games/openspiel", game=game_id)
        yield school


@pytest.fixture
def school(running):
    return running.resume()


def test_an_administrator_adds_and_retires_one(school):
    teacher = school.teacher
    for game_id, words in {"othello": "Choose one", "openspiel:misere": "not a whole game"}.items():
        assert words in text_of(teacher.press("/manage/games/openspiel", 400, game=game_id))
    teacher.press("/manage/games/openspiel", game="openspiel:hex")
    assert {"id": "openspiel:hex", "name": "Hex"} in teacher.get("/api/games").json()
    assert 'value="openspiel:hex">Hex<' not in teacher.get("/manage/games").text
    assert "builtin:random" in teacher.read("/games/openspiel:hex/rules/")
    teacher.press("/manage/games/openspiel:hex/retire")
    assert teacher.get("/api/games/openspiel:hex").status_code == 404


def test_a_contest_is_played(school):
    contest = school.contest(KUHN, shares_game=True)
    always = "while True:\n    input()\n    print({!r})\n"
    ada, _ = contest.students(always.format("Pass"), always.format("Bet"))
    assert "may import" not in ada.read(contest.page)
    contest.finals(publish=1)
    assert [name for (name,) in contest.standings()] == ["Ben O.", "Ada B."]


def test_a_prompt_lists_the_moves_for_its_own_seat_only(school):
    visitor = school.visitor()
    match = visitor.start(KUHN, "human", "human")
    with visitor.watch(match, seat=1) as own, visitor.watch(match, seat=2) as other:
        prompt = own.next_prompt()
        assert prompt["legal"] == json.loads(prompt["board"])["legal"] == ["Pass", "Bet"]
        assert "legal" not in other.next_prompt()


def test_a_person_is_sent_nothing_that_depends_on_the_other_card(school):
    visitor, seen = school.visitor(), {}
    deals = {tuple(botbattle.simulate(KUHN, seed).game.state.history()): seed for seed in range(40)}
    for rivals_card in (1, 2):
        wanted = {"game": KUHN, "players": ["human", "builtin:random"]}
        made = visitor.create("/api/matches", json=wanted | {"seed": deals[0, rivals_card]})
        match = f"/api/matches/{made['id']}"
        with visitor.watch(match) as events:
            prompt = events.next_prompt()
            seen[rivals_card] = events.messages, prompt["board"], prompt["legal"]
        assert visitor.get(f"{match}/replay.jsonl").status_code == 409
        visitor.post(f"{match}/stop")
    assert seen[1] == seen[2] and seen[1][0][1]["gameData"] == {"board": "0"}


def test_a_visitor_cannot_write_text_for_openspiel_to_parse(school):
    refused = school.visitor().ask_for_match("openspiel:nim", "human", "human", pile_sizes="1;2")
    assert (refused.status_code, "Its options: is_misere" in refused.text) == (400, True)


def test_nor_through_a_replay(school):
    start = botbattle.play("openspiel:nim", *["builtin:random"] * 2, options={"pile_sizes": "1;2"})
    visitor, lines = school.visitor(), "".join(json.dumps(each) + "\n" for each in start.messages)
    opened = visitor.post("/api/replays", files={"file": ("nim.jsonl", lines)}).json()
    wanted = {"game": "openspiel:nim", "players": ["human", "human"]}
    wanted["continues"] = {"match": opened["id"], "turn": 0}
    refused = visitor.post("/api/matches", json=wanted)
    assert (refused.status_code, "option pile_sizes" in refused.text) == (400, True)


def test_nor_slip_it_in_through_a_replay(school):
    visitor, players = school.visitor(), ["builtin:random"] * 2
    replay = visitor.get(visitor.finish("openspiel:nim", *players) + "/replay.jsonl").text

    def played_on(text):
        opened = visitor.create("/api/replays", files={"file": ("match.jsonl", text)})
        wanted = {"game": "openspiel:nim", "players": players}
        return visitor.post(
            "/api/matches", json=wanted | {"continues": {"match": opened["id"], "turn": 0}}
        )

    assert played_on(replay).status_code == 201
    assert "that value of the option pile_sizes" in played_on(replay.replace("1;3;5;7", "9")).text


def test_a_person_clicks_legal_moves(school, page):
    arena = ArenaPage(page, school.listen().printed_url)
    arena.choose(CHESS, "human", "human")
    arena.start()
    arena.hurry()
    buttons = arena.player.get_by_role("group", name="Legal moves").get_by_role("button")
    expect(buttons).to_have_count(20)
    expect(arena.player.locator("#bb-prompt-board")).to_be_hidden()
    accessibility.check(page.locator("#player").element_handle().content_frame())
    arena.player.get_by_role("textbox", name="Your move").fill("nf")
    expect(buttons).to_have_text(["Nf3"])
    arena.player.get_by_role("textbox", name="Your move").fill("")
    for move in ("f3", "e5", "g4", "Qh4#"):
        buttons.get_by_text(move, exact=True).click()
    expect(arena.player.locator("#bb-result")).to_have_attribute("data-reason", "rules")
    expect(buttons).to_have_count(0)
    assert (arena.errors, arena.overflow()) == ([], [0, 0])
