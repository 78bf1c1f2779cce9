import json
import re
from datetime import timedelta

import pytest

from botbattle import UserError
from botbattle.tournament import grade, verify_receipt
from tests.support.matches import run, write
from tests.support.school import School, bot, files_in, four_entries, in_minutes, text_of

FIVE, EIGHT = ("builtin:five", 40), ("opponents/eight", 60)
ADA, BEN, CY, DI = "Ada Byron", "Ben Ode", "Cy Young", "Di Fox"


def games_played(contest):
    from botbattle.web.contests.models import MarkedGame

    return contest.school.in_thread(MarkedGame.objects.filter(contest=contest.number).count)


def arrive_late(contest, person, **late):
    from botbattle.web.contests.models import Entry

    def move(entry_id):
        entry = Entry.objects.get(pk=entry_id)
        entry.submissions.update(arrived=entry.contest.deadline + timedelta(**late))

    contest.school.in_thread(move, person.entry(contest))


@pytest.fixture
def marked(contest):
    """Ada beats both opponents, and Ben only the built-in."""
    people = contest.students(bot(9, "ada"), bot(6, "ben"))
    contest.add_private_bot("eight.py", bot(8, "private"))
    assert contest.set_rubric(FIVE, EIGHT) == {ADA: 100, BEN: 40}
    return contest, *people


def test_a_student_sees_nothing_until_release_and_then_can_check_it_all(marked, tmp_path):
    contest, _, ben = marked
    page, game = f"{contest.page}/mark", contest.school.data.parent / "higher"
    assert (ben.get(page).status_code, "Your mark" in ben.read(contest.page)) == (404, False)
    contest.release()
    assert "Your mark: 40 out of 100" in ben.read(contest.page)
    assert "Against eight 0% of the game points. 0% earns nothing" in ben.read(page)
    links = re.findall(r'href="([^"]*/games/[^"]*)"', ben.get(page).text)
    assert [ben.get(link).status_code for link in links] == [200] * 8
    download = ben.get(f"{page}/receipt.zip")
    assert "--verify ben-o-receipt.zip" in ben.read(page)
    assert "ben-o-receipt.zip" in download.headers["Content-Disposition"]
    write(tmp_path, files_in(download) | {"r.zip": download.content})
    for place in ("r.zip", ".", "receipt"):
        found = verify_receipt(game, tmp_path / place)
        assert (found.differences, found.games, found.receipt.mark) == ([], 8, 40)
    at = download.content.rindex(b"receipt.json", 0, download.content.index(b"PK\1\2")) + 40
    damaged = write(
        tmp_path, {"r.zip": download.content[:at] + b"junk" + download.content[at + 4 :]}
    )
    with pytest.raises(UserError, match="Download it again"):
        verify_receipt(game, damaged)
    contest.teacher.press(f"{contest.manage}/marks/withdraw")
    assert {ben.get(path).status_code for path in (page, links[0], f"{page}/receipt.zip")} == {404}


def test_the_downloaded_rubric_gives_the_same_marks_in_the_terminal_and_comes_back(
    marked, tmp_path
):
    contest, game = marked[0], marked[0].school.data.parent / "higher"
    assert contest.set_rubric(FIVE, (*EIGHT, 10, 70), games=6) == {ADA: 100, BEN: 40}
    contest.student(CY, bot(8))
    rubric = write(tmp_path, files_in(contest.teacher.get(f"{contest.manage}/rubric.zip")))
    [mark] = grade(game, [write(tmp_path, {"cy.py": bot(8)})], rubric=rubric)
    assert contest.mark()[CY] == mark.mark == 80
    text = rubric.read_text().replace("opponents/eight", "../mine/Eight.py").replace("60.0", "6")
    contest.teacher.press(f"{contest.manage}/rubric/import", files={"file": ("r.toml", text)})
    assert contest.marked()[CY] == 44
    files = {"file": ("r.toml", text.replace("Eight", "nine"))}
    refused = contest.teacher.press(f"{contest.manage}/rubric/import", 400, files=files)
    assert "Upload that as a private bot first" in text_of(refused)


