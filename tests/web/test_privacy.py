"""Every route, against every kind of person."""

import base64
import functools
import gzip
import io
import re
import sqlite3
import zipfile
from types import SimpleNamespace

import pytest
from django.urls import get_resolver

from tests.support.matches import wait_until
from tests.support.school import School, bot, files_in

STUDENTS = ("anonymous", "outsider", "classmate", "owner")
ROLES = (*STUDENTS, "other teacher", "assistant", "teacher", "administrator")
ANYONE, LOGGED_IN = ROLES, ROLES[1:]
STAFF, TEACHERS, ADMINISTRATOR = ROLES[5:], ROLES[6:], ROLES[7:]
OWNER = ("owner", *STAFF)
CLASS = ("classmate", *OWNER)
MARKED = ("classmate", "owner")
"""Each is shown their own."""
CONTEST_MAKERS = ("other teacher", *TEACHERS)
COURSE, MARK = "manage/courses/{course_id}", "manage/enrolments/{enrolment_id}/mark"
CONTEST, MANAGE, API = "contests/{contest_id}", "manage/contests/{contest_id}", "api/contests"
VERSION = "contests/submissions/{submission_id}"
AUDIENCE = "manage/runs/{run_id}/audience"
# Who may use each. A route that only takes POST starts with "!".
ROUTES = {
    ANYONE: f"""join accounts/login contests/ {CONTEST} {CONTEST}/rules/ {CONTEST}/rules/{{name}}
        {CONTEST}/results/ {CONTEST}/results/{{path}} {API} api/{CONTEST} api/{CONTEST}/standings
        api/{CONTEST}/matches api/{CONTEST}/matches/{{number}}/replay.jsonl""",
    LOGGED_IN: """accounts/school/again
        accounts/password api/drafts/{game_id}/{language} api/drafts/{game_id}/versions
        !api/drafts/{game_id}/versions/{number} api/drafts/{game_id}/pins""",
    CLASS: f"{CONTEST}/ladder api/{CONTEST}/ladder {CONTEST}/token {CONTEST}/kit.zip",
    OWNER: f"""contests/entries/{{entry_id}} !contests/entries/{{entry_id}}/upload
        !contests/entries/{{entry_id}}/rename {VERSION} {VERSION}/source.zip !{VERSION}/activate
        contests/replays/{{replay_id}} api/contests/replays/{{replay_id}} api/{VERSION}
        api/{VERSION}/text
        api/{VERSION}/source.zip !api/{VERSION}/activate api/{CONTEST}/submissions""",
    MARKED: f"{CONTEST}/mark {CONTEST}/mark/games/{{replay}} {CONTEST}/mark/receipt.zip",
    STAFF: f"""manage/people/{{user_id}} !manage/people/{{user_id}}/reset
        {COURSE} {COURSE}/export {COURSE}/export/file {MANAGE}/export {MANAGE}/export/file
        {MANAGE} {MANAGE}/history {MANAGE}/add !{MANAGE}/roster
        {MANAGE}/passwords !{MANAGE}/join-code !{MANAGE}/team {MANAGE}/sources.zip {MANAGE}/finals
        {MANAGE}/grades !{MANAGE}/grades/start {MANAGE}/grades.{{kind}}
        {MANAGE}/marks !{MANAGE}/marks/start {MARK} {MARK}/games/{{replay}} {MARK}/receipt.zip
        !manage/enrolments/{{enrolment_id}}/leave-team
        {MANAGE}/team/preview !manage/team-changes/{{change_id}}/undo
        !manage/entries/{{entry_id}}/extend
        !manage/submissions/{{submission_id}}/try-again
        manage/runs/{{run_id}}/results.zip
        manage/runs/{{run_id}}/results/ manage/runs/{{run_id}}/results/{{path}}""",
    TEACHERS: f"""!{COURSE}/rename {COURSE}/new-round {MANAGE}/settings !{MANAGE}/delete
        {MANAGE}/staff !{MANAGE}/staff/{{user_id}}/remove !{MANAGE}/finals/start
        {MANAGE}/rubric !{MANAGE}/rubric/preview !{MANAGE}/rubric/import {MANAGE}/rubric.zip
        !{MANAGE}/private-bots/upload !{MANAGE}/private-bots/{{bot_id}}/delete
        {MANAGE}/copying !{MANAGE}/copying/start !{MANAGE}/copying/stop
        !{MANAGE}/marks/release !{MANAGE}/marks/withdraw !{MARK}/override
        !manage/enrolments/{{enrolment_id}}/remove !manage/entries/{{entry_id}}/disqualify
        !{AUDIENCE}/start {AUDIENCE}/projector/ {AUDIENCE}/projector/{{path}}
        !{AUDIENCE}/show !{AUDIENCE}/end
        !manage/runs/{{run_id}}/publish !manage/runs/{{run_id}}/cancel""",
    CONTEST_MAKERS: """manage/contests/new
        manage/audience !manage/audience/start !manage/audience/show !manage/audience/end""",
    ADMINISTRATOR: """manage/games !manage/games/upload !manage/games/openspiel
        !manage/games/{game_id}/rules/upload
        !manage/games/{game_id}/discard !manage/games/{game_id}/retire
        manage/logins manage/logins/oidc manage/logins/lti manage/logins/lti/{provider_id}
        !manage/logins/{provider_id}/remove !manage/identities/{identity_id}/disconnect
        !manage/logins/lti/new-key
        manage/status manage/people !manage/people/policy
        !manage/people/{user_id}/role !manage/people/{user_id}/delete""",
}
ALLOWED = {route: roles for roles, routes in ROUTES.items() for route in routes.split()}
# These would change the scene for the rest of the table, so the staff try them elsewhere.
DISRUPTIVE = ("retire", "reset", "delete", "remove", "disqualify", "finals/start", "undo")
DISRUPTIVE += ("marks/start", "copying/start", "release", "withdraw", "disconnect")
# These answer to a visitor's cookie or to a link, and are tested with the Arena.
ARENA = ("api/bots", "api/games", "api/matches", "api/series", "api/queue", "api/replays")
ARENA += ("api/share", "api/openapi", "api/positions", "games/", "replays/", "healthz")
ELSEWHERE = {"", "api/", "accounts/logout", "accounts/set-up/{token}"}
ELSEWHERE |= {f"{MANAGE}/copying/{{one_id}}/{{other_id}}"}
ELSEWHERE |= {"live/{code}", "live/{code}/player"}  # For anyone who has the link.
# These answer to a school's token or to its course's teachers, and are tested with the logins.
SCHOOL = ("accounts/oidc/", "accounts/lti/", "accounts/school/which", "manage/links/")
A_BOT = {"files": ("bot.py", bot(1))}
SECRETS = ("SOURCE-ada", "LOG-ada", "Byron", "ID-4711")
RIVALS_SECRETS = "(LOG|SOURCE)-(ben|di|eve)|Ben Ode|Di Fox"
# The others play on, and its traceback quotes its source.
CRASHES = bot(4, "eve") + "    input(), 1 / 0  # SOURCE-eve\n"


