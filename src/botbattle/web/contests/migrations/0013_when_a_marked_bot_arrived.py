from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("contests", "0012_the_course_holds_the_class"),
    ]

    operations = [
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
            model_name="override",
            name="out_of",
            field=models.FloatField(default=0),
        ),
    ]
