"""The worker's task: taking each requested report through its stages, a turn at a time."""

import contextlib
import functools
import logging
import time
from collections.abc import Iterable, Iterator
from concurrent import futures

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from botbattle.bots.source import BotSource
from botbattle.errors import BuildError, GameError, HostError, UserError
from botbattle.execution.errors import CancelledError
from botbattle.execution.queue import Priority
from botbattle.execution.service import Execution
from botbattle.match.spec import random_seed
from botbattle.web.contests.games import batch_settings_of
from botbattle.web.contests.models import Course, Upload
from botbattle.web.contests.roster import entries
from botbattle.web.contests.submissions.versions import forget_builds
from botbattle.web.copying.behaviour import work
from botbattle.web.copying.behaviour.agreement import Agreement
from botbattle.web.copying.behaviour.asking import Answers
from botbattle.web.copying.models import ComparedVersion, Pair, Questions, Report
from botbattle.web.copying.reports import terms_of
from botbattle.web.copying.source import process, reading
from botbattle.web.copying.source.shapes import Code
from botbattle.web.games.catalog import Catalog

Stage, Asking = Report.Stage, ComparedVersion.Asking
_log = logging.getLogger(__name__)
_TURN_SECONDS = 120
_LOOK_SECONDS = 1
_ENTRIES_THAT_PLAY = 8
"""For positions, where the built-ins' matches give too few."""
_SERVERS_FAULT = "The server failed, and its log says why."


class Comparing:
    def __init__(self, execution: Execution, games: Catalog) -> None:
        self._execution, self._games = execution, games

    def take_turn(self) -> bool:
        unfinished = Report.objects.filter(stage__in=Report.UNFINISHED).select_related("contest")
        if (report := unfinished.order_by("last_turn").first()) is None:
            return False
        unfinished.filter(pk=report.pk).update(last_turn=timezone.now())
        with contextlib.suppress(_OvertakenError, Course.DoesNotExist):
            _Turn(self._execution, self._games, report).take()
        return True


class _OvertakenError(Exception):
    """The report was stopped, requested again or deleted, perhaps by another process."""