def every_route(patterns=None, prefix=""):
    routes = set()
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", str(each.pattern))
        routes |= (
            every_route(each.url_patterns, route) if hasattr(each, "url_patterns") else {route}
        )
    return routes


def laid_bare(data):
    """With what is zipped, gzipped or in base64 inside it."""
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return "".join(name + laid_bare(archive.read(name)) for name in archive.namelist())
    if data.startswith(b"\x1f\x8b"):
        return gzip.decompress(data).decode()
    packed = re.findall(rb'"(H4sI[\w+/=]+)"', data)
    return data.decode(errors="replace") + "".join(laid_bare(base64.b64decode(p)) for p in packed)


def logs_in(data):
    return sorted(set(re.findall(r"(?:LOG|SOURCE)-(\w+)", laid_bare(data))))


def build_scene(school, seats=2):
    settings = {"has_ladder": "on", "teacher": school.lecturer("Grace Hopper")}
    contest = school.contest(**settings) if seats == 2 else school.bids(seats, **settings)
    owner = contest.student("Ada Byron", student_id=f"ID-4711-{seats}")
    version = owner.submit(contest, bot(1, "ada"))
    classmate = contest.student("Ben Ode", bot(2, "ben"))
    if seats == 4:
        contest.student("Di Fox", bot(3, "di"))
        contest.student("Eve Ng", CRASHES)
    elsewhere = school.contest(teacher=school.lecturer("Al Roe"))
    outsider = elsewhere.student("Cy Young")
    contest.add_private_bot("private.py", bot(8, "private"))
    contest.set_rubric(("opponents/private", 10), games=seats)
    contest.release()
    pair = ["Gil Ray", "Hal Ray"]
    for name in pair:
        contest.student(name)
    contest.team("Pair", *pair)
    run = contest.finals(publish=1)
    wait_until(lambda: owner.get(f"{contest.api}/ladder").json()["losses"], 60)
    contest.change(has_ladder="")
    staff = elsewhere.teacher, contest.staff("Alan Kay"), contest.teacher, school.teacher
    people = dict(zip(ROLES, (school.person(), outsider, classmate, owner, *staff), strict=True))
    return SimpleNamespace(
        contest=contest, version=version, run=run, people=people, owner=owner, seats=seats
    )


