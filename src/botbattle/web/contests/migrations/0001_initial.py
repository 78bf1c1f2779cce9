import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("arena", "0002_gameversion_gamechoice_draft"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Submission",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.IntegerField()),
                ("arrived", models.DateTimeField()),
                ("name", models.CharField(max_length=100)),
                ("language", models.CharField(max_length=20)),
                ("start_file", models.TextField()),
                ("digest", models.CharField(max_length=32)),
                ("size", models.IntegerField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Being tried"),
                            ("passed", "Works"),
                            ("untried", "Could not be tried"),
                            ("failed", "Fails its trial"),
                            ("broken", "Does not build"),
                        ],
                        db_index=True,
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("report", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="Contest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=100)),
                ("game", models.CharField(max_length=255)),
                ("game_name", models.TextField()),
                ("options", models.JSONField(default=dict)),
                ("format", models.CharField(max_length=20)),
                ("games", models.IntegerField()),
                ("rounds", models.IntegerField(null=True)),
                ("timeout_ms", models.IntegerField(null=True)),
                ("startup_ms", models.IntegerField()),
                ("memory_mb", models.IntegerField()),
                ("languages", models.JSONField(default=list)),
                ("deadline", models.DateTimeField()),
                ("time_zone", models.CharField(max_length=64)),
                ("join_code", models.CharField(max_length=20, null=True, unique=True)),
                ("has_ladder", models.BooleanField(default=True)),
                (
                    "game_version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, to="arena.gameversion"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=50)),
                ("roster_team", models.TextField(blank=True)),
                ("extension", models.DateTimeField(null=True)),
                ("disqualified", models.BooleanField(default=False)),
                ("chosen_at", models.DateTimeField(null=True)),
                (
                    "contest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="contests.contest",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("finals", "Finals"), ("grading", "Grading")], max_length=10
                    ),
                ),
                ("number", models.IntegerField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("playing", "Playing"),
                            ("finished", "Finished"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        db_index=True,
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("requested", models.DateTimeField(default=django.utils.timezone.now)),
                ("seed", models.BigIntegerField()),
                ("terms", models.JSONField()),
                ("played", models.IntegerField(default=0)),
                ("expected", models.IntegerField(default=0)),
                ("notice", models.TextField(blank=True)),
                ("rounds", models.IntegerField(default=0)),
                ("published_rounds", models.IntegerField(default=0)),
                (
                    "contest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="runs",
                        to="contests.contest",
                    ),
                ),
                (
                    "game_version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, to="arena.gameversion"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "submission",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="contests.submission",
                    ),
                ),
                ("files", models.BinaryField()),
            ],
        ),
        migrations.AddField(
            model_name="submission",
            name="entry",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="submissions",
                to="contests.entry",
            ),
        ),
        migrations.AddField(
            model_name="submission",
            name="uploader",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.CreateModel(
            name="Rung",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("built_in", models.TextField(blank=True)),
                ("games", models.IntegerField(default=0)),
                ("rating", models.FloatField(default=0)),
                ("margin", models.FloatField(default=0)),
                (
                    "contest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rungs",
                        to="contests.contest",
                    ),
                ),
                (
                    "submission",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="contests.submission",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Replay",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_trial", models.BooleanField()),
                ("seat", models.IntegerField()),
                ("built_in", models.TextField(blank=True)),
                ("reason", models.CharField(max_length=20)),
                ("played", models.DateTimeField(default=django.utils.timezone.now)),
                ("data", models.BinaryField()),
                (
                    "game_version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, to="arena.gameversion"
                    ),
                ),
                (
                    "opponent",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="contests.submission",
                    ),
                ),
                (
                    "submission",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="replays",
                        to="contests.submission",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RatingPoint",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("time", models.DateTimeField()),
                ("rating", models.FloatField()),
                (
                    "submission",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ratings",
                        to="contests.submission",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Finalist",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("struck", models.BooleanField(default=False)),
                ("grades", models.JSONField(default=dict)),
                ("members", models.ManyToManyField(related_name="+", to=settings.AUTH_USER_MODEL)),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="finalists",
                        to="contests.run",
                    ),
                ),
                (
                    "submission",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="finalists",
                        to="contests.submission",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="entry",
            name="active",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="contests.submission",
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="chosen",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="contests.submission",
            ),
        ),
        migrations.CreateModel(
            name="Enrolment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "contest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="enrolments",
                        to="contests.contest",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="enrolments",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="enrolments",
                        to="contests.entry",
                    ),
                ),
            ],
            options={
                "unique_together": {("user", "contest")},
            },
        ),
        migrations.CreateModel(
            name="Rivalry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("tries", models.IntegerField(default=0)),
                ("pentanomial", models.JSONField(default=list)),
                ("fingerprints", models.JSONField(default=list)),
                (
                    "first",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="contests.rung",
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="contests.rung",
                    ),
                ),
            ],
            options={
                "unique_together": {("first", "second")},
            },
        ),
    ]
