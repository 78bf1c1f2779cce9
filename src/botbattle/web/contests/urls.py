from django.urls import include, path

from botbattle.web.accounts.access import View, organisers_only
from botbattle.web.contests.views import (
    entry,
    manage_contest,
    manage_enrolling,
    manage_finals,
    manage_games,
    manage_people,
    manage_students,
    public,
    results,
)

_CONTEST = "contests/<int:contest_id>"
# Listed apart, so that none can be left unguarded.
_ORGANISERS: list[tuple[str, View, str]] = [
    ("games", manage_games.games_page, "games"),
    ("games/upload", manage_games.install, "install_game"),
    ("games/<str:game_id>/rules/upload", manage_games.replace_rules, "replace_rules"),
    ("games/<str:game_id>/retire", manage_games.retire, "retire_game"),
    ("games/<str:game_id>/discard", manage_games.discard_upload, "discard_upload"),
    ("people", manage_people.people_page, "people"),
    ("people/policy", manage_people.set_policy, "policy"),
    ("people/<int:user_id>", manage_people.person_page, "person"),
    ("people/<int:user_id>/reset", manage_people.reset_password, "reset_password"),
    ("people/<int:user_id>/delete", manage_people.delete_person, "delete_person"),
    ("contests/new", manage_contest.new_contest, "new_contest"),
    (_CONTEST, manage_students.students, "students"),
    (f"{_CONTEST}/settings", manage_contest.contest_settings, "contest_settings"),
    (f"{_CONTEST}/delete", manage_contest.delete_contest, "delete_contest"),
    (f"{_CONTEST}/add", manage_enrolling.add_by_hand, "add_students"),
    (f"{_CONTEST}/roster", manage_enrolling.roster, "roster"),
    (f"{_CONTEST}/passwords", manage_enrolling.passwords, "passwords"),
    (f"{_CONTEST}/join-code", manage_students.change_join_code, "join_code"),
    (f"{_CONTEST}/team", manage_students.form_team, "form_team"),
    (f"{_CONTEST}/sources.zip", manage_students.download_sources, "sources"),
    (f"{_CONTEST}/finals", manage_finals.finals, "finals"),
    (f"{_CONTEST}/finals/start", manage_finals.start_finals, "start_finals"),
    (f"{_CONTEST}/grades", manage_finals.grades_page, "grades"),
    (f"{_CONTEST}/grades/start", manage_finals.start_grading, "start_grading"),
    (f"{_CONTEST}/grades.<str:kind>", manage_finals.download_grades, "grade_sheet"),
    ("enrolments/<int:enrolment_id>/leave-team", manage_students.leave_team, "leave_team"),
    ("enrolments/<int:enrolment_id>/remove", manage_students.remove_from_contest, "remove"),
    ("entries/<int:entry_id>/extend", manage_students.extend, "extend"),
    ("entries/<int:entry_id>/disqualify", manage_students.disqualify, "disqualify"),
    ("submissions/<int:submission_id>/try-again", manage_students.try_again, "try_again"),
    ("runs/<int:run_id>/cancel", manage_finals.cancel, "cancel_run"),
    ("runs/<int:run_id>/publish", manage_finals.publish, "publish"),
    ("runs/<int:run_id>/results.zip", results.download_site, "download_site"),
    ("runs/<int:run_id>/results/", results.whole_site, "whole_site"),
    ("runs/<int:run_id>/results/<path:path>", results.whole_site, "whole_site"),
]
_ENTRY = "contests/entries/<int:entry_id>"
_SUBMISSION = "contests/submissions/<int:submission_id>"

urlpatterns = [
    path("join", public.join, name="join"),
    path("contests/", public.contest_list, name="contests"),
    path(_CONTEST, public.contest_page, name="contest"),
    path(f"{_CONTEST}/rules/", public.rules_page, name="contest_rules"),
    path(f"{_CONTEST}/rules/<path:name>", public.rules_page),
    path(f"{_CONTEST}/ladder", public.ladder_page, name="ladder"),
    path(f"{_CONTEST}/token", entry.new_token, name="token"),
    path(f"{_CONTEST}/results/", results.published_site, name="results"),
    path(f"{_CONTEST}/results/<path:path>", results.published_site),
    path(_ENTRY, entry.entry_page, name="entry"),
    path(f"{_ENTRY}/upload", entry.upload, name="upload"),
    path(f"{_ENTRY}/rename", entry.rename, name="rename"),
    path(_SUBMISSION, entry.submission_page, name="submission"),
    path(f"{_SUBMISSION}/source.zip", entry.download_submission, name="source"),
    path(f"{_SUBMISSION}/activate", entry.activate, name="activate"),
    path("contests/replays/<int:replay_id>", entry.watch, name="watch"),
    path(
        "manage/",
        include(
            [path(route, organisers_only(view), name=name) for route, view, name in _ORGANISERS]
        ),
    ),
]
