from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_emails")]

    operations = [
        migrations.RenameField("user", "is_organiser", "is_administrator"),
        migrations.AddField("user", "is_teacher", models.BooleanField(default=False)),
        migrations.AddField("user", "has_school_login", models.BooleanField(default=False)),
    ]
