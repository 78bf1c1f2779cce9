"""A backup at migration contests 0012: a course of two rounds, with marks and an LTI platform.

The file is never made again. Its keys and passwords were made for this alone.
"""

from botbattle.tournament import verify_receipt
from tests.support.matches import TESTS, run, write
from tests.support.school import Contest, ServedSchool, files_in

STORED = TESTS / "stored/fixtures/fourth"


def test_it_opens_whole(tmp_path):
    assert run("restore", STORED / "backup.zip", "--data", tmp_path / "data").returncode == 0
    with ServedSchool(tmp_path) as school:
        first, second, student = Contest(school, 1), Contest(school, 2), school.person()
        student.log_in("student1", "vxu3-5yem-amec")
        assert [mark for mark, _ in first.marks().values()] == [90, 55, 0]
        assert [mark for mark, _ in second.marks().values()] == [90, 40, None]
        assert "Rank 1. 10 of 10 Late 1 day" in student.read(f"{first.page}/mark")
        write(tmp_path, files_in(student.get(f"{first.page}/mark/receipt.zip")))
        game = STORED / "higher.zip"
        found = verify_receipt(game, tmp_path / "receipt")
        assert (found.differences, found.games, found.receipt.final.mark) == ([], 4, 90)
        assert "From Round 1" in student.read(second.page)
        assert "LOG" in str(files_in(school.teacher.get(f"{first.manage}/rubric.zip")))
        for page, said in {
            "marks": "Marks in Moodle Change Week 1, in Computing 1 Sent: 1",
            "history": "The reason: An appeal",
            "staff": "Assistant One assistant3 Assistant",
            "copying": "2 gave firm answers",
        }.items():
            assert said in school.teacher.read(f"{first.manage}/{page}")
