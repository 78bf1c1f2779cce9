"""Asking for the finals, a grading or a marking, cancelling one, and publishing results."""

import shutil

import msgspec
from django.db import transaction
from django.db.models import Max, QuerySet

from botbattle.errors import GameError, UserError
from botbattle.execution.service import Execution
from botbattle.gamekit import samples
from botbattle.gamekit.options import OptionValue
from botbattle.gamekit.versions import has_same_rules
from botbattle.match.spec import Limits, random_seed
from botbattle.tournament.marks.receipt import Terms
from botbattle.tournament.settings import Format, Plan, formats_for, whole_games
from botbattle.web.common.refusals import ConflictError
from botbattle.web.contests.games import game_of, options_of, seats_of
from botbattle.web.contests.marks import schemes
from botbattle.web.contests.models import Contest, Entry, Run, Submission, runs_folder
from botbattle.web.contests.submissions.carrying_over import carry_over
from botbattle.web.contests.submissions.versions import try_the_untried
from botbattle.web.games.catalog import Catalog

CHALLENGER = "built-in"
"""The name of a gauntlet's built-in in the finals' folder."""


class RunSettings(msgspec.Struct, frozen=True):
    plan: Plan
    options: dict[str, OptionValue]
    limits: Limits
    built_ins: list[str] = []
    """A grading's. Finals have at most one, for their gauntlet or their empty seats."""
    stand_ins: int = 0
    """How many seats it took, in finals that had too few entries to fill a table."""
    marking: Terms | None = None

    @property
    def played_plan(self) -> Plan:
        """One table is all that stand-ins make up, which leaves nothing to pair or knock out."""
        if not self.stand_ins:
            return self.plan
        return Plan(Format.ROUND_ROBIN, self.plan.games, seats=self.plan.seats)

    @property
    def guests(self) -> dict[str, str]:
        """The built-ins that play in the finals and get no place, by their names in the folder."""
        keys = [f"stand-in-{number}" for number in range(self.stand_ins)]
        keys += [CHALLENGER] if self.played_plan.challenger else []
        return dict.fromkeys(keys, self.built_ins[0]) if keys else {}

    def for_finalists(self, count: int) -> "RunSettings":
        if self.built_ins and 2 <= count < self.plan.seats:
            return msgspec.structs.replace(self, stand_ins=self.plan.seats - count)
        return self


def settings_of(run: Run) -> RunSettings:
    return msgspec.convert(run.terms, RunSettings)


def request_finals(games: Catalog, contest: Contest) -> Run:
    terms = _finals_settings(games, contest)
    return _request(games, contest, Run.Kind.FINALS, terms, fewest_finalists(games, contest))


def request_grading(games: Catalog, contest: Contest, built_ins: list[str], games_each: int) -> Run:
    seats = seats_of(games, contest)
    plan = Plan(Format.GAUNTLET, whole_games(games_each, seats), seats=seats, copies=seats > 2)
    terms = RunSettings(plan, options_of(games, contest), contest.limits, built_ins)
    return _request(games, contest, Run.Kind.GRADING, terms, 1)


def request_marking(games: Catalog, contest: Contest) -> Run:
    marking = _marking_terms(games, contest)
    plan = Plan(Format.GAUNTLET, marking.rubric.games, seats=contest.seats)
    terms = RunSettings(plan, options_of(games, contest), contest.limits, marking=marking)
    return _request(games, contest, Run.Kind.MARKING, terms, 0)


def _marking_terms(games: Catalog, contest: Contest) -> Terms:
    if (scheme := schemes.scheme_of(contest)) is None:
        raise ConflictError("This contest has no rubric yet.")
    try:
        return schemes.terms_for(games, contest, schemes.rubric_of(scheme))
    except (UserError, GameError) as error:
        raise ConflictError(f"The rubric no longer fits the game. {error}") from None


def _finals_settings(games: Catalog, contest: Contest) -> RunSettings:
    """As near to the contest's as its game now allows."""
    seats, kind = seats_of(games, contest), Format(contest.format)
    built_ins = samples.opponents(game_of(games, contest))
    if kind not in formats_for(seats) or (kind == Format.GAUNTLET and not built_ins):
        kind = Format.ROUND_ROBIN
    if kind == Format.GAUNTLET and contest.challenger in built_ins:
        built_ins = [contest.challenger]
    plan = Plan(
        kind,
        whole_games(contest.games, seats),
        contest.rounds if kind == Format.SWISS else None,
        CHALLENGER if kind == Format.GAUNTLET else None,
        seats=seats,
        same_seeds=kind == Format.GAUNTLET and seats > 2,
    )
    return RunSettings(plan, options_of(games, contest), contest.limits, built_ins[:1])


def fewest_finalists(games: Catalog, contest: Contest) -> int:
    """Two are enough if the game has a built-in to take the other seats."""
    has_stand_in = samples.opponents(game_of(games, contest))
    return min(contest.seats, 2) if has_stand_in else contest.seats


