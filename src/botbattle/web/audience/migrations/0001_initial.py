import django.db.models.deletion
from django.db import migrations, models

import botbattle.web.audience.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("contests", "0012_the_course_holds_the_class"),
    ]

    operations = [
        migrations.CreateModel(
            name="LiveLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=botbattle.web.audience.models.new_code, max_length=12, unique=True
                    ),
                ),
                ("ends", models.DateTimeField(default=botbattle.web.audience.models.idle_deadline)),
                ("screen", models.TextField(blank=True)),
                (
                    "run",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="contests.run",
                    ),
                ),
            ],
        ),
    ]
