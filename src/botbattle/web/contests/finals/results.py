"""Finished finals as one reader may see them. Every page, export and route starts from here."""

import functools
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from botbattle.match.stream.messages import Message
from botbattle.match.stream.replay import compress, with_logs_erased
from botbattle.tournament.settings import Settings
from botbattle.tournament.storage.store import replacing, replay_path
from botbattle.web.contests import replays
from botbattle.web.contests.finals.counts import count_of, games_in
from botbattle.web.contests.models import Finalist, Run
from botbattle.web.games.versions import kept_game

if TYPE_CHECKING:
    from botbattle.tournament.report.site import Site
    from botbattle.tournament.statistics.standings import Standing
    from botbattle.tournament.statistics.summary import Tournament

MayRead = Callable[[int], bool]
"""Whether the reader may see the logs of the entry with this id."""


class Place(NamedTuple):
    standing: "Standing"
    finalist: Finalist
    stage: str | None
    """How far it got, in a knockout."""


class Results:
    def __init__(
        self, run: Run, rounds: int, may_read: MayRead, reinstated: Finalist | None = None
    ) -> None:
        """`reinstated` is counted even if it is disqualified."""
        self.run, self.rounds, self._may_read = run, rounds, may_read
        self.count = count_of(run, rounds, reinstated.pk if reinstated else None)
        """Shared with every other reader, so nothing that is kept in it may hold a log."""

    @property
    def settings(self) -> Settings:
        return self.count.settings

    @property
    def tournament(self) -> "Tournament":
        return self.count.tournament

    @property
    def stamp(self) -> str:
        """It changes whenever what is shown does."""
        return self.count.stamp

    @functools.cached_property
    def finalists(self) -> dict[str, Finalist]:
        """By name. Too slow for a page that a crowd reads, which has `count.finalists`."""
        found = self.run.finalists.select_related("entry", "submission").in_bulk()
        return {name: found[row.pk] for name, row in self.count.finalists.items()}

    def stages(self) -> dict[str, str]:
        """How far each got, by name. Empty if it is no knockout."""
        from botbattle.tournament.report.stages import stages_reached

        return stages_reached(self.tournament, self.run.rounds)

    def places(self) -> list[Place]:
        stages, table = self.stages(), self.tournament.standings
        return [Place(row, self.finalists[row.name], stages.get(row.name)) for row in table]

    def site(self, home_url: str | None) -> "Site":
        """With no `home_url`, it is for handing out."""
        from botbattle.tournament.report.site import Site

        run = self.run
        return Site(
            kept_game(run.contest.game, run.game_version_id),
            self.settings,
            self.tournament,
            self._compressed,
            title=run.contest.title,
            rounds=run.rounds,
            rounds_withheld=run.rounds - self.rounds,
            home_url=home_url,
            stamp=self.stamp if home_url else None,
        )

    def messages(self, number: int) -> list[Message] | None:
        """None for a game that this reader may not know of, or whose replay was lost."""
        players = self.count.once("players", self._players).get(number)
        path = replay_path(self.run.folder, number)
        if players is None or not path.exists():
            return None
        hidden = [seat for seat, name in enumerate(players, 1) if not self._may_read_log(name)]
        return replays.as_shown(path.read_bytes(), players, hidden)

    def _may_read_log(self, name: str) -> bool:
        finalist = self.count.finalists.get(name)
        return bool(finalist and finalist.owner_id and self._may_read(finalist.owner_id))

    def _compressed(self, number: int) -> bytes | None:
        messages = self.messages(number)
        return compress(messages) if messages else None

    def _players(self) -> Mapping[int, tuple[str, ...]]:
        return {game.number: game.players for game in self.tournament.matches}


def erase_logs(finalist: Finalist) -> None:
    """From the disk. The games stay, because they are also its opponents'."""
    run = finalist.run
    for game in games_in(run.folder, run.played):
        seats = [seat for seat, key in enumerate(game.players, 1) if key == finalist.key]
        if seats and (path := replay_path(run.folder, game.number)).exists():
            with replacing(path) as file:
                file.write(with_logs_erased(path.read_bytes(), seats))
