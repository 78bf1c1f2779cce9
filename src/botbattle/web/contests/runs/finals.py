"""Playing the finals with the tournament runner, whose folder lets them carry on."""

import os
from pathlib import Path

from botbattle.gamekit import samples
from botbattle.tournament.entrants import Entrant
from botbattle.web.contests.finals.counts import save_pairings
from botbattle.web.contests.models import Run
from botbattle.web.contests.runs.attempt import Attempt, entrant_of


class FinalsAttempt(Attempt):
    def _play(self) -> None:
        entrants = [entrant_of(finalist) for finalist in self.finalists]
        for key, name in self.terms.guests.items():
            entrants.append(Entrant(key, samples.sample_bot(self.game, name)))
        result = self.play_tournament(entrants, self.terms.played_plan, self.run.folder)
        save_pairings(self.run, result.pairings)
        _flush(self.run.folder)
        games, rounds = len(result.matches), result.rounds
        notice = f"Void games, which nobody lost: {result.void_games}." if result.void_games else ""
        self.row.update(
            state=Run.State.FINISHED, played=games, expected=games, rounds=rounds, notice=notice
        )


def _flush(folder: Path) -> None:
    """Once the database says that a run is finished, a power cut must not take its results."""
    for path in [*folder.iterdir(), folder]:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