class _Turn:
    def __init__(self, execution: Execution, games: Catalog, report: Report) -> None:
        self._report, self._games, self._execution = report, games, execution
        self._job = execution.job(report.owner, Priority.WHEN_IDLE)
        self._settings = batch_settings_of(games, report.contest, private=True)
        self._terms = terms_of(self._settings, report.contest.seats)
        self._versions = report.versions.select_related("submission").order_by("submission")

    def take(self) -> None:
        questions = Questions.objects.filter(report=self._report, terms=self._terms).first()
        if self._report.stage == Stage.SOURCE:
            self._compare_source()
        elif questions is None:
            self._gather_positions()
        elif waiting := list(self._versions.filter(asking=Asking.WAITING)):
            self._note(stage=Stage.ANSWERS)
            self._ask(waiting, questions)
        else:
            self._compare_answers(questions)

    def _compare_source(self) -> None:
        if not process.is_installed():
            self._note(stage=Stage.POSITIONS)
            return
        read: list[int] = []

        def codes() -> Iterator[Code]:
            for version, bot in _with_source(self._versions.defer("answers")):
                read.append(version.pk)
                yield reading.code_of(bot)

        try:
            public = reading.public_code(self._settings.game)
            found = process.compare_source(self._job, public, codes())
        except CancelledError:
            raise
        except HostError as error:
            _log.error("Could not compare the source of %s: %s", self._report.owner, error)
            self._note(stage=Stage.POSITIONS, source_failed=True)
            return
        pairs = [
            Pair(
                report=self._report,
                one_id=read[one],
                other_id=read[other],
                source_share=max(similar.shares),
                source_found=msgspec.to_builtins(similar),
            )
            for one, other, similar in found.pairs
        ]
        with self._recording(stage=Stage.POSITIONS, has_source=True):
            self._replace_pairs(pairs)
            self._versions.update(is_partly_read=False)
            partly_read = [read[number] for number in found.partly_read]
            self._versions.filter(pk__in=partly_read).update(is_partly_read=True)

    def _gather_positions(self) -> None:
        self._note(stage=Stage.POSITIONS)
        players = list(self._versions.order_by("?")[:_ENTRIES_THAT_PLAY])
        bots = [bot for _, bot in _with_source(players)]
        try:
            info, seats = self._games.info(self._settings.game), self._report.contest.seats
            gather = functools.partial(work.questions, info, seats, random_seed())
            positions, public = self._execution.run(self._job, self._settings, gather, bots)
        except CancelledError:
            raise
        except HostError as error:
            _log.error("Could not gather positions for %s: %s", self._report.owner, error)
            self._note(stage=Stage.FINISHED, answers_problem=_SERVERS_FAULT)
            return
        except (GameError, UserError) as error:  # Such as options that the game refuses.
            problem = str(error).replace("\0", "\ufffd")
            self._note(stage=Stage.FINISHED, answers_problem=problem)
            return
        finally:
            _forget_removed(players)
        with self._recording(stage=Stage.ANSWERS):
            self._versions.update(asking=Asking.WAITING, answers=[], firm_answers=0)
            Questions(
                report=self._report,
                terms=self._terms,
                count=len(positions.boards),
                are_enough=positions.are_enough,
                packed_positions=msgspec.msgpack.encode(positions),
                public_answers=msgspec.to_builtins(public),
            ).save()

    def _ask(self, waiting: list[ComparedVersion], questions: Questions) -> None:
        """Only this thread uses the database."""
        positions, until = questions.positions, time.monotonic() + _TURN_SECONDS
        bots, asked = _with_source(waiting), dict[futures.Future[Answers], ComparedVersion]()
        ask = functools.partial(work.answers, positions)
        run = functools.partial(self._execution.run, self._job, self._settings, ask)
        cores = max(1, self._execution.batch_cores())
        threads = futures.ThreadPoolExecutor(cores)
        try:
            while True:
                while len(asked) < cores and time.monotonic() < until:
                    if (next_up := next(bots, None)) is None:
                        break
                    version, bot = next_up
                    asked[threads.submit(run, [bot])] = version
                if not asked:
                    return
                done, _ = futures.wait(asked, _LOOK_SECONDS, futures.FIRST_COMPLETED)
                if not self._current().exists():
                    raise _OvertakenError
                for outcome in done:
                    self._keep_answers(asked[outcome], outcome)
                    _forget_removed([asked.pop(outcome)])
        finally:
            self._job.cancel()
            threads.shutdown()
            _forget_removed(asked.values())

    def _keep_answers(self, version: ComparedVersion, outcome: futures.Future[Answers]) -> None:
        row = self._versions.filter(pk=version.pk)
        try:
            answers = outcome.result()
        except CancelledError:
            raise
        except BuildError:
            row.update(asking=Asking.BROKEN)
        except (HostError, UserError) as error:
            _log.error("Could not ask submission %s: %s", version.submission_id, error)
            row.update(asking=Asking.SERVERS_FAULT)
        else:
            firm = len(answers) - answers.count(None)
            row.update(asking=Asking.ANSWERED, answers=answers, firm_answers=firm)

    def _compare_answers(self, questions: Questions) -> None:
        answers = dict(self._versions.filter(firm_answers__gt=0).values_list("pk", "answers"))
        order, place = list(answers), {pk: number for number, pk in enumerate(answers)}
        pairs = {(pair.one_id, pair.other_id): pair for pair in self._report.pairs.all()}
        if len(answers) > 1:
            also = [
                (place[one], place[other]) for one, other in pairs if place.keys() >= {one, other}
            ]
            found = Agreement(list(answers.values()), questions.public).pairs(also)
            for (first, second), similar in found.items():
                one, other = order[first], order[second]
                new = Pair(report=self._report, one_id=one, other_id=other)
                pair = pairs.setdefault((one, other), new)
                pair.answers_share = similar.share if similar.is_lead else 0
                pair.answers_found = msgspec.to_builtins(similar)
        with self._recording(stage=Stage.FINISHED):
            self._replace_pairs(pairs.values())

    def _replace_pairs(self, pairs: Iterable[Pair]) -> None:
        remaining = set(self._versions.values_list("pk", flat=True))
        self._report.pairs.all().delete()
        Pair.objects.bulk_create(
            each for each in pairs if {each.one_id, each.other_id} <= remaining
        )

    @contextlib.contextmanager
    def _recording(self, **fields: object) -> Iterator[None]:
        """One transaction, in which no student can be removed."""
        with transaction.atomic():
            entries.lock_course(self._report.contest.course_id)
            self._note(**fields)
            yield

    def _note(self, **fields: object) -> None:
        if not self._current().update(**fields):
            raise _OvertakenError

    def _current(self) -> QuerySet[Report]:
        same = Report.objects.filter(pk=self._report.pk, requested=self._report.requested)
        return same.filter(stage__in=Report.UNFINISHED)


def _with_source(
    versions: Iterable[ComparedVersion],
) -> Iterator[tuple[ComparedVersion, BotSource]]:
    for version in versions:
        with contextlib.suppress(Upload.DoesNotExist):  # Removed in the meantime.
            yield version, version.submission.source()


def _forget_removed(versions: Iterable[ComparedVersion]) -> None:
    """A student who was removed while their bot was being built would stay in the cache."""
    rows = ComparedVersion.objects
    if gone := [each for each in versions if not rows.filter(pk=each.pk).exists()]:
        forget_builds([each.submission.digest for each in gone])
