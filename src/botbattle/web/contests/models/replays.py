"""The replays that an entry keeps."""

from django.db import models
from django.utils import timezone
from django.utils.text import get_text_list

from botbattle.web.contests.models.contests import Submission
from botbattle.web.games.models import GameVersion


def built_in_label(name: str) -> str:
    return f"{name} (built-in)"


class Replay(models.Model):
    """A submission's trial, or a game of its on the ladder. It holds no other entry's log."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="replays")
    is_trial = models.BooleanField()
    seat = models.IntegerField()
    score = models.FloatField(null=True)
    reason = models.CharField(max_length=20)
    """Why it forfeited, or else why the game ended."""
    played = models.DateTimeField(default=timezone.now)
    game_version = models.ForeignKey(GameVersion, models.PROTECT)
    data = models.BinaryField()

    @property
    def reason_in_words(self) -> str:
        return self.reason.replace("_", " ")

    @property
    def seats(self) -> int:
        return len(self.rivals.all()) + 1

    @property
    def rank(self) -> int:
        return sum(rival.is_ahead for rival in self.rivals.all()) + 1

    @property
    def opponent_name(self) -> str:
        """Those that finished ahead of it."""
        names = dict.fromkeys(rival.name for rival in self.rivals.all() if rival.is_ahead)
        return get_text_list(list(names), "and")


class Rival(models.Model):
    """Who had another seat in a replay."""

    replay = models.ForeignKey(Replay, models.CASCADE, related_name="rivals")
    seat = models.IntegerField()
    submission = models.ForeignKey(Submission, models.SET_NULL, null=True, related_name="+")
    built_in = models.TextField(blank=True)
    is_ahead = models.BooleanField()

    class Meta:
        ordering = ("seat",)

    @property
    def name(self) -> str:
        if self.built_in:
            return built_in_label(self.built_in)
        return self.submission.entry.name if self.submission else "A former entry"
