from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    operations = (
        migrations.CreateModel(
            name="Share",
            fields=[
                ("key", models.CharField(max_length=40, primary_key=True, serialize=False)),
                ("kind", models.CharField(max_length=10)),
                ("owner", models.CharField(db_index=True, max_length=40)),
                ("name", models.TextField()),
                ("digest", models.CharField(max_length=64)),
                ("size", models.IntegerField()),
                ("expires", models.DateTimeField(db_index=True)),
                ("data", models.BinaryField()),
            ],
        ),
    )