@pytest.fixture(scope="module")
def scene_of(tmp_path_factory):
    with School(tmp_path_factory.mktemp("scene")) as school:
        for game in ("higher", "bids"):
            (school.data.parent / game / "board.svg").write_text("<svg/>")
        built = functools.cache(lambda seats: build_scene(school, seats))
        yield lambda seats: school.resume() and built(seats)


@pytest.fixture
def scene(scene_of, request):
    return scene_of(getattr(request, "param", 2))


at_two_seats_and_four = pytest.mark.parametrize("scene", [2, 4], indirect=True)


def test_the_table_has_every_route(scene):
    routes = {route for route in every_route() if not route.startswith(ARENA + SCHOOL)} - ELSEWHERE
    assert routes == {route.lstrip("!") for route in ALLOWED}


def a_platform():
    from botbattle.web.logins.models import Provider

    return Provider.objects.get_or_create(kind="lti", name="Hill School")[0].pk


def first_marked_game(contest, student):
    return student.find(f"{contest.page}/mark", r'/mark/games/([^"]+)')


def names_in(scene):
    contest, owner = scene.contest, scene.owner
    return {
        "contest_id": contest.number,
        "entry_id": owner.entry(contest),
        "submission_id": scene.version["id"],
        "replay_id": owner.get(f"{contest.api}/ladder").json()["losses"][0]["id"],
        "run_id": scene.run.rpartition("/")[2],
        "user_id": contest.account(owner).rpartition("/")[2],
        "enrolment_id": contest.enrolment("Ada Byron"),
        "game_id": "higher",
        "language": "python",
        "course_id": contest.course.rpartition("/")[2],
        "change_id": contest.teacher.find(contest.manage, r"team-changes/(\d+)/undo"),
        "provider_id": contest.school.in_thread(a_platform),
        "identity_id": 1,
        "bot_id": contest.teacher.find(f"{contest.manage}/rubric", r"private-bots/(\d+)"),
        "replay": first_marked_game(contest, owner),
        "number": 1,
        "name": "board.svg",
        "path": "site/replays/0.js",
        "kind": "csv",
    }


def test_a_number_too_large_for_the_database_is_refused(scene):
    names, huge = names_in(scene), 10**30
    for route in ALLOWED:
        for name in set(re.findall(r"{(\w+_id|number)}", route)) - {"game_id"}:
            path = "/" + route.lstrip("!").format(**names | {name: huge})
            response = scene.people["administrator"].request(
                "POST" if route[0] == "!" else "GET", path
            )
            is_gone_anyway = response.status_code == 302 and route.endswith(DISRUPTIVE)
            assert response.status_code in (400, 404, 409) or is_gone_anyway, path
    assert scene.owner.get(f"{scene.contest.api}/submissions?entry={huge}").status_code == 404


@pytest.mark.parametrize("scene", [2, pytest.param(4, marks=pytest.mark.slow)], indirect=True)
def test_each_route_lets_in_just_those_it_is_for_and_tells_nobody_else_a_secret(scene):
    names = names_in(scene)
    for route, allowed in ALLOWED.items():
        path = "/" + route.lstrip("!").format(**names) + f"?entry={names['entry_id']}"
        for role, person in scene.people.items():
            if role not in allowed:
                for response in (person.get(path), person.post(path, files=A_BOT)):
                    to_login = response.headers.get("Location", "").startswith("/accounts/login")
                    assert response.status_code in (401, 403, 404, 405) or to_login, (path, role)
                    assert not any(secret in response.text for secret in SECRETS), (path, role)
            elif route.startswith("!") and not route.endswith(DISRUPTIVE):
                response = person.post(path)
                assert response.status_code in (200, 204, 302, 400), (path, role)
                assert "login" not in response.headers.get("Location", ""), (path, role)
                assert person.post(path, headers={"X-CSRFToken": ""}).status_code == 403
            elif not route.startswith("!"):
                response = person.get(path)
                if role == "classmate" and "{replay}" in route:
                    assert response.status_code == 404
                    continue
                assert response.status_code == 200, (path, role)
                shown = laid_bare(response.content)
                assert role in OWNER or not any(each in shown for each in SECRETS), (path, role)
                assert role != "owner" or not re.search(RIVALS_SECRETS, shown), path
                is_the_teachers_copy = route.endswith("rubric.zip")
                assert bool(re.search("(LOG|SOURCE)-private", shown)) == is_the_teachers_copy, path


