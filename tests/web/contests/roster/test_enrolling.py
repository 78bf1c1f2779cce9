import html
import re

import pytest

from tests.support.school import PASSWORD, bot, text_of
from tests.web.contests.roster.samples import EXPORTS


def preview(contest, text):
    files = {"file": ("class.csv", text.encode())}
    return contest.teacher.press(f"{contest.manage}/roster", 200, files=files)


def confirm(contest, page, status=302, **changes):
    """Sends the preview's form, as a browser would."""
    fields = dict(re.findall(r'name="(rows|header)" value="(.*?)"', page.text))
    for name, options in re.findall(r'<select name="(\w+)"(.*?)</select>', page.text, re.DOTALL):
        fields[name] = "".join(re.findall(r'value="(\d*)" selected', options))
    fields |= dict.fromkeys(re.findall(r'name="(student-\d+)" checked', page.text), "on")
    return contest.teacher.press(f"{contest.manage}/roster", status, **fields | changes)


def upload(contest, text):
    """Returns what the preview said."""
    confirm(contest, page := preview(contest, text))
    return text_of(page)


def listed(contest, *columns):
    return sorted(tuple(row[column] for column in columns) for row in contest.grades())


def teams(contest):
    return dict(listed(contest, "Name", "Entry"))


def stored(contest):
    from botbattle.web.contests.models import Contest  # It needs Django set up.

    return Contest.objects.get(pk=contest.number)


def test_nothing_is_saved_before_the_preview_is_confirmed_and_twice_is_once(contest):
    roster = 'Name;ID;Team\n"Ütz, Ida";R1;7\nŁukasz Kay;R2;7\n伟 王;#N/A;#N/A\nNo Id;;\n'
    page = preview(contest, roster)
    assert "Its student id is the spreadsheet's error #N/A" in text_of(page)
    assert contest.grades() == []
    confirm(contest, page)
    confirm(contest, page)
    assert listed(contest, "Student id", "Username", "Entry") == [
        ("", "no.id", "No I."),
        ("", "wei.wang", "伟 王."),
        ("R1", "ida.utz", "Team 7"),
        ("R2", "lukasz.kay", "Team 7"),
    ]
    upload(contest, roster.replace("#N/A;", "R3;").replace("Łukasz", "Lukasz"))
    assert listed(contest, "Student id") == [("",), ("R1",), ("R2",), ("R3",)]


def test_the_teacher_says_which_column_is_which_and_sees_the_result_first(contest):
    page = preview(contest, "Nr;Efternamn;Förnamn\n71;Öst;Siv\n72;Berg;Ulf\n")
    assert "Choose the column" in page.text
    assert "Förnamn (Siv)" in page.text
    page = confirm(contest, page, 200, student_id=0, last_name=1, first_name=2)
    assert ("Enrol 2 students" in page.text, contest.grades()) == (True, [])
    confirm(contest, page, 400, first_name=9)
    confirm(contest, page)
    assert listed(contest, "Student id", "Name") == [("71", "Siv Öst"), ("72", "Ulf Berg")]


def test_a_list_with_no_headings_loses_no_student(contest):
    page = preview(contest, "Class 4\nTia Uno,81\nTom Dos,82\n")
    confirm(contest, confirm(contest, page, 200, name=0, student_id=1))
    assert listed(contest, "Student id", "Name") == [("81", "Tia Uno"), ("82", "Tom Dos")]


def test_the_teacher_can_say_that_a_doubtful_row_is_a_student(contest):
    page = preview(contest, "Name\nMax Score\nUna Vale\nTotal\n")
    assert "Enrol 1 student<" in page.text
    confirm(contest, confirm(contest, page, 200, **{"student-2": "on"}))
    assert listed(contest, "Name") == [("Max Score",), ("Una Vale",)]


def test_what_a_gradebook_knows_a_student_by_is_kept_and_their_marks_are_not(school, contest):
    upload(contest, EXPORTS["Canvas"][0].decode().replace(",ada,", ",a.b,").replace(",ben,", ",b,"))
    kept = school.in_thread(lambda: stored(contest).course.members.earliest("pk").identifiers)
    assert kept == {"ID": "901", "SIS User ID": "S1", "SIS Login ID": "a.b", "Section": "CS 1"}


def test_emails_tell_namesakes_apart_in_every_contest(school, contest):
    rows = ["Kim Oh,k1@example.org", "Kim Oh,k2@example.org", "Jun Oh,k2@example.org"]
    upload(contest, "\n".join(["Name,Email", *rows]))
    assert "nobody new" in upload(contest, "\n".join(["Name,Email", *reversed(rows)]))
    assert "kim.oh2 k2@example.org" in school.teacher.read("/manage/people")
    assert "accounts kim.oh, kim.oh2" in text_of(preview(contest, "Name\nKim Oh"))
    respelt = preview(contest, "Name,Email\nKimberly Oh,k1@example.org")
    assert "Kim Oh already has this email" in text_of(respelt)
    upload(other := school.contest(), "Name,Email\nKim Oh,K2@example.org")
    assert listed(other, "Username") == [("kim.oh2",)]


def test_a_username_may_have_an_apostrophe_however_it_is_typed(school, contest):
    upload(contest, "Name,Username\nSeán O'Neil,sean.o'neil@example.org")
    password = school.teacher.find(f"{contest.manage}/passwords", r"password</dt>.*?>([\w-]+)<")
    school.person().log_in("Sean.O\u2019Neil@example.org", password)


