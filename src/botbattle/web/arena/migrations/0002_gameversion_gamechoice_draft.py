import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("arena", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="GameVersion",
            fields=[
                ("version", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("files", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="GameChoice",
            fields=[
                ("id", models.CharField(max_length=255, primary_key=True, serialize=False)),
                ("retired", models.BooleanField(default=False)),
                (
                    "uploaded",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="arena.gameversion",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Draft",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=255)),
                ("language", models.CharField(max_length=20)),
                ("source", models.BinaryField()),
                ("replaced", models.BinaryField(null=True)),
                ("revision", models.IntegerField(default=0)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "unique_together": {("user", "game", "language")},
            },
        ),
    ]