def test_marking_again_plays_only_what_changed_and_stale_marks_say_why(marked):
    contest, _, ben = marked
    assert (contest.mark(), games_played(contest)) == ({ADA: 100, BEN: 40}, 16)
    assert (contest.set_rubric(FIVE, (EIGHT[0], 10))[ADA], games_played(contest)) == (50, 16)
    ben.submit(contest, bot(10))
    assert contest.marks() == {
        ADA: (50, ""),
        BEN: (40, "Spring Cup: Since it was marked, version 2 is now the active one."),
    }
    assert (contest.mark(), games_played(contest)) == ({ADA: 50, BEN: 50}, 24)
    contest.add_private_bot("eight.py", bot(50))
    assert "the opponent eight changed" in contest.marks()[ADA][1]
    assert (contest.mark(), games_played(contest)) == ({ADA: 40, BEN: 40}, 32)
    contest.change(memory_mb=256)
    assert "the limits changed" in contest.marks()[ADA][1]


def test_a_released_mark_stays_until_it_is_released_again(marked):
    contest, _, ben = marked
    contest.release()
    ben.submit(contest, bot(10))
    assert "This mark is out of date. Version 2" in ben.read(f"{contest.page}/mark")
    contest.mark()
    assert contest.marks()[BEN] == (40, "Spring Cup: A newer mark awaits release.")
    assert ben.get(f"{contest.page}/mark/receipt.zip").is_success
    contest.release()
    contest.release()
    assert "Your mark: 100" in ben.read(contest.page)
    history = contest.teacher.read(f"{contest.manage}/history?show=mark")
    assert (
        history.count("Ben Ode was released as 100 of 100. It was 40 of 100. Teacher (teacher)")
        == 1
    )
    contest.teacher.press(f"{contest.manage}/marks/withdraw")
    assert "Ben Ode was withdrawn. It was 100" in contest.teacher.read(contest.mark_page(BEN))


def test_an_override_needs_a_reason_outlasts_marking_and_can_be_taken_back(marked):
    contest, _, ben = marked
    press, page = contest.teacher.press, f"{contest.mark_page(BEN)}/override"
    for wrong in ({"mark": 50}, {"mark": 101, "reason": "Kind"}, {"mark": "nan", "reason": "?"}):
        press(page, 400, **wrong)
    contest.release()
    contest.set_rubric((FIVE[0], 20), (EIGHT[0], 80))
    for _ in range(2):
        press(page, mark=55.5, reason="<b>Ill</b> that week")
    said = ben.read(f"{contest.page}/mark")
    assert "Sum 40 Set by Teacher <b>Ill</b> that week 55.5" in said
    assert contest.mark()[BEN] == 55.5
    press(page, undo="")
    assert contest.marks()[BEN][0] == 40
    history = contest.teacher.read(f"{contest.manage}/history")
    assert history.count("is 55.5 of 100. It was 40 of 100. The reason: <b>Ill</b> that week") == 1


def test_ranks_and_late_days(school):
    contest, (ada, ben, cy, di) = four_entries(school)
    extras = {"rank_points": "10, 6 2.5", "late_days": 3, "late_penalty": 10}
    contest.set_rubric(FIVE, **extras)
    assert contest.marks()[ADA] == (
        40,
        "Spring Cup: The finals, which earn points, have not been played.",
    )
    contest.finals()
    assert contest.marked() == {ADA: 50, BEN: 46, CY: 42.5, DI: 40}
    contest.change(deadline=in_minutes(-60))
    arrive_late(contest, ada, seconds=1)
    arrive_late(contest, ben, days=2)
    arrive_late(contest, cy, seconds=0)
    assert "it loses 10% of its mark" in di.read(contest.page)
    di.submit(contest, bot(6) + "#")
    assert contest.mark() == {ADA: 45, BEN: 36.8, CY: 42.5, DI: 36}
    page = contest.teacher.get(f"{contest.manage}/marks").text
    assert "Taking late work" in page
    assert "4 students can still submit. Each will see their rank in finals that are not" in page
    contest.teacher.press(f"/manage/entries/{di.entry(contest)}/extend", deadline=in_minutes(5))
    assert contest.marked()[DI] == 40
    contest.set_rubric(FIVE, late_penalty=60)
    assert contest.marked() == {ADA: 16, BEN: 0, CY: 40, DI: 40}
    assert ada.offer(contest, bot(1)).status_code == 409


