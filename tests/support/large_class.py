"""A class made straight in the database, since a thousand logins would take a while."""

from django.db import transaction
from django.utils import timezone

from botbattle.bots.source import bot_from_upload
from botbattle.web.common.storage import pack


@transaction.atomic
def enrol_many(contest_number, count, source=None):
    """With a `source`, each is given their own edit of it, as a version that works."""
    from botbattle.web.accounts.models import User  # These need Django set up.
    from botbattle.web.contests.models import Contest, Upload

    contest, users = Contest.objects.get(pk=contest_number), []
    first = User.objects.count()
    for number in range(first, first + count):
        user = User.objects.create(name=f"Student {number:04}", username=f"student.{number}")
        entry = contest.entries.create(name=f"Entry {number:04}")
        contest.enrolments.create(
            member=contest.course.members.create(user=user), user=user, entry=entry
        )
        users.append(user)
        if source:
            bot = bot_from_upload("bot.py", f"{source}# {number}\n".encode())
            about = {"name": "bot", "language": "python", "start_file": "bot.py", "size": 1}
            entry.active = entry.submissions.create(
                number=1,
                uploader=user,
                arrived=timezone.now(),
                digest=bot.version,
                state="passed",
                **about,
            )
            entry.save()
            Upload.objects.create(submission=entry.active, files=pack(bot.files))
    return users
