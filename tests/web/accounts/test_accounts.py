import re
import zlib
from types import SimpleNamespace

from django.core.signing import b64_decode

from tests.support.matches import run
from tests.support.school import PASSWORD, Person, School, text_of
from tests.support.server import Server

NEW = {"name": "Gus Hill", "password": PASSWORD, "again": PASSWORD}


def test_the_set_up_link_works_once_and_a_command_resets_a_lost_password(tmp_path):
    with Server(tmp_path) as server:
        first = server.visitor(Person)
        assert first.get("/accounts/set-up/guess").status_code == 404
        assert "no administrator yet" in run("reset-password", "--data", server.data).stderr
        weak = first.press(
            server.set_up_url, 200, **NEW | {"username": "a", "password": "password"}
        )
        assert "too common" in weak.text
        first.press(server.set_up_url, username="Head", **NEW)
        assert first.get("/manage/people").status_code == 200
        server.visitor(Person).press(server.set_up_url, 404, username="second", **NEW)

        password = run("reset-password", "--data", server.data).stdout.split()[-1]
        assert first.get("/manage/people").status_code == 302
        first.log_in("head", PASSWORD, 200)
        first.log_in("HEAD", password.upper().replace("-", " "))
        assert (
            "administrators are: head" in run("reset-password", "x", "--data", server.data).stderr
        )
    with Server(tmp_path) as server:
        assert server.set_up_url is None
    assert "No server has used" in run("reset-password", "--data", tmp_path / "typo").stderr


def choose_password(person, password=PASSWORD):
    fields = {"new_password1": password, "new_password2": password}
    person.press("/accounts/password", old_password=person.password, **fields)
    person.password = password


def lock(guesser, username):
    for number in range(10):
        guesser.headers["User-Agent"] = f"browser {number}"
        spelling = username.upper() if number % 2 else username
        guesser.log_in(spelling, "wrong", 200 if number < 9 else 429)


def test_a_classmates_guesses_lock_out_strangers_but_not_the_owner(school, contest):
    ada, ben = contest.student("Ada Byron"), contest.student("Ben Ode")
    choose_password(ada)
    choose_password(ben)
    ada.press("/accounts/logout")
    ada.log_in(ben.username)  # The computer is shared.
    lock(ben, ada.username)
    assert "Wait 5 minutes" in text_of(ben.log_in(ada.username, status=429))
    ada.log_in(ada.username)
    school.person().log_in(ada.username, status=429)
    school.person().log_in(ben.username)

    school.teacher.press(f"{contest.account(ada)}/reset")
    first = school.teacher.find(contest.account(ada), r'class="code">([\w-]+)<')
    lock(ben, ada.username)
    school.person().log_in(ada.username, first)


def test_a_known_browser_has_ten_tries_too_and_is_forgotten_with_the_password(school, contest):
    ada, thief = contest.student("Ada Byron"), school.person()
    choose_password(ada)
    thief.log_in(ada.username)
    lock(thief, ada.username)
    thief.log_in(ada.username, status=429)
    school.person().log_in(ada.username)

    (thief := school.person()).log_in(ada.username)
    choose_password(ada, "another long password")
    lock(school.person(), ada.username)
    thief.log_in(ada.username, ada.password, 429)


def test_a_token_ends_when_the_password_is_changed_or_reset(school, contest):
    ada = contest.student("Ada Byron")
    reset = f"{contest.account(ada)}/reset"
    for change in (lambda: choose_password(ada), lambda: school.teacher.press(reset)):
        program = school.person()
        token = school.in_thread(new_token, ada.username)
        program.headers["Authorization"] = f"Bearer {token}"
        assert program.get(contest.api).status_code == 200
        change()
        assert program.get(contest.api).status_code == 401


def new_token(username):
    from botbattle.web.accounts.models import User  # It needs Django set up.

    return User.objects.get(username=username).new_token()


def test_a_first_password_is_on_the_sheet_until_its_owner_chooses_another(school, contest):
    ada = contest.student("Ada Byron")
    assert "using a first password" in ada.read(contest.page)
    assert ada.password in school.teacher.read(f"{contest.manage}/passwords")
    first = ada.password
    choose_password(ada)
    assert "Ada" not in school.teacher.read(f"{contest.manage}/passwords")
    school.person().log_in(ada.username, first, 200)
    school.person().log_in(ada.username)