@at_two_seats_and_four
def test_a_log_is_for_its_entry_and_the_staff_and_no_export(scene):
    contest, everyone = scene.contest, ["ada", "ben", "di", "eve"][: scene.seats]
    for path in (
        f"{contest.api}/matches/1/replay.jsonl",
        f"{contest.page}/results/site/replays/0.js",
    ):
        logs = [logs_in(person.get(path).content) for person in scene.people.values()]
        assert logs == [[], [], ["ben"], ["ada"], [], *[everyone] * 3]
    export = contest.teacher.get(f"{scene.run}/results.zip?all")
    assert "matchResult" in laid_bare(files_in(export)["site/replays/0.js"])
    assert not re.search("LOG-|SOURCE-|Byron", laid_bare(export.content))


@at_two_seats_and_four
def test_an_entrys_own_replays_hold_no_rivals_log_even_on_the_disk(scene):
    from botbattle.web.contests.models import Replay

    kept = Replay.objects.filter(submission=scene.version["id"], is_trial=False)
    stored = scene.contest.school.in_thread(lambda: list(kept.values_list("data", flat=True)))
    assert {log for data in stored for log in logs_in(bytes(data))} == {"ada"}
    assert not any(re.search(RIVALS_SECRETS, laid_bare(bytes(data))) for data in stored)


def test_a_contest_with_nothing_published_is_seen_only_from_inside(scene):
    hidden = scene.contest.school.contest(title="Secret Cup")
    for role in ROLES[:-1]:
        person = scene.people[role]
        assert "Secret Cup" not in person.get("/contests/").text + person.get("/api/contests").text
        for path in (hidden.page, hidden.api):
            unused = path.replace(str(hidden.number), "9999")
            assert person.get(path).status_code == person.get(unused).status_code != 200


def test_the_arena_can_be_kept_for_those_logged_in(scene):
    teacher, stranger = scene.people["administrator"], scene.people["anonymous"]
    teacher.press("/manage/people/policy", arena_needs_login="on")
    try:
        for route in [*(route for route in every_route() if route.startswith(ARENA)), ""]:
            is_open = route in ("healthz", "api/openapi.json")
            response = stranger.get("/" + re.sub(r"{\w+}", "1", route))
            assert response.status_code in ((200,) if is_open else (302, 401)), route
        assert stranger.ask_for_match("higher", "human", "human").status_code == 401
        assert scene.owner.finish("higher", "builtin:five", "builtin:five")
        assert stranger.get(f"{scene.contest.page}/results/").status_code == 200
    finally:
        teacher.press("/manage/people/policy")
    assert stranger.get("/").status_code == 200


def test_deleting_a_student_leaves_nothing_of_theirs_and_all_of_everyone_elses(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("BOTBATTLE_CACHE", str(tmp_path / "data/cache"))
    with School(tmp_path) as school:
        scene = build_scene(school)
        contest, ada, ben = scene.contest, scene.owner, scene.people["classmate"]
        ada.post("/api/drafts/higher/python", json={"source": "SOURCE-ada", "revision": 0})
        ada.create(
            ada.finish("higher", ada.player(bot(1, "ada")), ada.player(bot(7, "ada"))) + "/share"
        )
        di, eve = contest.student("Di Fox", bot(3, "team")), contest.student("Eve Ng")
        contest.team("Pair", "Di Fox", "Eve Ng")
        for leaver in (ada, di):
            school.teacher.press(f"{contest.account(leaver)}/delete")
            assert leaver.get(f"{contest.api}/submissions").status_code == 401
        assert contest.standings("wins") == [("Ben O.", 2), ("Former entry", 0)]
        assert "LOG-ben" in str(ben.replay(contest, 1))
        assert (eve.active(contest), "A deleted account" in eve.read(contest.page)) == ([1], True)
        files = [file.read_bytes() for file in school.data.rglob("*") if file.is_file()]
    with sqlite3.connect(school.data / "botbattle.sqlite3") as database:
        tables = ("arena_share", "arena_draft", "contests_upload")
        counts = [database.execute(f"SELECT count(*) FROM {each}").fetchone()[0] for each in tables]
        blobs = [row[0] for row in database.execute("SELECT data FROM contests_replay")]
    assert counts == [0, 0, 2]
    stored = "".join(map(laid_bare, blobs + files))
    assert "LOG-ben" in stored
    assert [secret for secret in (*SECRETS, "Ada B.", ada.username) if secret in stored] == []
