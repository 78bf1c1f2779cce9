"""A finished sample contest, really played: the built-in bots go through all that a class's do."""

import itertools
import time
from collections.abc import Callable
from datetime import timedelta

from django.utils import timezone

from botbattle.bots.languages import SOURCE_LANGUAGES
from botbattle.errors import HostError
from botbattle.gamekit import samples
from botbattle.tournament.settings import Format
from botbattle.web.accounts.models import User
from botbattle.web.accounts.people import create_account
from botbattle.web.contests.courses import rounds
from botbattle.web.contests.models import Contest, Run
from botbattle.web.contests.roster import entries
from botbattle.web.contests.runs import lifecycle
from botbattle.web.contests.submissions import versions
from botbattle.web.games.catalog import Catalog
from botbattle.web.games.versions import keep_game

_ENTRIES = 8
_GAMES = 4
_LADDER_SECONDS = 4


def play_demo(games: Catalog, say: Callable[[str], object]) -> tuple[Contest, User, User]:
    """Returns the contest, its teacher and one of its students."""
    game = keep_game(games.folder(games.offered()[0]))
    info, limits = games.info(game), games.limits
    teacher = create_account("Teacher", is_administrator=True)
    contest = rounds.add_round(
        rounds.new_course(teacher),
        title="Sample contest",
        game=game.id,
        game_name=info.name,
        game_version_id=game.version,
        options=info.options,
        seats=info.players[0],
        chosen_seats=info.players[0],
        format=Format.KNOCKOUT.value,
        games=_GAMES,
        startup_ms=limits.startup_ms,
        memory_mb=limits.memory_mb,
        languages=[language.id for language in SOURCE_LANGUAGES],
        deadline=timezone.now() + timedelta(hours=1),
        time_zone="UTC",
    )
    say(f"Submitting {_ENTRIES} of the bots that come with {info.name}, for trials and the ladder.")
    bots = itertools.cycle([*samples.opponents(game), "starter"])
    for number, bot in zip(range(1, _ENTRIES + 1), bots, strict=False):
        student = create_account(f"Student {number}", f"student{number}")
        entry = entries.enrol(contest, student, bot.title()).entry
        versions.submit(entry, student, samples.sample_bot(game, bot).files, timezone.now())
    time.sleep(_LADDER_SECONDS)
    _wait_for(lifecycle.request_grading(games, contest, samples.opponents(game)[:1], _GAMES))
    contest.deadline = timezone.now()
    contest.save(update_fields=["deadline"])
    say("Playing the finals.")
    finals = _wait_for(lifecycle.request_finals(games, contest))
    lifecycle.publish(finals, finals.rounds)
    return contest, teacher, student


def _wait_for(run: Run) -> Run:
    while run.is_unfinished and not run.notice:
        time.sleep(0.1)
        run.refresh_from_db()
    if run.state != Run.State.FINISHED:
        raise HostError(f"The sample contest could not be played. {run.notice}")
    return run
