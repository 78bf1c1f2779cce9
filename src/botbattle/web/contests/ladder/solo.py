"""The ladder of a game for one: every bot plays the same seeds, and nobody sees those games.

A replay gives its seed away, and a bot could know a game again by its board alone. So what an
entry watches is played on fresh seeds, which count for nothing.
"""

import random
import time

from django.db import transaction
from django.utils.crypto import salted_hmac

from botbattle.execution.batches.records import FinishedMatch, table_matches
from botbattle.match.spec import MAX_SEED, random_seed
from botbattle.web.contests.ladder.bots import LadderBots, Table
from botbattle.web.contests.ladder.losses import keep_loss
from botbattle.web.contests.ladder.ratings import note_mean_score
from botbattle.web.contests.models import Contest, LadderBot

SEEDS = 30
GAMES_TO_WATCH = 5
_MAX_TRIES = 3 * SEEDS
_NAME = "bot"


def ladder_seed(contest: Contest, place: int) -> int:
    """From the server's secret key, so it is stored nowhere and owes nothing to a run's seed."""
    digest = salted_hmac("ladder seed", f"{contest.pk}:{place}", algorithm="sha256").digest()
    return int.from_bytes(digest[:8]) & MAX_SEED


def play_seeds(bots: LadderBots, seconds: float, seconds_had: dict[int, float]) -> bool:
    """Returns whether more are needed soon. `seconds_had` is by bot, and is added to.

    Whoever has had least time goes next, since a strong bot's game can outlast all of a weak one's.
    """
    until, playing = time.monotonic() + seconds, set[int]()

    def next_table() -> Table | None:
        free = [bot for bot in bots.able if bot.tries < SEEDS and bot.pk not in playing]
        if not free or (began := time.monotonic()) >= until:
            return None
        bot = min(free, key=lambda bot: seconds_had.get(bot.pk, 0))
        table = _table(bots, bot, bot.tries)
        playing.add(bot.pk)

        def record(games: list[FinishedMatch]) -> None:
            table.record(games)
            playing.remove(bot.pk)
            seconds_had[bot.pk] = seconds_had.get(bot.pk, 0) + time.monotonic() - began

        return table._replace(record=record)

    bots.play(next_table)
    if any(bot.tries < SEEDS for bot in bots.able):
        return True
    seconds_had.clear()
    # A seed whose game was void is tried again, at leisure.
    if unfinished := [bot for bot in bots.able if bot.games < SEEDS and bot.tries < _MAX_TRIES]:
        bot = random.choice(unfinished)
        gaps = [place for place, score in enumerate(bot.scores) if score is None]
        once = iter([_table(bots, bot, random.choice(gaps))])
        bots.play(lambda: next(once, None))
    return False


def _table(bots: LadderBots, bot: LadderBot, place: int) -> Table:
    """The game for the score at this place, and now and then one to watch."""
    is_watched = bot.submission and bot.tries < SEEDS and place % (SEEDS // GAMES_TO_WATCH) == 0
    seeds = [ladder_seed(bots.contest, place), *([random_seed()] if is_watched else [])]

    def record(games: list[FinishedMatch]) -> None:
        score = None
        for played in (each for each in games if each.record.is_decided):
            if played.record.seed == seeds[0]:
                score = played.record.merit(1)
            else:
                with transaction.atomic():
                    keep_loss(bots.from_seat(1, played, [bot]))
        _record_score(bot, place, score)

    return Table({_NAME: bot}, list(table_matches([_NAME], seeds)), record)


def _record_score(bot: LadderBot, place: int, score: float | None) -> None:
    bot.scores = bot.scores or [None] * SEEDS
    bot.scores[place] = score
    bot.tries += 1
    bot.games = SEEDS - bot.scores.count(None)
    row = LadderBot.objects.filter(pk=bot.pk)
    is_on_ladder = row.update(scores=bot.scores, tries=bot.tries, games=bot.games)
    if is_on_ladder and bot.tries == SEEDS:
        note_mean_score(bot)
