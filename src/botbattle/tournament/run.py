"""One run from start to end: settle the settings, build, play, and write the report."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from botbattle.errors import BuildError, GameError, HostError
from botbattle.execution.batches.base import Batch, BatchRunner, BatchSettings, JobType, OnNotice
from botbattle.gamekit.folder import GameFolder
from botbattle.gamekit.options import OptionValue, resolve_options
from botbattle.match.spec import Limits, random_seed
from botbattle.tournament.entrants import Entrant, bots_in_words
from botbattle.tournament.extending import (
    can_grow,
    continuing,
    is_extension,
    require_extendable,
    without_additions,
)
from botbattle.tournament.formats import schedule_for
from botbattle.tournament.report.site import write_site
from botbattle.tournament.report.spreadsheet import write_standings
from botbattle.tournament.schedule_player import OnProgress, SchedulePlayer
from botbattle.tournament.settings import GameEntry, Plan, Settings
from botbattle.tournament.statistics.comparers import Comparer
from botbattle.tournament.statistics.summary import Tournament, summarise
from botbattle.tournament.statistics.tally import Tally
from botbattle.tournament.storage.results_file import Matches
from botbattle.tournament.storage.rounds import SavedRounds
from botbattle.tournament.storage.store import Store, open_store
from botbattle.viewer.document import player_document


@dataclass(frozen=True)
class TournamentRun:
    game: GameFolder
    entrants: Sequence[Entrant]
    plan: Plan
    seed: int | None
    """None takes the folder's, or else a random one."""
    options: dict[str, OptionValue]
    limits: Limits
    out: Path | None
    on_notice: OnNotice
    on_progress: OnProgress | None = None
    private: bool = False
    """For a contest: logs can be removed from replays, and nothing is rated, reported or said."""
    wrap_batch: Callable[[Batch], Batch] = lambda batch: batch
    player_of: Callable[[GameFolder], str] = player_document
    """For the folder's site."""
    extend: bool | None = None
    """Whether the folder may be given more bots or games. None where nobody could ask for that."""

    def play(
        self, execution: BatchRunner[JobType], job: JobType, comparer: Comparer | None = None
    ) -> Tournament:
        """A `comparer` is shown each seed, and may end the run early."""
        game, defaults = self._describe_game(execution)
        replay_bytes = None if self.out else 0
        shared = BatchSettings(self.game, game.options, self.limits, replay_bytes, self.private)
        with execution.batch(job, shared, self.on_notice) as opened, open_store(self.out) as store:
            batch = self.wrap_batch(opened)
            store.saved = store.saved and store.saved.with_options_resolved(defaults)
            settings = self._build(game, batch, store)
            rounds = SavedRounds(store, self.out) if self.out else None
            schedule = schedule_for(settings, Tally(), rounds)
            player = SchedulePlayer(schedule, batch, store, self.on_progress, comparer)
            store.begin(settings, is_extended=bool(self.extend) and settings != store.saved)
            if store.saved and not self.private:
                self.on_notice(f"Carrying on from the {store.results.count:,} games in {self.out}.")
            elif self.extend:
                self.on_notice(f"{self.out} has no games to add to, so it starts from none.")
            matches = Matches(store.results, player.run())
            result = summarise(schedule, matches, is_rated=not self.private)
            if self.out and not self.private:
                verdict = comparer.result(result.seed, result.matches).summary if comparer else []
                with store.writing():
                    write_standings(
                        self.out / "standings.csv", result.standings, is_solo=result.seats == 1
                    )
                    write_site(self.out, self.game, settings, result, verdict, self.player_of)
            return result

    def _describe_game(
        self, execution: BatchRunner[JobType]
    ) -> tuple[GameEntry, dict[str, OptionValue]]:
        """With the defaults of its options."""
        game = self.game
        try:
            info = execution.set_up(game, {})
        except GameError:
            # It may fail only for some seeds or options. If not, each game will say what is wrong.
            return GameEntry(game.id, game.id, game.version, self.options), {}
        info.require_seats(self.plan.seats)
        options = resolve_options(info.options, self.options)
        return GameEntry(game.id, info.name, game.version, options), info.options

    def _build(self, game: GameEntry, batch: Batch, store: Store) -> Settings:
        saved, seed = store.saved, self.seed
        if seed is None:
            seed = saved.seed if saved else random_seed()
        versions = {e.name: e.source.version if e.source else None for e in self.entrants}
        # The schedule follows from who plays, so whoever was left out stays out unless it grows.
        left_out = saved.errors if saved and not (self.extend and can_grow(saved)) else {}
        for name, earlier in saved.bots.items() if saved and left_out else ():
            if earlier is None and versions.get(name):  # A later release may read more.
                self.on_notice(f"{name} could not be read when this began, so it stays out.")
                versions[name] = None
        settings = Settings(game, self.plan, seed, self.limits, dict(sorted(versions.items())))
        self._require_fitting(settings, store)
        errors = {e.name: e.error for e in self.entrants if e.error}
        errors |= {name: why for name, why in left_out.items() if name in versions}
        sources = {e.name: e.source for e in self.entrants if e.source and e.name not in errors}
        failures = {name: str(error) for name, error in batch.build(sources).items()}
        if lost := [
            failures[name] for name in (saved.players if saved else ()) if name in failures
        ]:
            raise HostError(
                "A bot that built when this tournament began does not build here now. "
                + "\n".join(lost)
            )
        settings = msgspec.structs.replace(settings, errors=errors | failures)
        _require_enough_bots(settings)
        return continuing(settings, saved) if saved else settings

    def _require_fitting(self, settings: Settings, store: Store) -> None:
        saved, advice = store.saved, ""
        if saved and self.extend:
            require_extendable(settings, saved)
            settings = without_additions(settings, saved)
            if settings.bots != saved.bots:
                advice = (
                    "Name every bot that has played, with the files that it had, and give a new "
                    "version a file of its own. "
                )
        elif saved and self.extend is not None and is_extension(settings, saved):
            advice = "To play only what is new, add --extend. "
        store.require_same(settings, advice)


def _require_enough_bots(settings: Settings) -> None:
    errors, plan = settings.errors, settings.plan
    reasons = [errors[name] for name in sorted(errors)]
    if plan.challenger in errors:
        raise BuildError(errors[plan.challenger])
    if plan.baseline and errors:
        raise BuildError("\n".join(reasons))
    fewest = min(plan.seats, 2) if plan.copies or plan.baseline else plan.seats
    if len(settings.players) < fewest:
        left = f"fewer than {bots_in_words(fewest)}" if fewest > 1 else "no bot"
        raise BuildError("\n".join([*reasons, f"That leaves {left} to play."]))
