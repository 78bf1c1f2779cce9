import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("contests", "0012_the_course_holds_the_class"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="PlatformCourse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("deployment", models.CharField(max_length=255)),
                ("key", models.CharField(max_length=255)),
                ("title", models.TextField()),
                ("is_canvas", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="SigningKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("private_pem", models.TextField()),
                ("public_pem", models.TextField()),
                ("public_jwk", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Identity",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("subject", models.CharField(max_length=255)),
                ("email", models.CharField(blank=True, db_index=True, max_length=254)),
                ("student_id", models.CharField(blank=True, db_index=True, max_length=60)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="identities",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Link",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("failures", models.IntegerField(default=0)),
                ("problem", models.TextField(blank=True)),
                ("next_try", models.DateTimeField(null=True)),
                ("key", models.CharField(max_length=255)),
                ("title", models.TextField()),
                ("column_url", models.TextField(blank=True)),
                ("columns_url", models.TextField(blank=True)),
                ("own_column_url", models.TextField(blank=True)),
                ("sends_marks", models.BooleanField(default=False)),
                (
                    "contest",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="links",
                        to="contests.contest",
                    ),
                ),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="links",
                        to="logins.platformcourse",
                    ),
                ),
            ],
            options={
                "unique_together": {("course", "key")},
            },
        ),
        migrations.CreateModel(
            name="PlatformMember",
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
                        choices=[
                            ("learner", "Learner"),
                            ("assistant", "Assistant"),
                            ("instructor", "Instructor"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="logins.platformcourse",
                    ),
                ),
                (
                    "identity",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="logins.identity",
                    ),
                ),
            ],
            options={
                "unique_together": {("course", "identity")},
            },
        ),
        migrations.CreateModel(
            name="Provider",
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
                        choices=[("oidc", "OpenID Connect"), ("lti", "LTI 1.3")], max_length=10
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("is_on", models.BooleanField(default=True)),
                ("issuer", models.CharField(max_length=500)),
                ("client_id", models.CharField(max_length=255)),
                ("trusts_emails", models.BooleanField(default=False)),
                ("client_secret", models.TextField(blank=True)),
                ("domains", models.JSONField(default=list)),
                ("student_id_claim", models.CharField(blank=True, max_length=255)),
                ("deployments", models.JSONField(default=list)),
                ("login_url", models.TextField(blank=True)),
                ("keys_url", models.TextField(blank=True)),
                ("token_url", models.TextField(blank=True)),
                ("token_audience", models.TextField(blank=True)),
                ("trusts_student_ids", models.BooleanField(default=False)),
                ("makes_no_teachers", models.BooleanField(default=False)),
            ],
            options={
                "unique_together": {("issuer", "client_id")},
            },
        ),
        migrations.AddField(
            model_name="platformcourse",
            name="platform",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="courses",
                to="logins.provider",
            ),
        ),
        migrations.AddField(
            model_name="identity",
            name="provider",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="identities",
                to="logins.provider",
            ),
        ),
        migrations.AlterUniqueTogether(
            name="platformcourse",
            unique_together={("platform", "deployment", "key")},
        ),
        migrations.AlterUniqueTogether(
            name="identity",
            unique_together={("provider", "subject"), ("provider", "user")},
        ),
        migrations.CreateModel(
            name="Score",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("failures", models.IntegerField(default=0)),
                ("problem", models.TextField(blank=True)),
                ("next_try", models.DateTimeField(null=True)),
                ("points", models.FloatField()),
                ("out_of", models.FloatField()),
                (
                    "enrolment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="contests.enrolment",
                    ),
                ),
                (
                    "link",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scores",
                        to="logins.link",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scores",
                        to="logins.platformmember",
                    ),
                ),
            ],
            options={
                "unique_together": {("link", "member")},
            },
        ),
    ]