def test_a_receipt_has_the_rank_the_late_days_and_the_override(marked, tmp_path):
    contest, ada, _ = marked
    game, path = contest.school.data.parent / "higher", tmp_path / "receipt/receipt.json"

    def download():
        write(tmp_path, files_in(ada.get(f"{contest.page}/mark/receipt.zip")))
        return json.loads(path.read_text())

    contest.finals()
    arrive_late(contest, ada, days=1, seconds=1)
    contest.set_rubric(FIVE, rank_points="10 6", late_penalty=12.5)
    contest.release()
    assert "It was due on" in ada.read(f"{contest.page}/mark")
    assert (download()["mark"], download()["final"]["mark"]) == (40, 37.5)
    contest.teacher.press(f"{contest.mark_page(ADA)}/override", mark=45, reason="Ill")
    receipt = download()
    done = run("grade", game, "--verify", path)
    assert done.returncode == 0
    assert (
        "Final mark: 45 out of 50 40 for those games 10 for rank 1 in the finals -12.5 for 2 late "
        "days, at 12.5% a day 45 in place of that, set by Teacher: Ill"
    ) in " ".join(done.stdout.split())
    for change, difference in [
        ({"override": None}, "The final mark comes to 37.5, not 45."),
        ({"outOf": 45}, "The final mark is out of 50, not 45."),
    ]:
        path.write_text(json.dumps(receipt | {"final": receipt["final"] | change}))
        assert verify_receipt(game, path).differences == [difference]


def test_a_round_with_no_marks_adds_nothing_to_the_courses_total(contest):
    contest.student(ADA, bot(9))
    contest.set_rubric(FIVE, rank_points="10")
    contest.next_round("Second")
    assert "(out of 50) Second Total (out of 50)" in contest.teacher.read(contest.course)


def test_the_courses_sheet_tells_draft_marks_from_released_ones(contest):
    ada = contest.student(ADA, bot(9))
    contest.set_rubric(FIVE)
    contest.release()
    second = contest.next_round("Second")
    ada.submit(second, bot(9))
    second.set_rubric(FIVE)
    mixed = "(out of 40) Second (draft, out of 40) Total (draft, out of 80)"
    assert mixed in contest.teacher.read(contest.course)
    second.release()
    assert mixed.replace("draft, ", "") in contest.teacher.read(contest.course)


def test_a_bot_that_carried_over_is_late_on_no_page_and_in_no_mark(contest):
    ada = contest.student(ADA, bot(9))
    contest.change(deadline=in_minutes(-1))
    second = contest.next_round("Second", carries_over="on")
    second.set_rubric(FIVE, late_penalty=50)
    second.change(deadline=in_minutes(-60))
    [version] = ada.get(f"{second.api}/submissions").json()
    assert (version["late"], second.mark()) == (False, {ADA: 40})


