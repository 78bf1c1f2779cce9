import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("contests", "0012_the_course_holds_the_class"),
    ]

    operations = [
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("source", "Reading the source"),
                            ("positions", "Gathering positions"),
                            ("answers", "Asking the bots"),
                            ("finished", "Finished"),
                            ("stopped", "Stopped"),
                        ],
                        max_length=10,
                    ),
                ),
                ("requested", models.DateTimeField()),
                ("last_turn", models.DateTimeField()),
                ("terms", models.CharField(max_length=64)),
                ("has_source", models.BooleanField(default=False)),
                ("source_failed", models.BooleanField(default=False)),
                ("answers_problem", models.TextField(blank=True)),
                (
                    "contest",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="contests.contest",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ComparedVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_partly_read", models.BooleanField(default=False)),
                (
                    "asking",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("answered", "Answered"),
                            ("broken", "Broken"),
                            ("fault", "Servers Fault"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("answers", models.JSONField(default=list)),
                ("firm_answers", models.IntegerField(default=0)),
                (
                    "submission",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="contests.submission",
                    ),
                ),
                (
                    "report",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="versions",
                        to="copying.report",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Questions",
            fields=[
                (
                    "report",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="copying.report",
                    ),
                ),
                ("terms", models.CharField(max_length=64)),
                ("count", models.IntegerField()),
                ("are_enough", models.BooleanField()),
                ("packed_positions", models.BinaryField()),
                ("public_answers", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Pair",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("source_share", models.FloatField(default=0)),
                ("answers_share", models.FloatField(default=0)),
                ("source_found", models.JSONField(null=True)),
                ("answers_found", models.JSONField(null=True)),
                (
                    "one",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="copying.comparedversion",
                    ),
                ),
                (
                    "other",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="copying.comparedversion",
                    ),
                ),
                (
                    "report",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pairs",
                        to="copying.report",
                    ),
                ),
            ],
        ),
    ]
