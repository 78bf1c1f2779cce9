import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("contests", "0009_drop_pairs"),
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Course",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(blank=True, max_length=100)),
                ("join_code", models.CharField(max_length=20, null=True, unique=True)),
            ],
        ),
        migrations.CreateModel(
            name="Override",
            fields=[
                (
                    "enrolment",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="contests.enrolment",
                    ),
                ),
                ("mark", models.FloatField()),
                ("out_of", models.FloatField(default=0)),
                ("reason", models.TextField()),
                ("by", models.CharField(max_length=150)),
                ("made", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="ReleasedMark",
            fields=[
                (
                    "enrolment",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="contests.enrolment",
                    ),
                ),
                ("statement", models.JSONField()),
                ("receipt", models.JSONField(null=True)),
                ("released", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Scheme",
            fields=[
                (
                    "contest",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="contests.contest",
                    ),
                ),
                ("rubric", models.JSONField()),
                ("rank_points", models.JSONField(default=list)),
                ("late_penalty", models.FloatField(default=0)),
            ],
        ),
        migrations.AlterModelOptions(
            name="contest",
            options={"ordering": ("pk",)},
        ),
        migrations.AddField(
            model_name="contest",
            name="carries_over",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="contest",
            name="late_days",
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name="contest",
            name="packages",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="contest",
            name="shares_game",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="contest",
            name="upload_mb",
            field=models.IntegerField(default=10),
        ),
        migrations.AddField(
            model_name="finalist",
            name="arrived",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="finalist",
            name="extension",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="finalist",
            name="receipt",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="submission",
            name="by_staff",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="submission",
            name="carried_from",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="contests.contest",
            ),
        ),
        migrations.AddField(
            model_name="teamchange",
            name="cause",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="consequences",
                to="contests.teamchange",
            ),
        ),
        migrations.AlterField(
            model_name="run",
            name="kind",
            field=models.CharField(
                choices=[("finals", "Finals"), ("grading", "Grading"), ("marking", "Marking")],
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("made", models.DateTimeField(default=django.utils.timezone.now)),
                ("by", models.CharField(max_length=250)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("deadline", "Deadline"),
                            ("team", "Team"),
                            ("mark", "Mark"),
                            ("disqualification", "Disqualification"),
                            ("version", "Version"),
                            ("people", "People"),
                            ("settings", "Settings"),
                        ],
                        max_length=20,
                    ),
                ),
                ("summary", models.TextField()),
                ("about", models.ManyToManyField(related_name="+", to=settings.AUTH_USER_MODEL)),
                (
                    "contest",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="changes",
                        to="contests.contest",
                    ),
                ),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="contests.course",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="contest",
            name="course",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="contests",
                to="contests.course",
            ),
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("own_student_id", models.CharField(max_length=60, null=True)),
                ("identifiers", models.JSONField(default=dict)),
                ("joined_by_code", models.BooleanField(default=False)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="contests.course",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "unique_together": {("user", "course")},
            },
        ),
        migrations.AddField(
            model_name="enrolment",
            name="member",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="enrolments",
                to="contests.member",
            ),
        ),
        migrations.CreateModel(
            name="MarkedGame",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=32)),
                ("bot", models.CharField(db_index=True, max_length=32)),
                ("result", models.JSONField()),
                ("replay", models.BinaryField()),
                (
                    "contest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="marked_games",
                        to="contests.contest",
                    ),
                ),
                (
                    "game_version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, to="games.gameversion"
                    ),
                ),
            ],
            options={
                "unique_together": {("contest", "key")},
            },
        ),
        migrations.CreateModel(
            name="PrivateBot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("language", models.CharField(max_length=20)),
                ("start_file", models.TextField()),
                ("digest", models.CharField(max_length=32)),
                ("files", models.BinaryField()),
                (
                    "contest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="private_bots",
                        to="contests.contest",
                    ),
                ),
            ],
            options={
                "unique_together": {("contest", "name")},
            },
        ),
        migrations.CreateModel(
            name="Staff",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[("assistant", "Assistant"), ("teacher", "Teacher")], max_length=10
                    ),
                ),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="staff",
                        to="contests.course",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="posts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "unique_together": {("user", "course")},
            },
        ),
    ]
