from typing import Any

from django.db import migrations


def _rows(apps: Any, schema_editor: Any, model: str) -> Any:
    return apps.get_model("contests", model).objects.using(schema_editor.connection.alias)


def make_courses(apps: Any, schema_editor: Any) -> None:
    for contest in _rows(apps, schema_editor, "Contest").order_by("pk"):
        contest.course = _rows(apps, schema_editor, "Course").create(join_code=contest.join_code)
        contest.save(update_fields=["course"])
    enrolments = _rows(apps, schema_editor, "Enrolment").select_related("contest")
    for enrolment in enrolments.order_by("pk"):
        enrolment.member = _rows(apps, schema_editor, "Member").create(
            course_id=enrolment.contest.course_id,
            user_id=enrolment.user_id,
            own_student_id=enrolment.own_student_id,
            identifiers=enrolment.identifiers,
            joined_by_code=enrolment.joined_by_code,
        )
        enrolment.save(update_fields=["member"])
    submissions = _rows(apps, schema_editor, "Submission")
    submissions.filter(uploader__is_administrator=True).update(by_staff=True)


class Migration(migrations.Migration):
    # By itself, since PostgreSQL will not alter a table whose rows the same transaction changed.
    dependencies = [("accounts", "0003_teachers"), ("contests", "0010_courses_and_marks")]

    operations = [migrations.RunPython(make_courses)]
