import pytest

from tests.support.school import Contest, bot, in_minutes, text_of
from tests.web.logins.lti_platform import ASSISTANT, CLAIM, INSTRUCTOR, key_pair
from tests.web.logins.people import WHICH, choose, connect, listed, who

ADA = "Ada Byron"


def new_staff(platform, name, roles=INSTRUCTOR, **visit):
    person = platform.launch(name, roles, **visit)
    person.page = choose(person, "new").headers["Location"]
    return person


def powers(person, contest):
    pages = (contest.manage, f"{contest.manage}/settings", "/manage/people")
    return sum(person.get(page).status_code == 200 for page in pages)


def test_an_instructor_makes_a_contest_and_students_are_enrolled_in_it(school, platform):
    early = platform.launch(ADA)
    assert ("does not lead to a contest yet" in text_of(early.landed), who(early)) == (True, None)
    grace = new_staff(platform, "Grace Lee")
    assert "Make its contest" in grace.read(grace.page)
    settings = Contest.USUAL | {"deadline": in_minutes(60)}
    made = grace.press(f"{grace.page}/new-contest?game=higher", **settings).headers["Location"]
    contest = Contest(school, int(made.rpartition("/")[2]), teacher=grace)
    assert powers(grace, contest) == 2
    ada = platform.launch(ADA)
    assert (ada.landed.url.path, powers(ada, contest)) == (contest.page, 0)
    assert who(platform.launch(ADA)) == who(ada) == "ada.byron"
    assert grace.read(contest.manage).count(ADA) == 1
    assert "Week 1, in Computing 1 on Moodle, opens" in grace.read(f"{contest.manage}/history")

    second = platform.launch("Grace Lee", INSTRUCTOR, link="2", person=grace).landed.url.path
    new_round = grace.find(second, r'formaction="([^"]*)"')
    grace.press(f"{new_round}?game=higher", **settings | {"title": "Round 2"})
    assert "Round 2" in text_of(platform.launch(ADA, link="2").landed)


def test_roles_come_from_the_launch_and_follow_it(platform, contest, link):
    grace, al = new_staff(platform, "Grace Lee"), new_staff(platform, "Al Ito", ASSISTANT)
    assert (grace.page, powers(grace, contest), powers(al, contest)) == (contest.manage, 2, 1)
    assert "The school's login" in contest.teacher.read(f"{contest.manage}/history")
    assert powers(platform.launch("Grace Lee", ASSISTANT), contest) == 1
    assert (platform.launch("Al Ito").landed.url.path, powers(al, contest)) == (contest.page, 0)
    assert powers(platform.launch("Al Ito", INSTRUCTOR), contest) == 2


def test_an_instructor_whom_a_teacher_has_made_an_assistant_stays_one(platform, contest, link):
    grace = new_staff(platform, "Grace Lee")
    contest.teacher.press(f"{contest.manage}/staff", username="grace.lee", role="assistant")
    assert powers(platform.launch("Grace Lee", INSTRUCTOR), contest) == 1
    assert grace.get(link).status_code == 404


def test_an_instructor_who_has_been_removed_cannot_redirect_the_link(
    school, platform, contest, link
):
    grace = new_staff(platform, "Grace Lee", link="2")
    platform.launch("Grace Lee", INSTRUCTOR, person=grace)
    own, grace.username = school.contest(teacher=grace), "grace.lee"
    contest.teacher.press(
        f"{contest.manage}/staff/{school.account(grace).rpartition('/')[2]}/remove"
    )
    grace.press(link, 404, contest=own.number, sends_marks="on")
    assert platform.launch(ADA).landed.url.path == contest.page


def test_a_teacher_who_is_not_on_the_platform_can_undo_a_link(contest, link):
    olu = contest.staff("Olu Ade", "teacher")
    assert "opens nothing" in olu.read(olu.press(link, contest="").headers["Location"])


def test_the_last_person_at_a_shared_computer_is_not_offered_as_ones_own(platform, contest, link):
    listed(contest, "Ben Ode")
    computer = platform.launch("Ben Ode", person=platform.launch(ADA))
    assert (computer.landed.url.path, ADA in text_of(computer.landed)) == (WHICH, False)


def test_only_a_role_in_the_course_counts(platform, contest, link):
    vocabulary = "http://purl.imsglobal.org/vocab/lis/v2"
    outside = [
        f"{vocabulary}/institution/person#{role}" for role in ("Instructor", "Administrator")
    ]
    outside += [f"{vocabulary}/system/person#Administrator"]
    for roles in (outside, [f"{vocabulary}/membership#Mentor"], []):
        assert platform.launch(ADA, roles).landed.status_code == 403
    ada = platform.launch(ADA, [*outside, "Learner"])
    assert (ada.landed.url.path, powers(ada, contest)) == (contest.page, 0)


def test_a_change_of_role_loses_no_work_and_no_last_teacher(platform, contest, link):
    ada = platform.launch(ADA)
    ada.submit(contest, bot(1))
    assert "have work here as a student" in text_of(platform.launch(ADA, ASSISTANT).landed)
    assert (powers(ada, contest), ada.active(contest)) == (0, [1])
    as_student = platform.launch("Teacher").landed
    assert "so you were not enrolled" in text_of(as_student)
    assert "no longer on the staff" not in contest.teacher.read(f"{contest.manage}/history")