def test_students_join_by_code_until_joining_is_closed(school, contest):
    code = school.teacher.find(contest.manage, r'id="joinCode">(\w+)<')
    gus, join = school.person(), f"/join?code={code[:4].lower()}-{code[4:]}"
    assert "username is taken" in gus.press(join, 200, username="Teacher", **NEW).text
    gus.press(join, username="gus", student_id="G-1", display_name="<b>Gus</b>", **NEW)
    assert gus.get(contest.api).json()["entry"]["name"] == "<b>Gus</b>"
    assert "<b>Gus" not in school.teacher.get(contest.manage).text
    again = school.person().press(join, 200, username="gus.again", student_id="G-1", **NEW)
    assert "already has that student id" in again.text

    other = school.contest().student("Hal Ives")
    other.press(join)
    other.press(join)
    assert [row["Student id"] for row in contest.grades()] == ["G-1", ""]
    school.teacher.press(f"{contest.manage}/join-code", close="")
    assert school.person().get(join).status_code == 404


def test_removing_a_student_from_one_contest_leaves_their_account_and_other_contests(
    school, contest
):
    ada, other = contest.student("Ada Byron"), school.contest()
    school.teacher.press(f"{other.manage}/add", name="Byron, Ada", username=ada.username)
    school.teacher.press(f"/manage/enrolments/{contest.enrolment('Ada Byron')}/remove")
    assert [ada.get(each.page).status_code for each in (contest, other)] == [404, 200]
    school.teacher.press(f"{other.manage}/delete", 400, title="Another")
    school.teacher.press(f"{other.manage}/delete", title="Spring Cup")
    assert [ada.get(path).status_code for path in (other.page, "/accounts/password")] == [404, 200]


def test_a_second_administrator_can_be_added_but_nobody_can_delete_themselves(tmp_path):
    with School(tmp_path) as school:
        page = school.teacher.press("/manage/people", name="Deputy", username="deputy")
        own_page = page.headers["Location"]
        deputy = school.person()
        deputy.log_in("deputy", school.teacher.find(own_page, r'class="code">([\w-]+)<'))
        assert re.search("Deputy.*Teacher", deputy.read("/manage/people"))
        deputy.press(f"{own_page}/delete", 409)


def test_a_draft_is_its_users_own_and_a_stale_save_hands_back_what_it_replaced(contest):
    ada, ben = contest.student("Ada Byron"), contest.student("Ben Ode")
    path = "/api/drafts/higher/python"
    saves = [("at school \0é", 0), ("at school, later", 1), ("at home", 1)]
    replies = [
        ada.post(path, json={"source": text, "revision": seen}).json() for text, seen in saves
    ]
    assert [reply["replaced"] for reply in replies] == [None, None, "at school, later"]
    assert [each.get(path).json()["source"] for each in (ada, ben)] == ["at home", None]
    assert ada.get(path).json()["replaced"] == "at school, later"
    assert ada.post(path, json={"source": "x" * 500_001, "revision": 3}).status_code == 400


def test_a_first_password_is_shown_once_and_is_in_no_cookie(contest):
    teacher, first = contest.teacher, r"[Ff]irst password:? <[^>]*>([\w-]+)<"

    def shown_after(path, **form):
        page = teacher.press(path, **form).headers["Location"]
        packed = teacher.cookies["messages"].strip('"').partition(":")[0]
        told = b64_decode(packed.lstrip(".").encode())
        password = teacher.find(page, first)
        assert password.encode() not in (zlib.decompress(told) if packed[0] == "." else told)
        return page, password

    for path in ("add", "staff"):
        form = {"name": f"Ada {path}", "username": f"{path}-1", "role": "teacher"}
        page, password = shown_after(f"{contest.manage}/{path}", **form)
        assert password not in teacher.read(page)
        contest.school.person().log_in(form["username"], password)
    _, password = shown_after(f"{contest.account(SimpleNamespace(username='staff-1'))}/reset")
    contest.school.person().log_in("staff-1", password)
