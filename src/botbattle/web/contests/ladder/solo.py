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
from botbattle.web.contests.ladder.bots import LadderBots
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
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        waiting = [bot for bot in bots.all if bot.games < SEEDS and bot.tries < _MAX_TRIES]
        if not waiting:
            seconds_had.clear()
            return False
        bot = min(waiting, key=lambda bot: (bot.tries >= SEEDS, seconds_had.get(bot.pk, 0)))
        if bot.tries >= SEEDS:  # A seed whose game was void is tried again, at leisure.
            gaps = [place for place, score in enumerate(bot.scores) if score is None]
            _play_for_score(bots, bot, random.choice(gaps))
            return False
        began = time.monotonic()
        if bot.submission and bot.tries % (SEEDS // GAMES_TO_WATCH) == 0:
            for played in _play(bots, bot, random_seed()):
                with transaction.atomic():
                    keep_loss(bots.from_seat(1, played, [bot]))
        _play_for_score(bots, bot, bot.tries)
        seconds_had[bot.pk] = seconds_had.get(bot.pk, 0) + time.monotonic() - began
    return True


def _play_for_score(bots: LadderBots, bot: LadderBot, place: int) -> None:
    bot.scores = bot.scores or [None] * SEEDS
    for played in _play(bots, bot, ladder_seed(bots.contest, place)):
        assert played.record.scores
        bot.scores[place] = played.record.scores[0]
    bot.tries += 1
    bot.games = SEEDS - bot.scores.count(None)
    row = LadderBot.objects.filter(pk=bot.pk)
    is_on_ladder = row.update(scores=bot.scores, tries=bot.tries, games=bot.games)
    if is_on_ladder and bot.tries == SEEDS:
        note_mean_score(bot)


def _play(bots: LadderBots, bot: LadderBot, seed: int) -> list[FinishedMatch]:
    return bots.play({_NAME: bot}, table_matches([_NAME], [seed]))