def test_two_classes_may_both_be_numbered_from_one(school):
    first, second, next_round = school.contest(), school.contest(), school.contest()
    class_a = "ID,Name,Email\n1,An Ao,\n2,Bea Bo,bea@example.org\n3,Cai Co,"
    upload(first, class_a)
    upload(second, "ID,Name,Email\n1,An Ao,\n2,Dag Do,\n3,Eli Eo,\n4,Bea Bo,bea@example.org")
    assert "any of the accounts an.ao, an.ao2" in upload(next_round, class_a)
    upload(next_round, "ID,Name,Username\n1,An Ao,an.ao")
    accounts = [listed(each, "Student id", "Username") for each in (first, second, next_round)]
    assert accounts[0] == accounts[2] == [("1", "an.ao"), ("2", "bea.bo"), ("3", "cai.co")]
    assert accounts[1] == [("1", "an.ao2"), ("2", "dag.do"), ("3", "eli.eo"), ("4", "bea.bo")]
    assert "Dag Do already has this student id" in text_of(preview(second, "ID,Name\n2,Fay Fo"))
    upload(second, "Name,Username\nCai Co,cai.co")
    assert ("", "cai.co") in listed(second, "Student id", "Username")


def test_an_id_can_be_changed_to_any_but_a_classmates(school, contest):
    ada, _ = contest.student("Ada Byron"), contest.student("Ben Ode", student_id="B-1")
    school.contest().student("Cy Young", student_id="C-1")
    account, fields = contest.account(ada), {"name": "Ada Byron", "username": ada.username}
    refused = school.teacher.press(account, 200, student_id="B-1", **fields)
    assert "Someone else has that id in Spring Cup" in refused.text
    school.teacher.press(account, student_id="C-1", **fields)


def test_a_roster_moves_nobody_with_work_and_a_chosen_name_leads_into_no_team(contest):
    eve = contest.student("Eve Ng", bot(1))
    eve.press(f"/contests/entries/{eve.entry(contest)}/rename", name="Rockets")
    roster = "Name,Username,Team\nWei Wang,wei1,Rockets\nBo Li,bo1,rockets\n"
    upload(contest, roster)
    said = upload(contest, roster + f"Wei Wang,wei2,Rockets\nEve Ng,{eve.username},Rockets")
    moves = re.findall(r"(Joins|Stays in) Rockets", said)
    assert moves == ["Stays in", "Stays in", "Joins", "Stays in"]
    entries = dict(listed(contest, "Username", "Entry"))
    assert entries.pop(eve.username) == "Rockets"
    assert entries == dict.fromkeys(["wei1", "wei2", "bo1"], "Rockets 2")


def test_uploading_again_undoes_no_change_of_teams(school, contest):
    roster = "Name,Team\nJ j,Reds\nK k,Reds\nL l,Blues\nM m,Blues\nN n,Blues\n"
    upload(contest, roster)
    school.teacher.press(f"/manage/enrolments/{contest.enrolment('J j')}/leave-team")
    contest.team("", "K k", "L l")
    before = teams(contest)
    assert "Joins" not in upload(contest, roster)
    assert teams(contest) == before


def test_teams_differ_by_their_signs_but_not_by_case_or_hyphens(contest):
    upload(contest, "Name,Team\nA a,C\nB b,C++\nC c,C#\nD d,c++\nE e,Red Ones\nF f,red-ones")
    assert [*teams(contest).values()] == ["Team C", "C++", "Team C#", "C++", *["Red Ones"] * 2]


@pytest.mark.parametrize(("called", "members"), [("Aces", "G g,C++\n"), ("C++", "")])
def test_a_team_that_the_first_release_stored_is_found_again(school, contest, called, members):
    upload(contest, "Name,Team\nG g,C++")
    school.in_thread(lambda: stored(contest).entries.update(roster_team="c", name=called))
    upload(contest, f"Name,Team\nH h,C\nI i,C++\n{members}")
    assert teams(contest) == {"G g": called, "H h": "Team C", "I i": called}


def join(contest, person, status=302, **fields):
    code = contest.teacher.find(contest.manage, r'id="joinCode">(\w+)<')
    page = person.press(f"/join?code={code}", status, password=PASSWORD, again=PASSWORD, **fields)
    return html.unescape(page.text)


def test_a_rostered_student_who_joins_by_code_is_sent_to_their_account(school, contest):
    upload(contest, 'Name,ID\n"Quill, Pia Maria",Q1')
    pia = school.person()
    said = join(contest, pia, 200, name="pia quill", username="pia")
    assert "already have an account" in said
    assert "pia.quill" not in said
    same_id = {"name": "Pia Maria Quill", "username": "pia", "student_id": "Q1"}
    assert "has that student id" in join(contest, pia, 200, someone_else="on", **same_id)
    assert "already have an account" in join(school.contest(), pia, 200, **same_id)
    assert pia.get(contest.page).status_code == 302

    join(contest, pia, name="Pia Quill", username="pia", someone_else="on")
    assert listed(contest, "Student id", "Username") == [("", "pia"), ("Q1", "pia.quill")]
    from_another_class = school.contest().student("Pia Maria Quill")
    assert "with another account" in join(contest, from_another_class, 200)


def test_a_student_who_joined_before_the_roster_keeps_that_account(school, contest):
    join(contest, school.person(), name="Rex Sol", username="rexy")
    assert "Taken to be rexy" in upload(contest, "Name,ID,Username\nRex Sol,X1,rsol")
    assert "nobody new" in upload(contest, "Name,ID,Username\nRex Sol,X1,rsol")
    join(contest, school.contest().student("Tao Um", student_id="X1"))
    assert listed(contest, "Name", "Student id") == [("Rex Sol", "X1"), ("Tao Um", "")]
