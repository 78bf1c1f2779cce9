"""Playing the games behind the grade sheet's win rates and mean scores."""

from statistics import fmean
from typing import TYPE_CHECKING

import msgspec
from django.db import transaction

from botbattle.execution.batches.records import MatchRecord
from botbattle.gamekit import samples
from botbattle.tournament.entrants import Entrant
from botbattle.web.contests.models import Finalist, Run
from botbattle.web.contests.runs.attempt import Attempt, entrant_of

if TYPE_CHECKING:
    from botbattle.tournament.statistics.summary import Tournament


class GradingAttempt(Attempt):
    def _play(self) -> None:
        if self.terms.plan.seats == 1:
            self._solo_grading()
        else:
            self._grading()

    def _grading(self) -> None:
        """A gauntlet for each entry. They share a seed and opponents, so also each game's seed."""
        rivals = self._built_ins()
        self.expected = len(rivals) * self.terms.plan.games * len(self.finalists)
        for finalist in self.finalists:
            games = self._gauntlet(entrant_of(finalist), finalist.key, *rivals.values()).matches
            finalist.grades = {
                name: _share(finalist.key, [game for game in games if rival.name in game.players])
                for name, rival in rivals.items()
            }
        self._finish_grading()

    def _solo_grading(self) -> None:
        """Each bot plays by itself, so that no mark depends on who else is marked."""
        built_ins = self._built_ins()
        self.expected = self.terms.plan.games * (len(built_ins) + len(self.finalists))
        scores = {
            name: _mean_score(self._gauntlet(bot, f"built-in-{number}"))
            for number, (name, bot) in enumerate(built_ins.items())
        }
        for finalist in self.finalists:
            finalist.mean_score = _mean_score(self._gauntlet(entrant_of(finalist), finalist.key))
        self.row.update(built_in_scores=scores)
        self._finish_grading()

    def _built_ins(self) -> dict[str, Entrant]:
        return {
            name: Entrant(samples.BUILT_IN_PREFIX + name, samples.sample_bot(self.game, name))
            for name in self.terms.built_ins
        }

    def _gauntlet(self, challenger: Entrant, folder: str, *rivals: Entrant) -> "Tournament":
        plan = msgspec.structs.replace(self.terms.plan, challenger=challenger.name)
        result = self.play_tournament([challenger, *rivals], plan, self.run.folder / folder)
        self.played_before += len(result.matches)
        return result

    @transaction.atomic
    def _finish_grading(self) -> None:
        Finalist.objects.bulk_update(self.finalists, ["grades", "mean_score"])
        games = self.expected
        self.row.update(state=Run.State.FINISHED, played=games, expected=games, notice="")


def _share(name: str, games: list[MatchRecord]) -> float | None:
    points = [game.points(game.seat_of(name)) for game in games if not game.is_void]
    return fmean(points) if points else None


def _mean_score(alone: "Tournament") -> float | None:
    return alone.standings[0].mean_score if alone.standings else None
