import re
import sys
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.support.school import PASSWORD, text_of
from tests.web.logins.people import WHICH, choose, listed, who

ADA = {"name": "Ada Byron", "email": "Ada@hill.example", "email_verified": True}
SET_UP = "/manage/logins/oidc"


def test_a_first_login_makes_an_account_that_only_the_school_opens(school, provider):
    ada = school.person()
    assert "Log in with Hill School" in ada.read("/accounts/login")
    query = parse_qs(urlsplit(ada.get("/accounts/oidc/start").headers["Location"]).query)
    assert query["code_challenge_method"] == ["S256"]
    provider.log_in(ada, "1", **ADA)
    assert (who(ada), ada.get("/manage/contests/new").status_code) == ("ada.byron", 403)
    ada.username = "ada.byron"
    assert "They log in through the school" in school.teacher.read(school.account(ada))
    again = school.person()
    provider.log_in(again, "1", name="Ada King", email="king@hill.example")
    assert who(again) == who(ada) == "ada.byron"


@pytest.mark.parametrize(
    "spoilt",
    [
        {"other_key": True},
        {"aud": "another client"},
        {"iss": "https://other.example"},
        {"nonce": "another"},
        {"nonce": None},
        {"exp": 1_000_000},
        {"exp": None},
        {"no_token": True},
    ],
    ids=str,
)
def test_a_spoilt_token_is_refused(school, provider, spoilt):
    ada = school.person()
    provider.spoilt = spoilt
    assert (provider.log_in(ada, "1", **ADA).status_code, who(ada)) == (403, None)
    assert "Ada" not in school.teacher.read("/manage/people")
    provider.spoilt = {}  # Signing it again is not what spoils it.
    assert (provider.log_in(ada, "1").status_code, who(ada)) == (200, "ada.byron")


def test_an_answer_works_once_and_only_in_the_browser_that_asked(school, provider):
    ada, other = school.person(), school.person()
    provider.add("1", **ADA)
    first_tab, second_tab = provider.answer(ada, "1"), provider.answer(ada, "1")
    assert ("began in another browser" in other.get(first_tab).text, who(other)) == (True, None)
    statuses = [ada.get(each).status_code for each in (first_tab, second_tab, first_tab)]
    assert statuses == [302, 302, 400]
    assert "cancelled or refused" in other.get(provider.answer(other, "1", action="deny")).text
    assert who(other) is None


def test_it_returns_to_the_page_that_was_wanted_if_that_is_ours(school, provider):
    provider.add("1", **ADA)
    for wanted, page in [("/join?code=a", "/join?code=a"), ("//other.example", "/contests/")]:
        ada = school.person()
        assert ada.get(provider.answer(ada, "1", f"?next={wanted}")).headers["Location"] == page


def test_a_verified_email_finds_the_rosters_account_and_ends_its_slip(school, contest, provider):
    username, slip = listed(contest, "Augusta Byron", email="ada@hill.example")
    ada = school.person()
    provider.log_in(ada, "1", **ADA)
    assert (who(ada), ada.get(contest.page).status_code) == (username, 200)
    school.person().log_in(username, slip, status=200)
    ada.username, assistant = username, contest.staff("Al Ito")
    assistant.press(f"{school.account(ada)}/reset", 404)


@pytest.mark.parametrize("verified", [{"email_verified": False}, {"email_verified": "false"}, {}])
def test_an_unverified_email_links_nothing(school, contest, provider, verified):
    username, slip = listed(contest, "Ada Byron", email="ada@hill.example")
    claims = {"name": "Ada Byron", "email": "ada@hill.example"} | verified
    stranger, ada = school.person(), school.person()
    assert (provider.log_in(stranger, "2", **claims).url.path, who(stranger)) == (WHICH, None)
    choose(stranger, "current", 200)
    choose(stranger, "password", 200, username=username, password="a guess")
    choose(stranger, "new")
    assert (who(stranger), stranger.get(contest.page).status_code) == ("ada.byron", 404)
    provider.log_in(ada, "1", **claims)
    choose(ada, "password", username=username, password=slip)
    assert who(ada) == username
    assert "ada@hill.example" not in school.teacher.read(SET_UP)


def test_trust_never_overrules_the_provider(school, contest, provider):
    school.teacher.press(SET_UP, **provider.fields, trusts_emails="on")
    username, _ = listed(contest, "Ada Byron", email="ada@hill.example")
    ada = school.person()
    assert provider.log_in(ada, "2", **ADA | {"email_verified": False}).url.path == WHICH
    provider.log_in(ada, "1", name="Ada Byron", email="ada@hill.example")
    assert who(ada) == username


@pytest.mark.parametrize(
    ("in_token", "is_verified", "links"),
    [
        ({"email_verified": None}, True, True),
        ({"email_verified": None}, False, False),
        ({"email": None, "email_verified": True}, False, False),
    ],
    ids=str,
)
def test_what_a_token_leaves_out_is_asked_for(
    school, contest, provider, in_token, is_verified, links
):
    if not is_verified:
        school.teacher.press(SET_UP, **provider.fields, trusts_emails="on")
    username, _ = listed(contest, "Ada Byron", email="ada@hill.example")
    provider.spoilt = in_token
    provider.log_in(ada := school.person(), "1", **ADA | {"email_verified": is_verified})
    assert who(ada) == (username if links else None)


def test_no_email_opens_an_account_that_is_in_use_or_that_staff_edited(school, contest, provider):
    used, slip = listed(contest, "Ada Byron", email="ada@hill.example")
    school.person().log_in(used, slip)
    edited = school.person()
    edited.username, _ = listed(contest, "Ben Ode")
    details = {"name": "Ben Ode", "email": "ben@hill.example"}
    school.teacher.press(school.account(edited), username=edited.username, **details)
    for subject, claims in enumerate([ADA, ADA | details, ADA | {"name": "Teacher"}]):
        assert provider.log_in(school.person(), str(subject), **claims).url.path == WHICH


