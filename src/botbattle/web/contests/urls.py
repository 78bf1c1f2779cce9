from django.urls import path

from botbattle.web.accounts.access import Route, guarded_urls
from botbattle.web.contests.courses import course_views
from botbattle.web.contests.courses.guards import require_staff, staff_urls
from botbattle.web.contests.finals import finals_views, result_views
from botbattle.web.contests.marks import (
    class_views,
    export_views,
    grade_views,
    rubric_views,
    statement_views,
)
from botbattle.web.contests.models import Role
from botbattle.web.contests.roster import enrolling_views, joining, student_views, team_views
from botbattle.web.contests.submissions import entry_views
from botbattle.web.contests.views import contest_views, kit_views, settings_views

_CONTEST = "contests/<int:contest_id>"
_COURSE = "courses/<int:course_id>"
_MARK = "enrolments/<int:enrolment_id>/mark"
_STAFF: list[Route] = [
    (_COURSE, export_views.course_page, "course"),
    (f"{_COURSE}/export", export_views.export_page, "export_course"),
    (f"{_COURSE}/export/file", export_views.download_marks, "course_marks"),
    (_CONTEST, student_views.students, "students"),
    (f"{_CONTEST}/history", course_views.history_page, "history"),
    (f"{_CONTEST}/add", enrolling_views.add_by_hand, "add_students"),
    (f"{_CONTEST}/roster", enrolling_views.roster, "roster"),
    (f"{_CONTEST}/passwords", enrolling_views.passwords, "passwords"),
    (f"{_CONTEST}/join-code", student_views.change_join_code, "join_code"),
    (f"{_CONTEST}/team", team_views.form_team, "form_team"),
    (f"{_CONTEST}/team/preview", team_views.preview_team, "preview_team"),
    (f"{_CONTEST}/sources.zip", student_views.download_sources, "sources"),
    (f"{_CONTEST}/finals", finals_views.finals, "finals"),
    (f"{_CONTEST}/grades", grade_views.grades_page, "grades"),
    (f"{_CONTEST}/grades/start", grade_views.start_grading, "start_grading"),
    (f"{_CONTEST}/grades.<str:kind>", grade_views.download_grades, "grade_sheet"),
    (f"{_CONTEST}/marks", class_views.marks_page, "marks"),
    (f"{_CONTEST}/marks/start", class_views.start_marking, "start_marking"),
    (f"{_CONTEST}/export", export_views.export_page, "export_marks"),
    (f"{_CONTEST}/export/file", export_views.download_marks, "contest_marks"),
    (_MARK, statement_views.staff_page, "student_mark"),
    (f"{_MARK}/games/<str:replay>", statement_views.staff_game, "student_mark_game"),
    (f"{_MARK}/receipt.zip", statement_views.staff_receipt, "student_receipt"),
    ("enrolments/<int:enrolment_id>/leave-team", team_views.leave_team, "leave_team"),
    ("entries/<int:entry_id>/extend", student_views.extend, "extend"),
    ("submissions/<int:submission_id>/try-again", student_views.try_again, "try_again"),
    ("runs/<int:run_id>/cancel", finals_views.cancel, "cancel_run"),
    ("runs/<int:run_id>/results.zip", result_views.download_site, "download_site"),
    ("runs/<int:run_id>/results/", result_views.whole_site, "whole_site"),
    ("runs/<int:run_id>/results/<path:path>", result_views.whole_site, "whole_site"),
]
_TEACHERS: list[Route] = [
    (f"{_COURSE}/rename", course_views.rename_course, "rename_course"),
    (f"{_COURSE}/new-round", settings_views.new_round, "new_round"),
    (f"{_CONTEST}/settings", settings_views.contest_settings, "contest_settings"),
    (f"{_CONTEST}/delete", settings_views.delete_contest, "delete_contest"),
    (f"{_CONTEST}/staff", course_views.staff_page, "staff"),
    (f"{_CONTEST}/staff/<int:user_id>/remove", course_views.dismiss, "dismiss"),
    (f"{_CONTEST}/finals/start", finals_views.start_finals, "start_finals"),
    (f"{_CONTEST}/rubric", rubric_views.rubric_page, "rubric"),
    (f"{_CONTEST}/rubric/preview", rubric_views.preview, "preview_rubric"),
    (f"{_CONTEST}/rubric/import", rubric_views.import_rubric, "import_rubric"),
    (f"{_CONTEST}/rubric.zip", rubric_views.download_rubric, "download_rubric"),
    (f"{_CONTEST}/private-bots/upload", rubric_views.add_private_bot, "add_private_bot"),
    (
        f"{_CONTEST}/private-bots/<int:bot_id>/delete",
        rubric_views.delete_private_bot,
        "delete_private_bot",
    ),
    (f"{_CONTEST}/marks/release", class_views.release, "release_marks"),
    (f"{_CONTEST}/marks/withdraw", class_views.withdraw, "withdraw_marks"),
    (f"{_MARK}/override", statement_views.override, "override_mark"),
    ("enrolments/<int:enrolment_id>/remove", student_views.remove_from_contest, "remove"),
    ("entries/<int:entry_id>/disqualify", student_views.disqualify, "disqualify"),
    ("runs/<int:run_id>/publish", finals_views.publish, "publish"),
]
_GUARDED_IN_THE_VIEW: list[Route] = [
    ("contests/new", settings_views.new_contest, "new_contest"),
    ("team-changes/<int:change_id>/undo", team_views.undo_team_change, "undo_team_change"),
]
_ENTRY = "contests/entries/<int:entry_id>"
_SUBMISSION = "contests/submissions/<int:submission_id>"

urlpatterns = [
    path("join", joining.join, name="join"),
    path("contests/", contest_views.contest_list, name="contests"),
    path(_CONTEST, contest_views.contest_page, name="contest"),
    path(f"{_CONTEST}/rules/", contest_views.rules_page, name="contest_rules"),
    path(f"{_CONTEST}/rules/<path:name>", contest_views.rules_page),
    path(f"{_CONTEST}/kit.zip", kit_views.kit, name="kit"),
    path(f"{_CONTEST}/ladder", contest_views.ladder_page, name="ladder"),
    path(f"{_CONTEST}/token", entry_views.token_page, name="token"),
    path(f"{_CONTEST}/results/", result_views.published_site, name="results"),
    path(f"{_CONTEST}/results/<path:path>", result_views.published_site),
    path(f"{_CONTEST}/mark", statement_views.own_page, name="mark"),
    path(f"{_CONTEST}/mark/games/<str:replay>", statement_views.own_game),
    path(f"{_CONTEST}/mark/receipt.zip", statement_views.own_receipt),
    path(_ENTRY, entry_views.entry_page, name="entry"),
    path(f"{_ENTRY}/upload", entry_views.upload, name="upload"),
    path(f"{_ENTRY}/rename", entry_views.rename, name="rename"),
    path(_SUBMISSION, entry_views.submission_page, name="submission"),
    path(f"{_SUBMISSION}/source.zip", entry_views.download_submission, name="source"),
    path(f"{_SUBMISSION}/activate", entry_views.activate, name="activate"),
    path("contests/replays/<int:replay_id>", entry_views.watch, name="watch"),
    *staff_urls(Role.ASSISTANT, _STAFF),
    *staff_urls(Role.TEACHER, _TEACHERS),
    *guarded_urls(require_staff, _GUARDED_IN_THE_VIEW),
]
