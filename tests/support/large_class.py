"""A class made straight in the database, since a thousand logins would take a while."""

from django.db import transaction
from django.utils import timezone

from botbattle.bots.source import bot_from_upload
from botbattle.web.common.storage import pack


def enrol_many(contest_number, count, source=None):
    """With a `source`, each is given their own edit of it."""
    edits = (f"{source}# {number}\n".encode() for number in range(count))
    return enrol_with(contest_number, [source and bot_from_upload("bot.py", e) for e in edits])


@transaction.atomic
def enrol_with(contest_number, bots):
    """A student for each bot, which is their version that works. None submits nothing."""
    from botbattle.web.accounts.models import User  # These need Django set up.
    from botbattle.web.contests.models import Contest, Upload

    contest, users = Contest.objects.get(pk=contest_number), []
    for number, bot in enumerate(bots, User.objects.count()):
        user = User.objects.create(name=f"Student {number:04}", username=f"student.{number}")
        entry = contest.entries.create(name=f"Entry {number:04}")
        contest.enrolments.create(
            member=contest.course.members.create(user=user), user=user, entry=entry
        )
        users.append(user)
        if bot:
            entry.active = entry.submissions.create(
                number=1,
                uploader=user,
                arrived=timezone.now(),
                digest=bot.version,
                state="passed",
                name=bot.name,
                language=bot.language,
                start_file=bot.entry,
                size=1,
            )
            entry.save()
            Upload.objects.create(submission=entry.active, files=pack(bot.files))
    return users