def test_a_student_id_finds_an_account_only_from_the_named_claim(school, contest, provider):
    username, _ = listed(contest, "Ada Byron", student_id="4711")
    ada = school.person()
    assert provider.log_in(ada, "1", name="Ada Byron", number=4711).url.path == WHICH
    school.teacher.press(SET_UP, **provider.fields, student_id_claim="number")
    provider.log_in(ada, "1")
    assert who(ada) == username


def test_only_the_schools_domains_are_let_in(school, provider):
    school.teacher.press(SET_UP, **provider.fields, domains="@Hill.example; dale.example")
    for change, status, text in [
        ({"email": "ada@not-hill.example"}, 403, "Log in there with your school account"),
        ({"email_verified": False}, 403, "did not say that ada@hill.example is verified"),
        ({}, 200, "ada.byron"),
    ]:
        page = provider.log_in(school.person(), "1", **ADA | change)
        assert (page.status_code, text in page.text) == (status, True)


def test_the_question_belongs_to_one_arrival(school, provider):
    browser = school.person()
    provider.log_in(browser, "1", name="Teacher")
    earlier = browser.find(WHICH, r'name="arrival" value="(\w+)"')
    provider.log_in(browser, "2", name="Teacher")
    provider.log_in(other := school.person(), "1")
    browser.press(WHICH, 409, arrival=earlier, choice="new")
    choose(browser, "password", username="teacher", password=PASSWORD)
    assert browser.get(WHICH).headers["Location"] == "/contests/"
    refused = choose(other, "password", 409, username="teacher", password=PASSWORD)
    assert "already connected to someone else" in text_of(refused)
    school.person().log_in("teacher")


def test_the_secret_is_never_shown_and_never_goes_to_another_issuer(school, provider):
    admin, secret = school.teacher, provider.fields["client_secret"]
    kept = provider.fields | {"client_secret": ""}
    admin.press(SET_UP, **kept)
    assert provider.log_in(school.person(), "1", **ADA).status_code == 200
    moved = provider.url.replace("localhost", "127.0.0.1")
    pages = [admin.get(SET_UP), admin.press(SET_UP, 200, **provider.fields | {"name": ""})]
    pages.append(admin.press(SET_UP, 200, **kept | {"issuer": moved}))
    assert [secret in page.text for page in pages] == [False] * 3
    assert re.search(r'name="client_secret"[^>]* required', pages[1].text)
    assert "The saved secret is not sent to a new issuer" in pages[2].text
    assert "Accounts are connected to the old issuer" in pages[2].text


def test_a_mistake_in_the_set_up_is_named(school, provider):
    for issuer, problem in [
        ("hill.example", "must start with https://"),
        (provider.url.replace("http", "ftp"), "must start with https://"),
        (f"{provider.url}/wrong", "answered with the error 404"),
    ]:
        page = school.teacher.press(SET_UP, 200, **provider.fields | {"issuer": issuer})
        assert problem in text_of(page)
    whole = f" {provider.url}/.well-known/openid-configuration "
    school.teacher.press(SET_UP, **provider.fields | {"issuer": whole, "client_secret": "wrong"})
    assert "invalid_client" in provider.log_in(school.person(), "1", **ADA).text


def test_switched_off_or_removed_it_strands_nobody(school, contest, provider):
    username, _ = listed(contest, "Ada Byron", email="ada@hill.example")
    provider.log_in(school.person(), "1", **ADA)
    admin, visitor = school.teacher, school.person()
    admin.press(SET_UP, **provider.fields | {"is_on": ""})
    assert "Hill School" not in visitor.read("/accounts/login")
    assert visitor.get("/accounts/oidc/start").status_code == 404
    admin.press(admin.find(SET_UP, r"(/manage/logins/\d+/remove)"))
    assert "1 account has a first password now" in admin.read("/manage/logins")
    slip = contest.staff("Al Ito").find(
        f"{contest.manage}/passwords", r"password</dt>.*?>([\w-]+)<"
    )
    visitor.log_in(username, slip)


def test_an_administrator_cannot_lock_themselves_out(school, provider):
    provider.log_in(ada := school.person(), "1", **ADA)
    ada.username = "ada.byron"
    school.teacher.press(f"{school.account(ada)}/role", role="administrator")
    disconnect = ada.find(SET_UP, r"(/manage/identities/\d+/disconnect)")
    for action in (disconnect, ada.find(SET_UP, r"(/manage/logins/\d+/remove)")):
        assert "would lock you out" in ada.press(action, 409).text
    assert "would lock you out" in ada.press(SET_UP, 409, **provider.fields | {"is_on": ""}).text
    school.teacher.press(disconnect)
    assert (who(ada), "First password" in school.teacher.read(school.account(ada))) == (None, True)


def test_without_the_extras_the_page_says_how_to_install_them(
    school, provider, platform, monkeypatch
):
    for module in ("authlib", "pylti1p3"):
        monkeypatch.setitem(sys.modules, module, None)
    page, visitor = school.teacher.read("/manage/logins"), school.person()
    assert ('pip install ".[oidc]"' in page, 'pip install ".[lti]"' in page) == (True, True)
    assert "Hill School" not in visitor.read("/accounts/login")
    assert visitor.get("/accounts/oidc/start").status_code == 503
    assert platform.launch("Ada Byron").landed.status_code == 503
    visitor.log_in("teacher")