def entries_for(contest: Contest, kind: str) -> QuerySet[Entry]:
    """The disqualified are graded too, so that one who is let back in has its marks at once."""
    entries = contest.entries.all()
    return entries.filter(disqualified=False) if kind == Run.Kind.FINALS else entries


def changes_since(run: Run, games: Catalog, contest: Contest) -> list[str]:
    """What would be different if it were played again now, other than the bots and the seed."""
    then, now = settings_of(run), _finals_settings(games, contest)
    has_same_seats = then.plan.seats == now.plan.seats
    has_same_format = then.plan == now.plan and (
        not now.plan.challenger or then.built_ins == now.built_ins
    )
    differs = {
        "the game": not has_same_rules(run.game_version_id, game_of(games, contest).version),
        "the game's options": then.options != now.options,
        "the number of seats": not has_same_seats,
        "the limits": then.limits != now.limits,
        "the format": run.kind == Run.Kind.FINALS and has_same_seats and not has_same_format,
    }
    if then.marking:
        differs |= _marking_changes(then.marking, games, contest)
    return [what for what, has_changed in differs.items() if has_changed]


def _marking_changes(then: Terms, games: Catalog, contest: Contest) -> dict[str, bool]:
    try:
        now = _marking_terms(games, contest)
    except ConflictError:
        return {"the rubric": True}
    rubrics = [(each.rubric.seed, each.rubric.games, each.rubric.parts) for each in (then, now)]
    if rubrics[0] != rubrics[1]:
        return {"the rubric": True}
    pairs = zip(then.opponents, now.opponents, strict=True)
    return {f"the opponent {old.name}": old != new for old, new in pairs if old}


def _request(
    games: Catalog, contest: Contest, kind: Run.Kind, terms: RunSettings, fewest_bots: int
) -> Run:
    carry_over(contest)
    not_broken = Submission.objects.exclude(state=Submission.State.BROKEN)
    entries = entries_for(contest, kind).filter(submissions__in=not_broken).distinct()
    if (count := entries.count()) < fewest_bots:
        raise ConflictError(f"Entries with a bot: {count}. That needs at least {fewest_bots}.")
    game = game_of(games, contest)
    try_the_untried(Contest.objects.filter(pk=contest.pk))
    with transaction.atomic():
        earlier = Contest.objects.select_for_update().get(pk=contest.pk).runs.filter(kind=kind)
        if earlier.filter(state__in=Run.UNFINISHED).exists():
            raise ConflictError("Those games are already being played. Wait, or cancel them.")
        return contest.runs.create(
            kind=kind,
            number=earlier.aggregate(last=Max("number", default=0))["last"] + 1,
            seed=random_seed(),
            game_version_id=terms.marking.game.version if terms.marking else game.version,
            terms=msgspec.to_builtins(terms),
        )


def cancel(execution: Execution, run: Run) -> None:
    unfinished = Run.objects.filter(pk=run.pk, state__in=Run.UNFINISHED)
    if unfinished.update(state=Run.State.CANCELLED, notice=""):
        execution.cancel(owner_of(run), "The games were cancelled.")


def owner_of(run: Run) -> str:
    return f"run {run.pk}"


@transaction.atomic
def publish(run: Run, rounds: int) -> None:
    """Its first `rounds`, in place of whatever the contest showed. 0 unpublishes."""
    if run.state != Run.State.FINISHED or run.kind != Run.Kind.FINALS:
        raise ConflictError("Only finals that have finished can be published.")
    if not 0 <= rounds <= run.rounds:
        raise UserError(f"These finals have {run.rounds} rounds, so {rounds} cannot be published.")
    runs = Contest.objects.select_for_update().get(pk=run.contest_id).runs
    if rounds:
        runs.update(published_rounds=0)
    runs.filter(pk=run.pk).update(published_rounds=rounds)


def published_run(contest_id: int) -> Run | None:
    # Django checks a number's range against a primary key, but not against a foreign one.
    published = Run.objects.filter(contest__pk=contest_id, published_rounds__gt=0)
    return published.select_related("contest").first()


def ranked_run(contest: Contest) -> Run | None:
    """The finals that the grade sheet's ranks come from."""
    return published_run(contest.pk) or finished(contest, Run.Kind.FINALS).first()


def finished(contest: Contest, kind: Run.Kind) -> QuerySet[Run]:
    """Newest first."""
    return contest.runs.filter(kind=kind, state=Run.State.FINISHED).order_by("-pk")


def remove_spare_folders() -> None:
    """Only finished finals, and runs that are not over, need theirs."""
    folders = list(runs_folder().glob("*"))
    if not folders:
        return
    runs = Run.objects.values_list("pk", flat=True)
    unfinished = list(runs.filter(state__in=Run.UNFINISHED))  # First, as one may finish just now.
    finals = runs.filter(kind=Run.Kind.FINALS, state=Run.State.FINISHED)
    needed = {str(pk) for pk in [*unfinished, *finals]}
    for folder in folders:
        if folder.name not in needed:
            shutil.rmtree(folder, ignore_errors=True)
