import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("arena", "0006_pins"),
        ("audience", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="livelink",
            name="game",
            field=models.CharField(default="", max_length=255),
        ),
        migrations.AddField(
            model_name="livelink",
            name="game_version",
            field=models.CharField(default="", max_length=64),
        ),
        migrations.AddField(
            model_name="livelink",
            name="presenter",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="livelink",
            name="share",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="arena.share",
            ),
        ),
        migrations.AlterField(
            model_name="livelink",
            name="run",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="contests.run",
            ),
        ),
    ]
