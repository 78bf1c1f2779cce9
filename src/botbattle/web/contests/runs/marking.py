"""Marking a class by its rubric. The games that were stored before are not played again."""

import msgspec
from django.db import transaction
from django.db.models import F

from botbattle.tournament.entrants import Entrant
from botbattle.tournament.marks.marking import Marking, batch_settings
from botbattle.tournament.marks.receipt import Receipt
from botbattle.web.contests.marks import schemes
from botbattle.web.contests.marks.stored_games import StoredGames
from botbattle.web.contests.models import Finalist, Run, Submission
from botbattle.web.contests.runs.attempt import Attempt
from botbattle.web.contests.runs.retrying import RetryingBatch


class MarkingAttempt(Attempt):
    def _play(self) -> None:
        contest, terms = self.run.contest, self.terms.marking
        assert terms
        opponents = schemes.opponents_of(contest, self.game, terms.rubric)
        store = StoredGames(contest, self.game.version)
        settings = batch_settings(self.game, terms.rubric)
        by_key = {finalist.key: finalist for finalist in self.finalists}
        entrants = [
            Entrant(key, finalist.submission.stored())
            for key, finalist in by_key.items()
            if finalist.submission
        ]
        with self.execution.batch(self.job, settings, self.note) as opened:
            self.note("")
            batch = RetryingBatch(opened, self.failures, all_must_build=False)
            marking = Marking(terms, opponents, store, batch, self.report)
            for receipt in marking.receipts(entrants):
                _keep_receipt(by_key[receipt.name], receipt)
        with transaction.atomic():
            self.run.finalists.filter(receipt=None).delete()
            if self.row.update(state=Run.State.FINISHED, played=F("expected"), notice=""):
                # Nothing rests on those: a released mark is a copy.
                contest.runs.filter(kind=Run.Kind.MARKING, pk__lt=self.run.pk).delete()


def _keep_receipt(finalist: Finalist, receipt: Receipt) -> None:
    receipt = msgspec.structs.replace(receipt, name="")
    has_built = finalist.submission and finalist.submission.state != Submission.State.BROKEN
    if receipt.error and has_built:  # If it no longer does, that is the server's doing.
        receipt = msgspec.structs.replace(receipt, mark=None)
    row = Finalist.objects.filter(pk=finalist.pk)
    kept = {"grades": msgspec.to_builtins(receipt.summary), "receipt": msgspec.to_builtins(receipt)}
    if version := finalist.submission:
        kept |= {"arrived": version.handed_in, "extension": version.entry.extension}
    row.update(**kept)