def test_no_bot_a_broken_one_and_a_disqualified_one(contest):
    _, _, cy = contest.students(bot(9), "def (", bot(9))
    contest.student(DI)
    contest.teacher.press(f"/manage/entries/{cy.entry(contest)}/disqualify")
    assert contest.set_rubric(FIVE) == {ADA: 40, BEN: 0, CY: 0, DI: None}
    assert "SyntaxError" in contest.teacher.read(contest.mark_page(BEN))
    contest.release()
    said = cy.read(f"{contest.page}/mark")
    assert ("Disqualified" in said, "out of date" in said) == (True, False)
    contest.teacher.press(f"{contest.manage}/marks/withdraw")
    contest.teacher.press(f"/manage/entries/{cy.entry(contest)}/disqualify", undo="")
    contest.change(deadline=in_minutes(-1))
    assert contest.marked() == {ADA: 40, BEN: 0, CY: 40, DI: 0}


def test_our_own_fault_gives_no_mark_and_leaves_the_released_one(tmp_path):
    with School(tmp_path) as school:
        contest = school.contest()
        ada, _ = contest.students(bot(13), bot(9))
        contest.set_rubric(FIVE)
        contest.release()
        rules = tmp_path / "higher/game.py"
        rules.write_text(
            rules.read_text().replace(
                "first, second =", "1 / (13 not in self.numbers)\n        first, second ="
            )
        )
        assert "the game changed" in contest.marks()[BEN][1]
        contest.mark()
        contest.release()
        assert contest.marks() == {
            ADA: (40, "Spring Cup: A fault of the server or the game left no mark."),
            BEN: (40, ""),
        }
        assert "No mark" in contest.teacher.read(contest.mark_page(ADA))
        assert ada.get(f"{contest.page}/mark/receipt.zip").is_success


@pytest.mark.parametrize(
    ("seats", "part", "marks"), [(1, ("", 10, 4, 20), [8.75, 0]), (4, FIVE, [40, 0])]
)
def test_other_numbers_of_seats(school, seats, part, marks):
    contest = school.bids(seats)
    ada, _ = contest.students(bot(9), bot(1))
    assert list(contest.set_rubric(part).values()) == marks
    contest.release()
    assert ada.get(ada.find(f"{contest.page}/mark", r'href="([^"]*/games/[^"]*)"')).is_success


def test_the_preview_rescores_the_last_games_and_saves_nothing(marked):
    contest = marked[0]

    def preview(*parts, **more):
        form = contest.rubric_form(*parts, **more)
        return text_of(contest.teacher.press(f"{contest.manage}/rubric/preview", 200, **form))

    assert "Mean 55.0, median 55" in preview((FIVE[0], 10), (EIGHT[0], 90)).replace("55,", "55.0,")
    assert "when the form is complete" in preview((*FIVE, 90, 50))
    assert "Saving plays others" in preview(FIVE, games=8)
    assert contest.marked() == {ADA: 100, BEN: 40}


@pytest.mark.parametrize(
    ("part", "more", "said"),
    [
        (FIVE, {"games": 3}, "multiple of 2"),
        ((*FIVE, 50, 50), {}, "must be above"),
        ((FIVE[0], ""), {}, "Give it points"),
        (("", ""), {}, "at least one row"),
        (("opponents/gone", 5), {}, "valid choice"),
        (FIVE, {"rank_points": "7,5"}, "could be a decimal"),
        (FIVE, {"rank_points": "1 2"}, "Begin with first place"),
    ],
)
def test_a_slip_in_the_form_is_named(contest, part, more, said):
    form = contest.rubric_form(part, **more)
    page = text_of(contest.teacher.press(f"{contest.manage}/rubric", 200, **form))
    assert said in page
    assert "The spread appears when the form is complete" in page


def test_a_private_bot_must_build_and_stays_while_the_rubric_names_it(marked):
    contest, press = marked[0], marked[0].teacher.press
    press(f"{contest.manage}/private-bots/upload", 400, files={"files": ("eight.py", "def (")})
    delete = contest.teacher.find(f"{contest.manage}/rubric", r"(/manage[^ ]*/delete)")
    press(delete, 409)
    contest.set_rubric(FIVE)
    press(delete)
    press(delete)
    assert (
        "eight" not in contest.teacher.read(f"{contest.manage}/rubric").partition("The rubric")[2]
    )


