"""The practice ladder: active bots and built-ins play when the Arena has a core to spare."""

import time
from collections import defaultdict

from django.db import IntegrityError
from django.utils import timezone

from botbattle.execution.service import Execution
from botbattle.web.contests.games import batch_settings_of
from botbattle.web.contests.ladder.bots import LadderBots
from botbattle.web.contests.ladder.ratings import rate_tables
from botbattle.web.contests.ladder.solo import play_seeds
from botbattle.web.contests.ladder.tables import play_tables
from botbattle.web.contests.models import Contest, Upload
from botbattle.web.games.catalog import Catalog

REST_SECONDS = 5.0
_SHORTEST_SPELL, _LONGEST_SPELL = 2.0, 60.0
"""In seconds, for which one contest's bots play before they are rated."""
_PLAY_FOR_EACH_SECOND_OF_RATING = 30
"""Rating a large class takes a while, and slows the server's pages meanwhile."""


class Ladder:
    def __init__(self, execution: Execution, games: Catalog) -> None:
        self._execution, self._games = execution, games
        self._due: dict[int, float] = {}
        self._spells: dict[int, float] = {}
        """Both by contest."""
        self._seconds_had: defaultdict[int, dict[int, float]] = defaultdict(dict)
        """By solo contest, and then by bot."""

    def play_some(self) -> bool:
        contests = Contest.objects.filter(has_ladder=True, deadline__gt=timezone.now())
        with_bots = contests.filter(entries__active__isnull=False).distinct()
        contest = min(with_bots, key=lambda each: self._due.get(each.pk, 0), default=None)
        if contest is None or self._due.get(contest.pk, 0) > time.monotonic():
            return False
        self._due[contest.pk] = time.monotonic() + REST_SECONDS
        try:
            settings = batch_settings_of(self._games, contest, private=True)
            bots = LadderBots(self._execution, contest, settings)
            spell = self._spells.get(contest.pk, _SHORTEST_SPELL)
            if contest.is_solo:
                needs_more = play_seeds(bots, spell, self._seconds_had[contest.pk])
            else:
                needs_more = play_tables(bots, spell)
                began = time.thread_time()
                rate_tables(contest)
                spell = _PLAY_FOR_EACH_SECOND_OF_RATING * (time.thread_time() - began)
                self._spells[contest.pk] = min(max(spell, _SHORTEST_SPELL), _LONGEST_SPELL)
            self._due[contest.pk] = time.monotonic() + (
                0 if needs_more else max(REST_SECONDS, spell)
            )
        except (IntegrityError, Upload.DoesNotExist):
            pass  # An entry was deleted, or the ladder was reset, while its games were played.
        return True
