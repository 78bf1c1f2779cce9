from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("contests", "0011_a_course_for_each_contest")]

    operations = [
        migrations.RemoveField("contest", "join_code"),
        migrations.RemoveField("enrolment", "identifiers"),
        migrations.RemoveField("enrolment", "joined_by_code"),
        migrations.RemoveField("enrolment", "own_student_id"),
        migrations.AlterField(
            "contest",
            "course",
            models.ForeignKey("contests.course", models.CASCADE, related_name="contests"),
        ),
        migrations.AlterField(
            "enrolment",
            "member",
            models.ForeignKey("contests.member", models.CASCADE, related_name="enrolments"),
        ),
    ]
