"""What a link can show. Each has a `stamp`, which changes whenever its games or names do."""

from botbattle.match.stream.messages import Message
from botbattle.match.stream.replay import decompress
from botbattle.web.arena.models import Share
from botbattle.web.contests.finals.results import Results
from botbattle.web.contests.models import Run


class Finals:
    def __init__(self, run: Run) -> None:
        self.results = Results(run, run.rounds, lambda _: False)
        self.stamp = self.results.stamp

    def names(self) -> list[str]:
        return list(self.results.count.finalists)

    def messages(self, place: int) -> list[Message] | None:
        played = self.results.tournament.matches
        return self.results.messages(played[place - 1].number) if place <= len(played) else None


class SharedMatch:
    def __init__(self, key: str) -> None:
        self.stamp = key

    def names(self) -> list[str]:
        return []

    def messages(self, place: int) -> list[Message] | None:
        share = Share.objects.filter(key=self.stamp).first()
        return decompress(share.data) if share and place == 1 else None


Subject = Finals | SharedMatch
