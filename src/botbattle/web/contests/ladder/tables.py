"""The ladder of a game for several: those who have met least share a table, once in each seat."""

import itertools
import random
import time
from collections import Counter
from collections.abc import Sequence

from django.db import transaction

from botbattle.execution.batches.records import FinishedMatch, table_matches
from botbattle.match.spec import random_seed
from botbattle.tournament.statistics.tables import seed_totals
from botbattle.web.contests.ladder.bots import LadderBots, Table
from botbattle.web.contests.ladder.losses import keep_loss
from botbattle.web.contests.models import LadderBot, LadderTable

MEETINGS_BEFORE_SLOWING = 5
"""Once every two bots have shared this many seeds, the ladder slows down."""
MAX_MEETINGS = 100
# A large class would never get there, so its ladder counts all its seeds instead.
SEEDS_BEFORE_SLOWING, MAX_SEEDS = 5_000, 50_000
SEEDS_FOR_A_RATING = 10
"""Every bot gets this many, however large the ladder has grown."""
_MOST_TO_TRY_EVERY_PAIR = 40
_DELETED_AT_ONCE = 5_000
_NAMES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
"""Of the bots at every table. Stored fingerprints depend on them."""


class Meetings:
    """How many seeds each two bots have shared, and whom that makes the next table."""

    def __init__(self, bots: Sequence[LadderBot]) -> None:
        self._bots = random.sample(bots, len(bots))
        self._counts: Counter[tuple[int, int]] = Counter()
        self._seeds: Counter[int] = Counter()
        self._total = 0

    def keep_only(self, bots: Sequence[LadderBot]) -> bool:
        """Of those that it began with. Returns whether any has left."""
        if has_left := len(bots) < len(self._bots):
            self._bots = random.sample(bots, len(bots))
        return has_left

    def has_reached(self, total: int) -> bool:
        return self._total >= total and self._seeds[self._newest().pk] >= SEEDS_FOR_A_RATING

    def add(self, table: Sequence[int], seeds: int = 1) -> None:
        self._total += seeds
        for pk in set(table):
            self._seeds[pk] += seeds
        for pair in itertools.permutations(set(table), 2):
            self._counts[pair] += seeds

    def next_table(self, seats: int) -> tuple[list[LadderBot], int]:
        """In order of id, and how often the two who most need it have met."""
        if len(self._bots) <= _MOST_TO_TRY_EVERY_PAIR:
            pairs = list(itertools.combinations(self._bots, 2))
        else:
            newest = self._newest()
            pairs = [(newest, other) for other in self._bots if other is not newest]
        random.shuffle(pairs)
        table = list(min(pairs, key=lambda pair: self._familiarity(*pair)))
        fewest = self._counts[table[0].pk, table[1].pk]
        while len(table) < seats:
            if others := [bot for bot in self._bots if bot not in table]:
                table.append(min(others, key=lambda bot: self._familiarity(bot, *table)))
            else:  # Too few for the seats, so some have two.
                spare = [bot for bot in self._bots if bot.built_in] or self._bots
                table.append(min(random.sample(spare, len(spare)), key=table.count))
        return sorted(table, key=lambda bot: bot.pk), fewest

    def _newest(self) -> LadderBot:
        """The one that has played least."""
        return min(self._bots, key=lambda bot: self._seeds[bot.pk])

    def _familiarity(self, bot: LadderBot, *others: LadderBot) -> tuple[int, int]:
        met = sum(self._counts[bot.pk, other.pk] for other in others)
        return met, min(self._seeds[each.pk] for each in (bot, *others))


def play_tables(bots: LadderBots, seconds: float) -> bool:
    """Returns whether more are needed soon."""
    if len(bots.all) < 2:
        return False
    meetings, needs_more = Meetings(bots.all), True
    rows = {}
    for pk, ids, tries in _standing_tables(bots):
        meetings.add(ids, tries)
        rows[tuple(ids)] = pk
    until = time.monotonic() + seconds

    def next_table() -> Table | None:
        nonlocal needs_more
        if meetings.keep_only(bots.able):
            needs_more = len(bots.able) > 1
        if not needs_more or time.monotonic() >= until:
            return None
        table, fewest = meetings.next_table(bots.contest.seats)
        needs_more = fewest < MEETINGS_BEFORE_SLOWING and not meetings.has_reached(
            SEEDS_BEFORE_SLOWING
        )
        if fewest >= MAX_MEETINGS or meetings.has_reached(MAX_SEEDS):
            return None
        meetings.add([bot.pk for bot in table])
        return _seated(bots, table, rows)

    bots.play(next_table)
    return needs_more


def _seated(bots: LadderBots, table: list[LadderBot], rows: dict[tuple[int, ...], int]) -> Table:
    """`rows` has the id of each `LadderTable` by its bots, and is added to."""
    names, key = [_NAMES[table.index(bot)] for bot in table], tuple(bot.pk for bot in table)
    by_name = dict(zip(names, table, strict=True))

    @transaction.atomic
    def record(games: list[FinishedMatch]) -> None:
        games = games if all(played.record.is_decided for played in games) else []
        row = LadderTable.objects.filter(pk=rows.get(key, 0)).first()
        row = row or LadderTable(contest=bots.contest, bots=key)
        _record(row, names, games)
        rows[key] = row.pk
        _keep_losses(bots, by_name, games)

    # Rotating keeps a bot's neighbours, which must not follow from when it was submitted.
    seated = random.sample(names, len(names))
    return Table(by_name, list(table_matches(seated, [random_seed()])), record)


def _standing_tables(bots: LadderBots) -> list[tuple[int, list[int], int]]:
    """A version that has left the ladder takes with it the tables that it sat at."""
    present, standing = {bot.pk for bot in bots.all}, []
    broken_up = []
    for pk, seated, tries in bots.contest.ladder_tables.values_list("pk", "bots", "tries"):
        if present.issuperset(seated):
            standing.append((pk, seated, tries))
        else:
            broken_up.append(pk)
    LadderTable.objects.filter(pk__in=broken_up[:_DELETED_AT_ONCE]).delete()
    return standing


def _record(row: LadderTable, names: list[str], games: list[FinishedMatch]) -> None:
    row.tries += 1
    if records := [played.record for played in games]:
        row.totals.append(seed_totals(records, names))
        row.fingerprints = sorted({*row.fingerprints, *(each.fingerprint for each in records)})
    row.save()


def _keep_losses(
    bots: LadderBots, by_name: dict[str, LadderBot], games: list[FinishedMatch]
) -> None:
    for played in games:
        table = [by_name[name] for name in played.record.players]
        for seat, bot in enumerate(table, 1):
            if bot.submission and played.record.result_of(seat) == "lost":
                keep_loss(bots.from_seat(seat, played, table))