def test_a_mark_follows_its_student_through_teams_and_goes_with_them(marked):
    contest, ada, _ = marked
    contest.release()
    contest.team("Pair", ADA, BEN)
    assert [mark for mark, _ in contest.marks().values()] == [100, 40]
    contest.undo()
    contest.teacher.press(f"/manage/enrolments/{contest.enrolment(BEN)}/remove")
    assert (contest.marks(), games_played(contest)) == ({ADA: (100, "")}, 8)
    receipt = files_in(ada.get(f"{contest.page}/mark/receipt.zip"))["receipt/receipt.json"]
    assert json.loads(receipt)["name"] == "Ada B."


def test_the_same_form_sent_twice_keeps_the_row_that_it_added(marked):
    contest = marked[0]
    contest.set_rubric(FIVE)
    form = contest.rubric_form((*FIVE, 0, 100), (*EIGHT, 0, 100)) | {"part-INITIAL_FORMS": 1}
    for _ in range(2):
        contest.teacher.press(f"{contest.manage}/rubric", **form)
    assert contest.marked()[ADA] == 100


def test_an_opponent_that_forfeits_is_pointed_out(marked):
    contest = marked[0]
    contest.add_private_bot("eight.py", "import not_installed")
    contest.mark()
    assert "The opponent eight forfeited 8 games" in contest.teacher.read(f"{contest.manage}/marks")


def test_an_override_never_mixes_two_scales(marked):
    contest = marked[0]
    override = f"{contest.mark_page(BEN)}/override"
    contest.teacher.press(override, mark=90, reason="Ill")
    contest.release()
    contest.set_rubric(FIVE)
    assert "overridden when marks were out of 100" in contest.marks()[BEN][1]
    contest.teacher.press(override, 409, mark=30, reason="Ill")


def test_one_who_leaves_a_late_team_keeps_its_penalty_and_is_flagged(contest):
    ada, _ = contest.student(ADA, bot(9)), contest.student(BEN)
    contest.team("Pair", ADA, BEN)
    contest.change(deadline=in_minutes(-1))
    assert contest.set_rubric(FIVE, late_penalty=25) == {ADA: 30, BEN: 30}
    contest.teacher.press(f"/manage/enrolments/{contest.enrolment(BEN)}/leave-team")
    contest.teacher.press(f"{contest.account(ada)}/delete")
    mark, why = contest.marks()[BEN]
    assert (mark, "left the team whose bot this was" in why) == (30, True)


def test_a_released_0_is_stale_once_there_is_more_time(contest):
    ada = contest.student(ADA)
    contest.change(deadline=in_minutes(-1))
    contest.set_rubric(FIVE)
    contest.release()
    contest.teacher.press(f"/manage/entries/{ada.entry(contest)}/extend", deadline=in_minutes(60))
    assert "given more time" in contest.marks()[ADA][1]


def test_shares_do_not_become_scores_when_the_seats_change(school):
    contest = school.bids(2)
    contest.set_rubric((*FIVE, 50, 90))
    contest.change(seats=1)
    assert 'value="0.9"' not in contest.teacher.get(f"{contest.manage}/rubric").text
    contest.teacher.press(f"{contest.manage}/marks/start", 409)


def test_a_receipt_has_the_options_that_no_form_offers(tmp_path):
    with School(tmp_path) as school:
        school.teacher.press("/manage/games/openspiel", game="openspiel:nim")
        contest = school.contest("openspiel:nim")
        first = "import json\nwhile True:\n    print(json.loads(input())['legal'][0])"
        contest.student(ADA, first)
        contest.set_rubric(("builtin:random", 10), games=2)
        write(tmp_path, files_in(school.teacher.get(f"{contest.mark_page(ADA)}/receipt.zip")))
    assert verify_receipt("openspiel:nim", tmp_path / "receipt").differences == []
