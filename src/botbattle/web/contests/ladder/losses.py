"""Which of an entry's losses on the ladder are kept to be watched. Alone, any game is one."""

from datetime import timedelta

from django.db.models import Prefetch
from django.utils import timezone

from botbattle.web.contests import replays
from botbattle.web.contests.models import Entry, Replay, Rival

LOSSES_SHOWN = 10
GRACE = timedelta(minutes=10)
"""For how long a loss outlasts its place in the list, since an open page may still link to it."""
# What a version may add within that time, in all and behind one opponent.
_MOST_FRESH = 30
_MOST_FRESH_ALIKE = 5


def keep_loss(loss: replays.SeatsGame) -> None:
    since, version = timezone.now() - GRACE, loss.replay.submission
    losses = Replay.objects.filter(submission__entry=version.entry_id, is_trial=False)
    alike = fresh = losses.filter(submission=version, played__gt=since)
    for rival in (rival for rival in loss.rivals if rival.is_ahead):
        alike = alike.filter(
            rivals__is_ahead=True,
            rivals__submission=rival.submission,
            rivals__built_in=rival.built_in,
        )
    if fresh.count() < _MOST_FRESH and alike.values("pk").distinct().count() < _MOST_FRESH_ALIKE:
        loss.save()
    settled = losses.filter(played__lte=since).order_by("-pk").values_list("pk", flat=True)
    Replay.objects.filter(pk__in=list(settled[LOSSES_SHOWN:])).delete()


def recent_losses(entry: Entry) -> list[Replay]:
    losses = Replay.objects.filter(submission__entry=entry, is_trial=False).defer("data")
    rivals = Prefetch("rivals", Rival.objects.select_related("submission__entry"))
    named = losses.select_related("submission").prefetch_related(rivals)
    return list(named.order_by("-pk")[:LOSSES_SHOWN])