def test_a_link_is_only_for_those_who_teach_it(school, platform, contest, link):
    other = new_staff(platform, "Olu Ade", course="2")
    people = other, new_staff(platform, "Al Ito", ASSISTANT), platform.launch(ADA)
    for person, status in zip(people, (404, 404, 403), strict=True):
        assert person.get(link).status_code == status
        for action in ("", "/new-contest", "/try-now", "/send-again"):
            person.press(link + action, status)
        for page in ("/manage/logins", "/manage/logins/oidc", platform.page):
            assert person.get(page).status_code == 403
    other.press(other.page, 200, contest=contest.number)
    assert (
        other.get(f"{other.page}/new-round/{contest.course.rpartition('/')[2]}").status_code == 404
    )
    assert powers(other, contest) == 0
    contest.teacher.press(link, contest="")
    assert platform.launch(ADA).landed.status_code == 409


def test_an_administrator_can_keep_instructors_from_making_contests(platform):
    platform.change(makes_no_teachers="on")
    grace = new_staff(platform, "Grace Lee")
    assert "Only a teacher can make a new contest" in grace.read(grace.page)
    assert grace.get(f"{grace.page}/new-contest").status_code == 403


def test_only_the_public_half_of_the_key_is_shown(school, platform):
    [key] = school.stranger().get("/accounts/lti/keys").json()["keys"]
    assert key.keys() == {"alg", "e", "kid", "kty", "n", "use"}
    page = school.teacher.get(platform.page).text
    assert ("BEGIN PUBLIC KEY" in page, "PRIVATE KEY" in page) == (True, False)


SPOILT = {
    "audience": {"claims": {"aud": "another", "azp": None}},
    "authorised party": {"claims": {"azp": "another"}},
    "issuer": {"claims": {"iss": "https://other.example"}},
    "nonce": {"claims": {"nonce": "another"}},
    "no nonce": {"claims": {"nonce": None}},
    "expired": {"seconds": -5},
    "no expiry": {"seconds": None},
    "deployment": {"claims": {f"{CLAIM}deployment_id": "2"}},
    "version": {"claims": {f"{CLAIM}version": "1.1"}},
    "nobody": {"claims": {"sub": None}},
    "shape": {"claims": {f"{CLAIM}resource_link": 5}},
    "no audience": {"claims": {"aud": []}},
}


def test_a_spoilt_launch_is_refused(school, platform, link):
    def outcome(**visit):
        person = platform.launch(ADA, **visit)
        return person.landed.status_code, who(person)

    outcomes = {fault: outcome(**visit) for fault, visit in SPOILT.items()}
    assert outcomes == dict.fromkeys(SPOILT, (403, None))
    platform.registration.set_platform_private_key(key_pair("another")[0])
    assert "Signature verification failed" in platform.launch(ADA).landed.text
    assert ADA not in school.teacher.read("/manage/people")
    platform.registration.set_platform_private_key(key_pair("platform")[0])
    assert outcome() == (200, "ada.byron")


def test_a_launch_works_once_and_only_in_the_browser_that_began_it(school, platform, link):
    ada, other = school.person(), school.person()
    first_tab, second_tab = platform.answer(ada, ADA), platform.answer(ada, ADA)
    own_state = {"state": platform.answer(other, "Ben Ode")["state"]}
    for answer in (first_tab, first_tab | own_state):
        assert (platform.deliver(other, answer).status_code, who(other)) == (403, None)
    answers = first_tab, second_tab, first_tab
    assert [platform.deliver(ada, answer).status_code for answer in answers] == [200, 200, 403]


def test_what_cannot_be_launched_says_why(school, platform, link):
    visitor = school.person()
    assert "not an LTI 1.3 launch" in visitor.post("/accounts/lti/launch", data={"a": 1}).text
    answer = platform.answer(visitor, ADA)
    assert platform.deliver(visitor, answer | {"id_token": "a.b.c"}).status_code == 403
    no_course = platform.launch(ADA, claims={f"{CLAIM}context": None}).landed
    assert "from inside a course" in no_course.text
    answer, platform.is_down = platform.answer(visitor, ADA), True
    assert "Moodle answered with the error 503" in platform.deliver(visitor, answer).text
    platform.change(is_on="")
    refused = visitor.get(platform.login_url(platform.visit(ADA)))
    assert "takes no launches from" in refused.text
    assert "X-Frame-Options" not in refused.headers


@pytest.mark.parametrize("trust", ["trusts_emails", "trusts_student_ids"])
def test_an_email_or_id_links_only_if_the_platform_is_trusted(platform, contest, link, trust):
    username, _ = listed(contest, ADA, email="ada@hill.example", student_id="4711")
    visit = {"email": "ada@hill.example", "claims": {f"{CLAIM}lis": {"person_sourcedid": "4711"}}}
    ada = platform.launch(ADA, **visit)
    assert (ada.landed.url.path, who(ada)) == (WHICH, None)
    platform.change(**{trust: "on"})
    assert who(platform.launch(ADA, **visit)) == username


def test_both_ways_in_lead_to_one_account(school, platform, provider, contest):
    connect(platform, contest)
    ada, ben = platform.launch(ADA, email="ada@hill.example"), school.person()
    verified = {"name": ADA, "email": "ada@hill.example", "email_verified": True}
    assert provider.log_in(school.person(), "1", **verified).url.path == WHICH
    provider.log_in(ada, "1")
    choose(ada, "current")
    provider.log_in(again := school.person(), "1")
    assert who(again) == "ada.byron"
    platform.change(trusts_emails="on")
    provider.log_in(ben, "2", **verified | {"name": "Ben Ode", "email": "ben@hill.example"})
    assert who(platform.launch("Ben Ode", email="ben@hill.example")) == who(ben) == "ben.ode"
