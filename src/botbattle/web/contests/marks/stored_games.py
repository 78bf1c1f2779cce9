"""The games behind a contest's marks. Each is played once, however often the class is marked."""

import itertools
from collections.abc import Collection, Mapping

import msgspec

from botbattle.filetree import MIB
from botbattle.match.stream.replay import with_logs_erased
from botbattle.tournament.marks.receipt import GameLine
from botbattle.web.common.refusals import NotFoundError
from botbattle.web.contests.models import Contest, Finalist, MarkedGame, ReleasedMark, Submission

_KEYS_AT_ONCE = 500
_MAX_BYTES_WITH_LOG = MIB // 16
"""A large class has tens of thousands of these games, and a log is no part of a mark."""


class StoredGames:
    def __init__(self, contest: Contest, game_version: str) -> None:
        self._contest, self._game_version = contest, game_version

    def lines(self, keys: Collection[str]) -> Mapping[str, GameLine]:
        found: dict[str, GameLine] = {}
        remaining = iter(keys)
        while some := list(itertools.islice(remaining, _KEYS_AT_ONCE)):
            rows = self._contest.marked_games.filter(key__in=some).values_list("key", "result")
            found |= {key: msgspec.convert(result, GameLine) for key, result in rows}
        return found

    def add(self, key: str, bot_version: str, line: GameLine, replay: bytes) -> None:
        if len(replay) > _MAX_BYTES_WITH_LOG:
            replay = with_logs_erased(replay, [line.seat])
        game = MarkedGame(
            contest=self._contest,
            key=key,
            bot=bot_version,
            game_version_id=self._game_version,
            result=msgspec.to_builtins(line),
            replay=replay,
        )
        MarkedGame.objects.bulk_create([game], ignore_conflicts=True)

    def replay(self, key: str) -> bytes:
        if game := self._contest.marked_games.filter(key=key).first():
            return bytes(game.replay)
        raise NotFoundError("That game is no longer kept.")


def forget_unclaimed(contest: Contest) -> None:
    """Those of bots that were deleted, unless someone's mark still rests on them."""
    claimed = set(
        Submission.objects.filter(entry__contest=contest).values_list("digest", flat=True)
    )
    for marks in (
        Finalist.objects.filter(run__contest=contest),
        ReleasedMark.objects.filter(enrolment__contest=contest),
    ):
        receipts = marks.exclude(receipt=None).values_list("receipt", flat=True).iterator()
        claimed.update(receipt["bot"] for receipt in receipts if receipt)
    played = contest.marked_games.values_list("bot", flat=True).distinct()
    contest.marked_games.filter(bot__in=set(played) - claimed).delete()
